//! One booking: its attendance, its charge, and cancellation on the member's behalf.

use binjari_domain::{
    Error,
    booking::{
        self, BookingView, Cancellation, CancellationOutcome, CancellationResult, ChargeDecision, ChargeVerdict,
        PassCandidates,
        attendance::{self, AttendanceMark},
    },
    identity::members::{self, MemberView},
    kernel::permission::ManageBookings,
    passes::PassView,
};
use binjari_entity::Attendance;

use super::flash_arguments::MemberAndClass;
use crate::routes::{page_prelude::*, shared::flash::MemberName};

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes
        .at("/owner/bookings/:id", get(render_booking))
        .at("/owner/bookings/:id/attendance", post(mark_attendance))
        .at("/owner/bookings/:id/attendance/removal", post(clear_attendance))
        .at("/owner/bookings/:id/charge", post(decide_charge))
        .at("/owner/members/:id/bookings/:booking/cancellation", post(cancel_booking))
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum BookingFlash {
    Marked,
    MemberMarked { name: String, status: Attendance },
    MarkCleared,
    MemberCharged(MemberAndClass),
    MemberWaived(MemberAndClass),
    MemberCancelled(MemberAndClass),
}

impl FlashMessage for BookingFlash {}

#[derive(Serialize)]
struct BookingPage {
    booking: BookingView,
    member: MemberView,
    paid_with: Option<PassView>,
    /// The passes that could pay instead of `paid_with`.
    other_passes: Vec<PassView>,
    /// What cancelling now would do.
    cancellation: CancellationOutcome,
    has_started: bool,
}

impl Template for BookingPage {
    const PATH: &str = "pages/owner/booking.html";
}

#[handler]
async fn render_booking(page: Page<Staff>, Path(id): Path<BookingId>) -> Result<Response> {
    page.principal.authorize::<ManageBookings>()?;
    let caller: Caller = page.context.require_role()?;
    let staff = page.principal;
    page.load_and_render(async |tx| {
        let booking = booking::get_booking(tx, &caller, id).await?;
        let member = members::get_member(tx, staff.authorize()?, booking.member_id).await?;
        let PassCandidates { paid_with, others: other_passes } =
            booking::list_pass_candidates(tx, staff.authorize()?, &booking).await?;
        let cancellation = booking::get_cancellation_terms(tx, staff.on_behalf_of(member.id)?, id).await?.outcome;
        let has_started = booking.class.starts_at <= tx.now();
        Ok(BookingPage { booking, member, paid_with, other_passes, cancellation, has_started })
    })
    .await
}

#[handler]
async fn mark_attendance(form: Form<Staff, AttendanceMark>, Path(id): Path<BookingId>) -> Result<Response> {
    form.run(async |tx| {
        let booking = attendance::mark_attendance(tx, form.principal.authorize_scoped()?, id, &form.input).await?;
        let flash = match MemberName::load(tx, form.principal, booking.member_id).await {
            Ok(MemberName { name }) => BookingFlash::MemberMarked { name, status: form.input.status },
            // The scope of `MarkAttendance` can include a member who is outside the scope of `ViewMembers`.
            Err(Error::NotFound | Error::Forbidden) => BookingFlash::Marked,
            Err(error) => return Err(error),
        };
        Ok(form.redirect_back(flash))
    })
    .await
}

#[handler]
async fn clear_attendance(form: Form<Staff, NoFields>, Path(id): Path<BookingId>) -> Result<Response> {
    form.run_and_redirect_back(BookingFlash::MarkCleared, async |tx| {
        attendance::clear_attendance(tx, form.principal.authorize_scoped()?, id).await
    })
    .await
}

#[handler]
async fn decide_charge(form: Form<Staff, ChargeDecision>, Path(id): Path<BookingId>) -> Result<Response> {
    form.run(async |tx| {
        let booking = booking::decide_charge(tx, form.principal.authorize()?, id, &form.input).await?;
        let names = MemberAndClass::load(tx, form.principal, booking.member_id, booking.class.name).await?;
        Ok(form.redirect_back(match form.input.decision {
            ChargeVerdict::Charge => BookingFlash::MemberCharged(names),
            ChargeVerdict::Waive => BookingFlash::MemberWaived(names),
        }))
    })
    .await
}

#[handler]
async fn cancel_booking(
    form: Form<Staff, Cancellation>,
    Path((member_id, id)): Path<(PersonId, BookingId)>,
) -> Result<Response> {
    let staff = form.principal.authorize_scoped()?;
    form.run_confirmed(async |tx| {
        let CancellationResult { booking, outcome } =
            booking::cancel_for_member(tx, staff, (member_id, id), &form.input).await?;
        let names = MemberAndClass::load(tx, form.principal, member_id, booking.class.name).await?;
        Ok((outcome, form.redirect_back(BookingFlash::MemberCancelled(names))))
    })
    .await
}
