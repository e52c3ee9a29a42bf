//! The page of days off, which lists closures and holidays, and the forms of closures.

use binjari_domain::{
    recurrence,
    schedule::{ClassBrief, HolidayView},
    workflows::closures::{self, Closure, NewClosure},
};
use binjari_entity::ClosureId;

use crate::routes::page_prelude::*;

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes
        .at("/owner/closures", get(render_days_off).post(create_closure))
        .at("/owner/closures/:id/removal", post(remove_closure))
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum ClosureFlash {
    Closed,
    DatesReopened { reason: String },
}

impl FlashMessage for ClosureFlash {}

#[derive(Serialize)]
struct DaysOffPage {
    displaced_classes: Vec<ClassBrief>,
    holiday_classes: Vec<ClassBrief>,
    closures: Vec<Closure>,
    holidays: Vec<HolidayView>,
}

impl Template for DaysOffPage {
    const PATH: &str = "pages/owner/days_off.html";
}

#[handler]
async fn render_days_off(page: Page<Staff>) -> Result<Response> {
    let caller: Caller = page.context.require_role()?;
    page.load_and_render(async |tx| {
        Ok(DaysOffPage {
            displaced_classes: recurrence::list_displaced_classes(tx, page.principal.authorize()?).await?.items,
            holiday_classes: recurrence::list_holiday_classes(tx, page.principal.authorize()?).await?.items,
            closures: closures::list_closures(tx, &caller).await?.items,
            holidays: recurrence::list_holidays(tx, page.principal.authorize()?, None).await?.items,
        })
    })
    .await
}

#[handler]
async fn create_closure(form: Form<Staff, NewClosure>) -> Result<Response> {
    form.run_confirmed(async |tx| {
        let created = closures::create_closure(tx, form.principal.authorize()?, &form.input).await?;
        Ok((created.cancelled, Redirect::to("/owner/closures").with_flash(ClosureFlash::Closed)))
    })
    .await
}

#[handler]
async fn remove_closure(form: Form<Staff, NoFields>, Path(id): Path<ClosureId>) -> Result<Response> {
    form.run(async |tx| {
        let reason = closures::lift_closure(tx, form.principal.authorize()?, id).await?.reason;
        Ok(Redirect::to("/owner/closures").with_flash(ClosureFlash::DatesReopened { reason }))
    })
    .await
}
