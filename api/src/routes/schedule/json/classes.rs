use binjari_domain::{
    booking::{
        timetable,
        timetable::{AffectedMember, ClassCancellation, ClassChanges, ClassView, DateFilter, NewClass, OwnerClass},
    },
    queries::{roster, roster::Roster},
    recurrence,
    recurrence::EditPreview,
};
use binjari_entity::Instant;
use chrono::NaiveDate;

use crate::routes::json_prelude::*;

pub(crate) struct Api;

#[OpenApi(tag = "Tag::Classes")]
impl Api {
    /// The classes that start on a range of days
    ///
    /// Both days are inclusive. `from` defaults to today, and without `to` the range is unbounded.
    #[oai(path = "/classes", method = "get")]
    async fn list_classes(
        &self,
        auth: Bearer<Caller>,
        from: Query<Option<NaiveDate>>,
        to: Query<Option<NaiveDate>>,
        Pagination(paging): Pagination,
    ) -> Reply<List<ClassView>> {
        let days = DateFilter { from: *from, to: *to };
        auth.read(async |tx| timetable::list_classes(tx, &auth.principal, days, paging).await).await
    }

    /// The classes at risk of cancellation (owner)
    ///
    /// Each is below its minimum head count, which is checked within 24 hours. To keep one, set its `min_head_count` to 0.
    #[oai(path = "/at-risk-classes", method = "get")]
    async fn list_classes_at_risk(&self, auth: Bearer<Staff>) -> Reply<List<OwnerClass>> {
        auth.read(async |tx| timetable::list_classes_at_risk(tx, auth.principal.authorize()?).await).await
    }

    /// One class
    #[oai(path = "/classes/:id", method = "get")]
    async fn get_class(&self, auth: Bearer<Caller>, id: Path<ClassId>) -> Reply<ClassView> {
        auth.read(async |tx| timetable::get_class(tx, &auth.principal, *id).await).await
    }

    /// Add a class (owner)
    #[oai(path = "/classes", method = "post")]
    async fn create_class(&self, auth: Bearer<Staff>, write: WriteRequest<NewClass>) -> Created<OwnerClass> {
        write.run(async |tx| timetable::create_class(tx, auth.principal.authorize()?, &write.input).await).await
    }

    /// Change a class (owner)
    ///
    /// A new time keeps every booking, notifies everyone by SMS, and makes cancellation free until the new start.
    #[oai(path = "/classes/:id", method = "patch")]
    async fn update_class(
        &self,
        auth: Bearer<Staff>,
        id: Path<ClassId>,
        write: WriteRequest<ClassChanges>,
    ) -> Reply<OwnerClass> {
        write
            .run(async |tx| Ok(recurrence::edit_class(tx, auth.principal.authorize()?, *id, &write.input).await?.class))
            .await
    }

    /// Preview a change of a class or its series (owner)
    ///
    /// Takes the same body as the change, and saves nothing. The response has each class before and after, and the
    /// affected members.
    #[oai(path = "/classes/:id/preview", method = "post")]
    async fn preview_class_update(
        &self,
        auth: Bearer<Staff>,
        id: Path<ClassId>,
        write: WriteRequest<ClassChanges>,
    ) -> Reply<EditPreview> {
        write
            .run(async |tx| recurrence::preview_class_edit(tx, auth.principal.authorize()?, *id, &write.input).await)
            .await
    }

    /// Cancel a class (owner)
    ///
    /// Its charges are cleared, its offers, held seats and waitlist entries end, and everyone affected gets an SMS.
    #[oai(path = "/classes/:id/cancellation", method = "post")]
    async fn cancel_class(
        &self,
        auth: Bearer<Staff>,
        id: Path<ClassId>,
        write: WriteRequest<ClassCancellation>,
    ) -> Reply<OwnerClass> {
        write.run(async |tx| timetable::cancel_class(tx, auth.principal.authorize()?, *id, &write.input).await).await
    }

    /// The members who would have a conflict with a new time (owner)
    #[oai(path = "/classes/:id/move-conflicts", method = "get")]
    async fn list_move_conflicts(
        &self,
        auth: Bearer<Staff>,
        id: Path<ClassId>,
        starts_at: Query<Instant>,
        ends_at: Query<Instant>,
        and_later: Query<Option<bool>>,
    ) -> Reply<List<AffectedMember>> {
        auth.read(async |tx| {
            recurrence::list_move_conflicts(
                tx,
                auth.principal.authorize()?,
                *id,
                (*starts_at, *ends_at),
                and_later.unwrap_or_default(),
            )
            .await
        })
        .await
    }

    /// A class's bookings, waitlist and offers, with member names (owner)
    #[oai(path = "/classes/:id/roster", method = "get")]
    async fn get_roster(&self, auth: Bearer<Staff>, id: Path<ClassId>) -> Reply<Roster> {
        auth.read(async |tx| roster::get_roster(tx, auth.principal.authorize_scoped()?, *id).await).await
    }
}
