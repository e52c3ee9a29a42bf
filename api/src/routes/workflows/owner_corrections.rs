//! The list of corrections, and the forms that correct a booking, a pass's use count or a waitlist position.

use binjari_domain::{
    identity::members::{self, MemberView},
    kernel::{List, permission::CorrectRecords, validation},
    queries::roster::{self, Roster},
    workflows::corrections::{
        self, CorrectionView, DuplicateBooking, MissedPlace, WrongAttendance, WrongCount, WrongPass,
    },
};
use binjari_entity::Instant;
use chrono::NaiveTime;

use crate::routes::page_prelude::*;

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes
        .at("/owner/corrections", get(render_corrections))
        .at("/owner/bookings/:id/duplicate", post(correct_duplicate_booking))
        .at("/owner/bookings/:id/wrong-pass", post(correct_booking_pass))
        .at("/owner/bookings/:id/wrong-attendance", post(correct_attendance))
        .at("/owner/passes/:id/wrong-count", post(correct_use_count))
        .at(
            "/owner/classes/:id/members/:member/missed-place",
            get(render_waitlist_correction).post(correct_waitlist_position),
        )
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum CorrectionFlash {
    Corrected,
    MemberCorrected { name: String, class: String },
}

impl FlashMessage for CorrectionFlash {}

impl From<CorrectionView> for CorrectionFlash {
    fn from(correction: CorrectionView) -> Self {
        let class = correction.class.map(|class| class.name).unwrap_or_default();
        Self::MemberCorrected { name: correction.member_name, class }
    }
}

#[derive(Serialize)]
struct CorrectionsPage {
    corrections: List<CorrectionView>,
}

impl Template for CorrectionsPage {
    const PATH: &str = "pages/owner/corrections.html";
}

#[handler]
async fn render_corrections(page: Page<Staff>) -> Result<Response> {
    let paging = page.paging()?;
    page.load_and_render(async |tx| {
        let corrections = corrections::list_corrections(tx, page.principal.authorize()?, paging).await?;
        Ok(CorrectionsPage { corrections })
    })
    .await
}

#[handler]
async fn correct_duplicate_booking(form: Form<Staff, DuplicateBooking>, Path(id): Path<BookingId>) -> Result<Response> {
    form.run(async |tx| {
        let correction =
            corrections::correct_duplicate_booking(tx, form.principal.authorize()?, id, &form.input).await?;
        Ok(form.redirect_back(CorrectionFlash::from(correction)))
    })
    .await
}

#[handler]
async fn correct_booking_pass(form: Form<Staff, WrongPass>, Path(id): Path<BookingId>) -> Result<Response> {
    form.run(async |tx| {
        let correction = corrections::correct_wrong_pass(tx, form.principal.authorize()?, id, &form.input).await?;
        Ok(form.redirect_back(CorrectionFlash::from(correction)))
    })
    .await
}

#[handler]
async fn correct_attendance(form: Form<Staff, WrongAttendance>, Path(id): Path<BookingId>) -> Result<Response> {
    form.run(async |tx| {
        let correction =
            corrections::correct_wrong_attendance(tx, form.principal.authorize()?, id, &form.input).await?;
        Ok(form.redirect_back(CorrectionFlash::from(correction)))
    })
    .await
}

#[handler]
async fn correct_use_count(form: Form<Staff, WrongCount>, Path(id): Path<PassId>) -> Result<Response> {
    form.run_and_redirect_back(CorrectionFlash::Corrected, async |tx| {
        corrections::correct_wrong_count(tx, form.principal.authorize()?, id, &form.input).await
    })
    .await
}

#[derive(Serialize)]
struct WaitlistCorrectionPage {
    roster: Roster,
    member: MemberView,
}

impl Template for WaitlistCorrectionPage {
    const PATH: &str = "pages/owner/waitlist_correction.html";
}

#[handler]
async fn render_waitlist_correction(
    page: Page<Staff>,
    Path((class_id, member_id)): Path<(ClassId, PersonId)>,
) -> Result<Response> {
    page.principal.authorize::<CorrectRecords>()?;
    page.load_and_render(async |tx| {
        Ok(WaitlistCorrectionPage {
            roster: roster::get_roster(tx, page.principal.authorize()?, class_id).await?,
            member: members::get_member(tx, page.principal.authorize()?, member_id).await?,
        })
    })
    .await
}

#[derive(Deserialize)]
struct WaitlistCorrectionForm {
    before: Option<Instant>,
    day: NaiveDate,
    requested_at: NaiveTime,
    reason: String,
}

#[handler]
async fn correct_waitlist_position(
    form: Form<Staff, WaitlistCorrectionForm>,
    Path((class_id, member_id)): Path<(ClassId, PersonId)>,
) -> Result<Response> {
    let input = &form.input;
    let calendar = form.context.studio.settings.calendar();
    let requested_at = validation::parse_local_time("requested_at", calendar, input.day, input.requested_at)?;
    let request = MissedPlace { member_id, before: input.before, requested_at, reason: input.reason.clone() };
    form.run(async |tx| {
        let correction =
            corrections::correct_missed_waitlist_entry(tx, form.principal.authorize()?, class_id, &request).await?;
        Ok(Redirect::to(format!("/owner/classes/{class_id}")).with_flash(CorrectionFlash::from(correction)))
    })
    .await
}
