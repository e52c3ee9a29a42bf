//! Holidays, and the decisions about classes that fall on one or that were displaced.

use binjari_domain::recurrence::{self, DisplacedDecision, NewHoliday};
use binjari_entity::HolidayId;

use crate::routes::page_prelude::*;

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes
        .at("/owner/holidays", post(add_holiday))
        .at("/owner/holidays/:id/removal", post(remove_holiday))
        .at("/owner/classes/:id/holiday-confirmation", post(keep_holiday_class))
        .at("/owner/classes/:id/displacement", post(decide_displaced_class))
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum HolidayFlash {
    HolidayAdded { name: String },
    HolidayRemoved { name: String },
    HolidayClassKept { name: String },
    ClassRestored { name: String },
    DisplacedCancelled { name: String },
}

impl FlashMessage for HolidayFlash {}

#[handler]
async fn add_holiday(form: Form<Staff, NewHoliday>) -> Result<Response> {
    form.run(async |tx| {
        recurrence::add_holiday(tx, form.principal.authorize()?, &form.input).await?;
        Ok(Redirect::to("/owner/closures").with_flash(HolidayFlash::HolidayAdded { name: form.input.name.clone() }))
    })
    .await
}

#[handler]
async fn remove_holiday(form: Form<Staff, NoFields>, Path(id): Path<HolidayId>) -> Result<Response> {
    form.run(async |tx| {
        let holiday = recurrence::remove_holiday(tx, form.principal.authorize()?, id).await?;
        Ok(Redirect::to("/owner/closures").with_flash(HolidayFlash::HolidayRemoved { name: holiday.name }))
    })
    .await
}

#[handler]
async fn keep_holiday_class(form: Form<Staff, NoFields>, Path(id): Path<ClassId>) -> Result<Response> {
    form.run(async |tx| {
        let class = recurrence::keep_holiday_class(tx, form.principal.authorize()?, id).await?;
        Ok(form.redirect_back(HolidayFlash::HolidayClassKept { name: class.name }))
    })
    .await
}

#[handler]
async fn decide_displaced_class(form: Form<Staff, DisplacedDecision>, Path(id): Path<ClassId>) -> Result<Response> {
    form.run(async |tx| {
        let class = recurrence::decide_displaced_class(tx, form.principal.authorize()?, id, form.input).await?;
        Ok(form.redirect_back(if form.input.is_held {
            HolidayFlash::ClassRestored { name: class.name }
        } else {
            HolidayFlash::DisplacedCancelled { name: class.name }
        }))
    })
    .await
}
