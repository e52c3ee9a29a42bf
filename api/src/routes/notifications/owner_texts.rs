//! The delivery status of each text message.

use binjari_domain::{
    kernel::List,
    notifications,
    notifications::{DeliveryProblems, TextView},
};
use binjari_entity::TextId;

use crate::routes::page_prelude::*;

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes.at("/owner/texts", get(render_text_messages)).at("/owner/texts/:id/resending", post(resend_text_message))
}

#[derive(Serialize)]
struct TextMessagesPage {
    texts: List<TextView>,
    delivery_problems: DeliveryProblems,
}

impl Template for TextMessagesPage {
    const PATH: &str = "pages/owner/texts.html";
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum TextMessageFlash {
    SendingAgain,
}

impl FlashMessage for TextMessageFlash {}

#[handler]
async fn render_text_messages(page: Page<Staff>) -> Result<Response> {
    let paging = page.paging()?;
    page.load_and_render(async |tx| {
        Ok(TextMessagesPage {
            texts: notifications::list_text_messages(tx, page.principal.authorize()?, paging).await?,
            delivery_problems: notifications::get_delivery_problems(tx, page.principal.authorize()?).await?,
        })
    })
    .await
}

#[handler]
async fn resend_text_message(form: Form<Staff, NoFields>, Path(id): Path<TextId>) -> Result<Response> {
    form.run_and_redirect_back(TextMessageFlash::SendingAgain, async |tx| {
        notifications::resend_sms(tx, form.principal.authorize()?, id).await
    })
    .await
}
