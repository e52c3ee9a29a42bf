use binjari_domain::{
    notifications,
    notifications::{DeliveryProblems, TextView},
};
use binjari_entity::TextId;

use crate::routes::json_prelude::*;

pub(crate) struct Api;

#[OpenApi(tag = "Tag::Texts")]
impl Api {
    /// The delivery status of each text message, the latest first
    #[oai(path = "/texts", method = "get")]
    async fn list_text_messages(&self, auth: Bearer<Staff>, Pagination(paging): Pagination) -> Reply<List<TextView>> {
        auth.read(async |tx| notifications::list_text_messages(tx, auth.principal.authorize()?, paging).await).await
    }

    /// Text messages that are more than two minutes late, blocked by a quota, or failed
    #[oai(path = "/texts/trouble", method = "get")]
    async fn get_delivery_problems(&self, auth: Bearer<Staff>) -> Reply<DeliveryProblems> {
        auth.read(async |tx| notifications::get_delivery_problems(tx, auth.principal.authorize()?).await).await
    }

    /// Resend a text message that failed permanently
    #[oai(path = "/texts/:id/resending", method = "post")]
    async fn resend_text_message(
        &self,
        auth: Bearer<Staff>,
        id: Path<TextId>,
        write: WriteRequest<NoFields>,
    ) -> Reply<TextView> {
        write.run(async |tx| notifications::resend_sms(tx, auth.principal.authorize()?, *id).await).await
    }
}
