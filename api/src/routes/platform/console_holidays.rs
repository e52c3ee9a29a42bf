use binjari_domain::{
    platform::{Operator, holidays, holidays::NewPublicHoliday},
    schedule::HolidayView,
};

use crate::routes::page_prelude::*;

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes.at("/holidays", get(render_holidays).post(add_holiday)).at("/holidays/:day/removal", post(remove_holiday))
}

#[derive(Serialize)]
struct HolidaysPage {
    holidays: Vec<HolidayView>,
}

impl Template for HolidaysPage {
    const PATH: &str = "pages/console/holidays.html";
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum HolidayFlash {
    PublicHolidayAdded,
    PublicHolidayRemoved,
}

impl FlashMessage for HolidayFlash {}

#[handler]
async fn render_holidays(page: Page<Operator>) -> Result<Response> {
    page.load_and_render(async |tx| {
        Ok(HolidaysPage { holidays: holidays::list_public_holidays(tx, &page.principal).await?.items })
    })
    .await
}

#[handler]
async fn add_holiday(form: Form<Operator, NewPublicHoliday>) -> Result<Response> {
    form.run_and_redirect_back(HolidayFlash::PublicHolidayAdded, async |tx| {
        holidays::add_public_holiday(tx, &form.principal, &form.input).await
    })
    .await
}

#[handler]
async fn remove_holiday(form: Form<Operator, NoFields>, Path(day): Path<NaiveDate>) -> Result<Response> {
    form.run_and_redirect_back(HolidayFlash::PublicHolidayRemoved, async |tx| {
        holidays::remove_public_holiday(tx, &form.principal, day).await
    })
    .await
}
