//! Public holidays, shared by all studios. Temporary holidays are announced only weeks ahead.

use super::{log::record_admin_action, operator::Operator};
use crate::{
    kernel::{List, jobs::schedule_holiday_change},
    prelude::*,
    schedule::{HolidayView, load_holidays_between},
};

#[derive(Clone, Debug, Deserialize, Object)]
pub struct NewPublicHoliday {
    pub day: NaiveDate,
    pub name: String,
    /// If omitted, English pages show `name`.
    pub english_name: Option<String>,
}

/// Returns the public holidays from today on, sorted by date.
pub async fn list_public_holidays(tx: &mut StudioTx, _: &Operator) -> Result<List<HolidayView>> {
    let today = tx.today();
    Ok(List { items: load_holidays_between(tx, today, today + TimeDelta::days(100 * 366)).await?, next: None })
}

/// Each studio then removes that day's empty classes if their weekly slots skip holidays. No booking is affected.
pub async fn add_public_holiday(
    tx: &mut StudioTx,
    operator: &Operator,
    request: &NewPublicHoliday,
) -> Result<HolidayView> {
    let (day, name) = (validation::check_date("day", request.day)?, validation::parse_name("name", &request.name)?);
    let english_name =
        validation::parse_optional_name("english_name", request.english_name.as_deref())?.unwrap_or(name.clone());
    if day < tx.today() {
        return Err(ValidationErrorKind::InThePast.at("day"));
    }
    let values = [day.into(), name.clone().into(), english_name.clone().into()];
    tx.execute(sql!("insert into public_holiday values ($1, $2, $3)").bind(values)).await?;
    propagate_holiday_change(tx, operator, AdminAction::HolidayAdded, day).await?;
    Ok(HolidayView { id: None, day, name, english_name: Some(english_name) })
}

pub async fn remove_public_holiday(tx: &mut StudioTx, operator: &Operator, day: NaiveDate) -> Result<HolidayView> {
    let query = sql!("delete from public_holiday where day = $1 returning null::uuid as id, day, name, english_name");
    let removed =
        tx.query(query.bind([validation::check_date("day", day)?.into()])).await?.pop().ok_or(Error::NotFound)?;
    propagate_holiday_change(tx, operator, AdminAction::HolidayRemoved, day).await?;
    Ok(removed)
}

async fn propagate_holiday_change(
    tx: &mut StudioTx,
    operator: &Operator,
    action: AdminAction,
    day: NaiveDate,
) -> Result<()> {
    record_admin_action(tx, Some(operator), action, None, Some(day.to_string()));
    schedule_holiday_change(tx, day).await
}
