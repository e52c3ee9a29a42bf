use poem_openapi::Enum;

use super::context::ApprovalContext;
use crate::{
    booking::{
        book::BookingResult, charge::Exception, lesson_state::reconcile::BookingEnd, outcome::Payer, view::BookingView,
        violations::NO_USABLE_PASS,
    },
    kernel::outbox,
    prelude::*,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Enum)]
#[serde(rename_all = "snake_case")]
#[oai(rename_all = "snake_case")]
pub enum Verdict {
    Approve,
    Reject,
}

#[derive(Clone, Debug, Deserialize, Object)]
pub struct Decision {
    pub decision: Verdict,
    /// Required to reject, and to approve without a usable pass. Visible to the member.
    pub reason: Option<String>,
    /// The pass to deduct the use from, which may be expired. Defaults to the usable pass that expires
    /// first; if there is none, the use is owed.
    pub pass_id: Option<PassId>,
}

pub async fn decide_approval(
    tx: &mut StudioTx,
    staff: Authorized<ManageBookings>,
    id: BookingId,
    decision: &Decision,
) -> Result<BookingView> {
    match decision.decision {
        Verdict::Approve => {
            let exception = Exception { reason: decision.reason.clone(), pass_id: decision.pass_id };
            Ok(approve_booking(tx, staff, id, &exception).await?.booking)
        }
        Verdict::Reject => reject_booking(tx, staff, id, decision.reason.as_deref()).await,
    }
}

/// Requires `exception.reason` if there is no usable pass. A pass limit does not block an approval.
pub async fn approve_booking(
    tx: &mut StudioTx,
    staff: Authorized<ManageBookings>,
    id: BookingId,
    exception: &Exception,
) -> Result<BookingResult> {
    let reason = validation::parse_note("reason", exception.reason.as_deref())?;
    let mut context = ApprovalContext::lock_and_load(tx, id).await?;
    let audit = staff.actor().at(context.class.now);

    context.check_approvable(tx.settings())?;
    let outcome = context.calculate_outcome(tx.settings(), exception.pass_id.into())?;
    if outcome.is_exception && reason.is_none() {
        return Err(NO_USABLE_PASS.into());
    }

    context.approve(tx, &outcome, reason, audit)?;
    Ok(BookingResult {
        booking: BookingView::new(
            &context.pending_booking,
            context.class.lesson().into(),
            &context.member_context.passes,
            audit.at,
        ),
        outcome,
    })
}

/// Approves a booking whose `auto_approve_at` has passed, if a usable pass can pay. Otherwise the owner must decide.
pub async fn auto_approve_booking(tx: &mut StudioTx, id: BookingId) -> Result<()> {
    let mut context = ApprovalContext::lock_and_load(tx, id).await?;
    let audit = Actor::System.at(context.class.now);
    if context.pending_booking.auto_approve_at.is_none_or(|at| audit.at < at) {
        return Ok(());
    }
    let outcome = context.calculate_outcome(tx.settings(), Payer::UsablePass)?;
    match context.check_approvable(tx.settings()).and(outcome.check_payable()) {
        Ok(()) => context.approve(tx, &outcome, None, audit)?,
        Err(_) => tx.update(&mut context.pending_booking, |booking| booking.auto_approve_at = None),
    }
    Ok(())
}

async fn reject_booking(
    tx: &mut StudioTx,
    staff: Authorized<ManageBookings>,
    id: BookingId,
    reason: Option<&str>,
) -> Result<BookingView> {
    let reason = validation::parse_note("reason", reason)?;
    let mut context = ApprovalContext::lock_and_load(tx, id).await?;
    let audit = staff.actor().at(context.class.now);
    if reason.is_none() {
        return Err(ValidationErrorKind::Required.at("reason"));
    }
    context.check_undecided()?;

    let ApprovalContext { class, pending_booking, member_context, .. } = &mut context;
    let end = BookingEnd { status: BookingStatus::Rejected, event: Event::Rejected, note: reason.clone() };
    class.end_booking(tx, pending_booking, end, audit);
    outbox::enqueue_lesson_sms(
        tx,
        TextKind::Rejected,
        pending_booking.member_id,
        &class.lesson,
        pending_booking.id,
        audit.at,
    );
    class.reconcile(tx);
    Ok(BookingView {
        note: reason,
        ..BookingView::new(pending_booking, class.lesson().into(), &member_context.passes, audit.at)
    })
}
