use binjari_domain::workflows::{
    corrections,
    corrections::{CorrectionView, DuplicateBooking, MissedPlace, WrongAttendance, WrongCount, WrongPass},
};

use crate::routes::json_prelude::*;

pub(crate) struct Api;

#[OpenApi(tag = "Tag::Corrections")]
impl Api {
    /// Every correction, the latest first
    #[oai(path = "/corrections", method = "get")]
    async fn list_corrections(
        &self,
        auth: Bearer<Staff>,
        Pagination(paging): Pagination,
    ) -> Reply<List<CorrectionView>> {
        auth.read(async |tx| corrections::list_corrections(tx, auth.principal.authorize()?, paging).await).await
    }

    /// Undo a booking that should never have been made
    #[oai(path = "/bookings/:id/corrections/duplicate-booking", method = "post")]
    async fn correct_duplicate_booking(
        &self,
        auth: Bearer<Staff>,
        id: Path<BookingId>,
        write: WriteRequest<DuplicateBooking>,
    ) -> Created<CorrectionView> {
        write
            .run(async |tx| {
                corrections::correct_duplicate_booking(tx, auth.principal.authorize()?, *id, &write.input).await
            })
            .await
    }

    /// Move a booking's deduction to another of the member's passes
    #[oai(path = "/bookings/:id/corrections/wrong-pass", method = "post")]
    async fn correct_booking_pass(
        &self,
        auth: Bearer<Staff>,
        id: Path<BookingId>,
        write: WriteRequest<WrongPass>,
    ) -> Created<CorrectionView> {
        write
            .run(async |tx| corrections::correct_wrong_pass(tx, auth.principal.authorize()?, *id, &write.input).await)
            .await
    }

    /// Change an attendance mark, with a reason
    #[oai(path = "/bookings/:id/corrections/wrong-attendance", method = "post")]
    async fn correct_attendance(
        &self,
        auth: Bearer<Staff>,
        id: Path<BookingId>,
        write: WriteRequest<WrongAttendance>,
    ) -> Created<CorrectionView> {
        write
            .run(async |tx| {
                corrections::correct_wrong_attendance(tx, auth.principal.authorize()?, *id, &write.input).await
            })
            .await
    }

    /// Set a pass's remaining uses
    #[oai(path = "/passes/:id/corrections/wrong-count", method = "post")]
    async fn correct_use_count(
        &self,
        auth: Bearer<Staff>,
        id: Path<PassId>,
        write: WriteRequest<WrongCount>,
    ) -> Created<CorrectionView> {
        write
            .run(async |tx| corrections::correct_wrong_count(tx, auth.principal.authorize()?, *id, &write.input).await)
            .await
    }

    /// Insert a member into a waitlist at the time of the original request
    ///
    /// No open offer is revoked, and the members behind the new entry can see that the waitlist was corrected.
    #[oai(path = "/classes/:id/corrections/missed-place", method = "post")]
    async fn correct_waitlist_position(
        &self,
        auth: Bearer<Staff>,
        id: Path<ClassId>,
        write: WriteRequest<MissedPlace>,
    ) -> Created<CorrectionView> {
        write
            .run(async |tx| {
                corrections::correct_missed_waitlist_entry(tx, auth.principal.authorize()?, *id, &write.input).await
            })
            .await
    }
}
