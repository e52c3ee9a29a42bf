use crate::prelude::*;

#[derive(Clone, Debug, Serialize, Object, FromRow)]
pub struct HolidayView {
    /// Null for a public holiday, which a studio cannot remove.
    pub id: Option<HolidayId>,
    pub day: NaiveDate,
    pub name: String,
    pub english_name: Option<String>,
}

pub(crate) async fn load_holidays_between(
    tx: &mut StudioTx,
    first: NaiveDate,
    last: NaiveDate,
) -> Result<Vec<HolidayView>> {
    let statement = sql!(
        "select id, day, name, null as english_name from holiday where studio_id = $1 and day between $2 and $3
         union all select null, day, name, english_name from public_holiday where day between $2 and $3
         order by day"
    )
    .bind([tx.studio_id().into(), first.into(), last.into()]);
    tx.query(statement).await
}
