use binjari_domain::{
    booking,
    booking::{BookingView, ChargeDecision, UndecidedCharge, attendance, attendance::AttendanceMark},
};

use crate::routes::json_prelude::*;

pub(crate) struct Api;

#[OpenApi(tag = "Tag::Charges")]
impl Api {
    /// Mark attendance, from the start of the class
    ///
    /// A mark never changes the charge.
    #[oai(path = "/bookings/:id/attendance", method = "post")]
    async fn mark_attendance(
        &self,
        auth: Bearer<Staff>,
        id: Path<BookingId>,
        write: WriteRequest<AttendanceMark>,
    ) -> Reply<BookingView> {
        write
            .run(async |tx| {
                attendance::mark_attendance(tx, auth.principal.authorize_scoped()?, *id, &write.input).await
            })
            .await
    }

    /// Clear an attendance mark
    #[oai(path = "/bookings/:id/attendance/removal", method = "post")]
    async fn clear_attendance(
        &self,
        auth: Bearer<Staff>,
        id: Path<BookingId>,
        write: WriteRequest<NoFields>,
    ) -> Reply<BookingView> {
        write.run(async |tx| attendance::clear_attendance(tx, auth.principal.authorize_scoped()?, *id).await).await
    }

    /// Mark every unmarked booking as attended
    #[oai(path = "/classes/:id/attendance", method = "post")]
    async fn mark_remaining_attended(
        &self,
        auth: Bearer<Staff>,
        id: Path<ClassId>,
        write: WriteRequest<NoFields>,
    ) -> Reply<List<BookingView>> {
        write
            .run(async |tx| attendance::mark_remaining_attended(tx, auth.principal.authorize_scoped()?, *id).await)
            .await
    }

    /// The late cancellations that await a decision
    #[oai(path = "/late-cancellations", method = "get")]
    async fn list_late_cancellations(
        &self,
        auth: Bearer<Staff>,
        Pagination(paging): Pagination,
    ) -> Reply<List<UndecidedCharge>> {
        auth.read(async |tx| booking::list_late_cancellations(tx, auth.principal.authorize()?, paging).await).await
    }

    /// The uses that are owed
    #[oai(path = "/owed-uses", method = "get")]
    async fn list_owed_uses(
        &self,
        auth: Bearer<Staff>,
        Pagination(paging): Pagination,
    ) -> Reply<List<UndecidedCharge>> {
        auth.read(async |tx| booking::list_owed_uses(tx, auth.principal.authorize()?, paging).await).await
    }

    /// Charge or waive a late cancellation, a no-show or an owed use
    ///
    /// Waiving returns the use, linked to its deduction. Charging keeps the existing deduction, or creates one.
    #[oai(path = "/bookings/:id/late-decision", method = "post")]
    async fn decide_charge(
        &self,
        auth: Bearer<Staff>,
        id: Path<BookingId>,
        write: WriteRequest<ChargeDecision>,
    ) -> Reply<BookingView> {
        write.run(async |tx| booking::decide_charge(tx, auth.principal.authorize()?, *id, &write.input).await).await
    }
}
