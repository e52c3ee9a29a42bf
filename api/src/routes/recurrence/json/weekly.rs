use binjari_domain::{
    recurrence,
    recurrence::{DisplacedDecision, NewHoliday, NewSlots, RetainedClasses, SlotEnding, SlotView},
    schedule,
    schedule::{ClassBrief, HolidayView, Renaming, ResourceView},
};
use binjari_entity::{HolidayId, ResourceId, SlotId};
use chrono::NaiveDate;

use crate::routes::json_prelude::*;

pub(crate) struct Api;

#[OpenApi(tag = "Tag::Weekly")]
impl Api {
    /// The slots of the weekly template
    #[oai(path = "/weekly-slots", method = "get")]
    async fn list_weekly_slots(&self, auth: Bearer<Staff>, Pagination(paging): Pagination) -> Reply<List<SlotView>> {
        auth.read(async |tx| recurrence::list_weekly_slots(tx, auth.principal.authorize()?, paging).await).await
    }

    /// Add a weekly class, on one or more days
    ///
    /// To change one, change its next class with `and_later`.
    #[oai(path = "/weekly-slots", method = "post")]
    async fn add_weekly_slots(&self, auth: Bearer<Staff>, write: WriteRequest<NewSlots>) -> Created<List<SlotView>> {
        write.run(async |tx| recurrence::add_weekly_slots(tx, auth.principal.authorize()?, &write.input).await).await
    }

    /// Stop a weekly class
    ///
    /// Its empty classes are removed. Classes with a booking or a waitlist entry remain, and the response lists them.
    #[oai(path = "/weekly-slots/:id/ending", method = "post")]
    async fn end_weekly_slot(
        &self,
        auth: Bearer<Staff>,
        id: Path<SlotId>,
        write: WriteRequest<SlotEnding>,
    ) -> Reply<RetainedClasses> {
        write
            .run(async |tx| recurrence::end_weekly_slot(tx, auth.principal.authorize()?, *id, &write.input).await)
            .await
    }

    /// The weekly classes that are off the timetable because of an instructor or room conflict
    #[oai(path = "/displaced-classes", method = "get")]
    async fn list_displaced_classes(&self, auth: Bearer<Staff>) -> Reply<List<ClassBrief>> {
        auth.read(async |tx| recurrence::list_displaced_classes(tx, auth.principal.authorize()?).await).await
    }

    /// Restore a displaced class, or show it as cancelled
    #[oai(path = "/displaced-classes/:id/decision", method = "post")]
    async fn decide_displaced_class(
        &self,
        auth: Bearer<Staff>,
        id: Path<ClassId>,
        write: WriteRequest<DisplacedDecision>,
    ) -> Reply<ClassBrief> {
        write
            .run(async |tx| recurrence::decide_displaced_class(tx, auth.principal.authorize()?, *id, write.input).await)
            .await
    }

    /// A year of public holidays and the studio's own
    #[oai(path = "/holidays", method = "get")]
    async fn list_holidays(&self, auth: Bearer<Staff>, from: Query<Option<NaiveDate>>) -> Reply<List<HolidayView>> {
        auth.read(async |tx| recurrence::list_holidays(tx, auth.principal.authorize()?, *from).await).await
    }

    /// The upcoming weekly classes that are still scheduled on a holiday which their rule skips
    #[oai(path = "/holiday-classes", method = "get")]
    async fn list_holiday_classes(&self, auth: Bearer<Staff>) -> Reply<List<ClassBrief>> {
        auth.read(async |tx| recurrence::list_holiday_classes(tx, auth.principal.authorize()?).await).await
    }

    /// Keep a weekly class on its holiday
    #[oai(path = "/classes/:id/holiday-confirmation", method = "post")]
    async fn keep_holiday_class(
        &self,
        auth: Bearer<Staff>,
        id: Path<ClassId>,
        write: WriteRequest<NoFields>,
    ) -> Reply<ClassBrief> {
        write.run(async |tx| recurrence::keep_holiday_class(tx, auth.principal.authorize()?, *id).await).await
    }

    /// Add a studio holiday
    ///
    /// Weekly classes that skip holidays are removed, except those with a booking or a waitlist entry.
    #[oai(path = "/holidays", method = "post")]
    async fn add_holiday(&self, auth: Bearer<Staff>, write: WriteRequest<NewHoliday>) -> Created<RetainedClasses> {
        write.run(async |tx| recurrence::add_holiday(tx, auth.principal.authorize()?, &write.input).await).await
    }

    /// Remove a studio holiday, and restore its classes
    #[oai(path = "/holidays/:id/removal", method = "post")]
    async fn remove_holiday(
        &self,
        auth: Bearer<Staff>,
        id: Path<HolidayId>,
        write: WriteRequest<NoFields>,
    ) -> Reply<HolidayView> {
        write.run(async |tx| recurrence::remove_holiday(tx, auth.principal.authorize()?, *id).await).await
    }

    // poem-openapi documents only one of the blocks that share a path, so both methods are here.
    /// Add an instructor or a room (owner)
    #[oai(path = "/resources", method = "post")]
    async fn add_resource(
        &self,
        auth: Bearer<Staff>,
        write: WriteRequest<schedule::NewResource>,
    ) -> Created<ResourceView> {
        write.run(async |tx| schedule::add_resource(tx, auth.principal.authorize()?, &write.input).await).await
    }

    /// The instructors and rooms that classes refer to
    #[oai(path = "/resources", method = "get")]
    async fn list_resources(&self, auth: Bearer<Staff>, Pagination(paging): Pagination) -> Reply<List<ResourceView>> {
        auth.read(async |tx| schedule::list_resources(tx, auth.principal.authorize()?, paging).await).await
    }

    /// Rename an instructor or a room
    #[oai(path = "/resources/:id", method = "patch")]
    async fn rename_resource(
        &self,
        auth: Bearer<Staff>,
        id: Path<ResourceId>,
        write: WriteRequest<Renaming>,
    ) -> Reply<ResourceView> {
        write.run(async |tx| schedule::rename_resource(tx, auth.principal.authorize()?, *id, &write.input).await).await
    }
}
