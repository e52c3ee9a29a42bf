//! Everything that waits for a decision by staff, and the approval of a booking.

use binjari_domain::{
    booking::{
        self, BookingResult, Exception, UndecidedCharge,
        approval::{self, Decision, PendingApproval, Verdict},
        timetable::{self, OwnerClass},
    },
    identity::members::MemberView,
    kernel::{Cursor, List, permission::ManageSchedule},
    recurrence::{
        self,
        standing::{self, StandingFailure},
    },
    schedule::ClassBrief,
    workflows::privacy,
};

use super::flash_arguments::MemberAndClass;
use crate::routes::page_prelude::*;

const CARDS_PER_PAGE: u32 = 30;

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes.at("/owner/decisions", get(render_decisions)).at("/owner/bookings/:id/approval", post(decide_approval))
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum ApprovalFlash {
    MemberApproved(MemberAndClass),
    MemberRejected(MemberAndClass),
}

impl FlashMessage for ApprovalFlash {}

/// A list is empty if the viewer may not decide its items.
#[derive(Default, Serialize)]
struct DecisionsPage {
    pending_approvals: List<PendingApproval>,
    late_cancellations: List<UndecidedCharge>,
    erasure_requests: Vec<MemberView>,
    standing_failures: Vec<StandingFailure>,
    displaced_classes: Vec<ClassBrief>,
    holiday_classes: Vec<ClassBrief>,
    classes_at_risk: Vec<OwnerClass>,
    owed_uses: List<UndecidedCharge>,
}

impl Template for DecisionsPage {
    const PATH: &str = "pages/owner/decisions.html";
}

/// The cursors of the page's three paginated lists.
#[derive(Deserialize)]
struct CursorQuery {
    after: Option<Cursor>,
    late_after: Option<Cursor>,
    owed_after: Option<Cursor>,
}

#[handler]
async fn render_decisions(page: Page<Staff>) -> Result<Response> {
    let CursorQuery { after, late_after, owed_after } = page.query()?;
    let build_paging = |after| PageRequest { after, limit: Some(CARDS_PER_PAGE) };
    let staff = page.principal;
    page.load_and_render(async |tx| {
        let mut decisions = DecisionsPage {
            pending_approvals: approval::list_pending_approvals(tx, staff.authorize()?, build_paging(after)).await?,
            standing_failures: standing::list_standing_failures(tx, staff.authorize()?).await?.items,
            ..DecisionsPage::default()
        };
        if let Ok(staff) = staff.authorize() {
            decisions.late_cancellations =
                booking::list_late_cancellations(tx, staff, build_paging(late_after)).await?;
            decisions.owed_uses = booking::list_owed_uses(tx, staff, build_paging(owed_after)).await?;
        }
        if let Ok(staff) = staff.authorize() {
            decisions.erasure_requests = privacy::list_erasure_requests(tx, staff).await?.items;
        }
        if staff.can::<ManageSchedule>() {
            decisions.displaced_classes = recurrence::list_displaced_classes(tx, staff.authorize()?).await?.items;
            decisions.classes_at_risk = timetable::list_classes_at_risk(tx, staff.authorize()?).await?.items;
            decisions.holiday_classes = recurrence::list_holiday_classes(tx, staff.authorize()?).await?.items;
        }
        Ok(decisions)
    })
    .await
}

#[handler]
async fn decide_approval(form: Form<Staff, Decision>, Path(id): Path<BookingId>) -> Result<Response> {
    match form.input.decision {
        Verdict::Approve => approve_booking(&form, id).await,
        Verdict::Reject => reject_booking(&form, id).await,
    }
}

/// An approval charges a pass, so it commits only with the outcome that the page showed.
async fn approve_booking(form: &Form<Staff, Decision>, id: BookingId) -> Result<Response> {
    let exception = Exception { reason: form.input.reason.clone(), pass_id: form.input.pass_id };
    form.run_confirmed(async |tx| {
        let BookingResult { booking, outcome } =
            approval::approve_booking(tx, form.principal.authorize()?, id, &exception).await?;
        let names = MemberAndClass::load(tx, form.principal, booking.member_id, booking.class.name).await?;
        Ok((outcome, form.redirect_back(ApprovalFlash::MemberApproved(names))))
    })
    .await
}

async fn reject_booking(form: &Form<Staff, Decision>, id: BookingId) -> Result<Response> {
    form.run(async |tx| {
        let booking = approval::decide_approval(tx, form.principal.authorize()?, id, &form.input).await?;
        let names = MemberAndClass::load(tx, form.principal, booking.member_id, booking.class.name).await?;
        Ok(form.redirect_back(ApprovalFlash::MemberRejected(names)))
    })
    .await
}
