use binjari_domain::queries::calendar::{self, CalendarFilter, CalendarView};
use binjari_entity::{DateRange, ResourceId};
use chrono::NaiveDate;

use crate::routes::json_prelude::*;

pub(crate) struct Api;

#[OpenApi(tag = "Tag::Classes")]
impl Api {
    /// The classes and private lessons of up to 31 days (staff)
    ///
    /// `from` defaults to today, and `through`, which is inclusive, to `from`. The response also has each day's holiday,
    /// closure and absent instructors. An instructor gets only the lessons that the instructor teaches.
    #[oai(path = "/calendar-entries", method = "get")]
    async fn get_calendar(
        &self,
        auth: Bearer<Staff>,
        from: Query<Option<NaiveDate>>,
        through: Query<Option<NaiveDate>>,
        instructor_id: Query<Option<ResourceId>>,
        room_id: Query<Option<ResourceId>>,
    ) -> Reply<CalendarView> {
        let from = from.unwrap_or(auth.context.today());
        let dates = DateRange { from, through: through.unwrap_or(from) };
        let filter = CalendarFilter { dates, instructor_id: *instructor_id, room_id: *room_id };
        auth.read(async |tx| calendar::get_calendar(tx, auth.principal.authorize_scoped()?, filter).await).await
    }
}
