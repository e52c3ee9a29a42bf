//! Corrections to a booking, its charge and its attendance.

use sea_orm::ActiveEnum;

use super::{
    draft::{CorrectionDraft, ensure_unchanged},
    view::{CorrectionView, load_correction_view},
};
use crate::{
    booking::{
        BookingContext, BookingEnd, Deduction, Reversal,
        attendance::{AttendanceMark, set_attendance},
        charge_booking, reverse_charge_and_extend,
    },
    kernel::outbox,
    passes::find_selected_pass,
    prelude::*,
};

#[derive(Clone, Debug, Deserialize, Object)]
pub struct DuplicateBooking {
    /// `confirmed` or `late_cancelled`.
    pub before: BookingStatus,
    pub reason: String,
}

#[derive(Clone, Debug, Deserialize, Object)]
pub struct WrongPass {
    /// The pass that paid.
    pub before: PassId,
    /// The pass that should have paid.
    pub after: PassId,
    pub reason: String,
}

#[derive(Clone, Debug, Deserialize, Object)]
pub struct WrongAttendance {
    pub before: Attendance,
    pub after: Attendance,
    pub reason: String,
}

/// Reverses a booking that was made in error: the use is credited back, and the seat is offered to the waitlist.
pub async fn correct_duplicate_booking(
    tx: &mut StudioTx,
    staff: Authorized<CorrectRecords>,
    id: BookingId,
    request: &DuplicateBooking,
) -> Result<CorrectionView> {
    let BookingContext { mut class, member, mut booking, mut member_context } =
        BookingContext::lock_and_load(tx, id, None).await?;
    if !matches!(request.before, BookingStatus::Confirmed | BookingStatus::LateCancelled) {
        return Err(ValidationErrorKind::Unknown.at("before"));
    }
    ensure_unchanged(booking.status == request.before)?;

    let (audit, after) = (staff.actor().at(class.now), BookingStatus::Cancelled);
    let draft = CorrectionDraft::from_booking(
        &booking,
        CorrectionKind::DuplicateBooking,
        request.before.to_value(),
        after.to_value(),
    );
    let correction = draft.record(tx, staff, &request.reason, audit.at)?;
    let reversal = Reversal { kind: LedgerKind::Correction, note_id: Some(correction.note_id) };
    reverse_charge_and_extend(tx, &member, &mut member_context.passes, &mut booking, reversal, audit).await?;
    if booking.ended_at.is_none() {
        class.end_booking(tx, &mut booking, BookingEnd { status: after, event: Event::Cancelled, note: None }, audit);
        if !class.has_started() {
            outbox::enqueue_lesson_sms(tx, TextKind::CancelledByOwner, booking.member_id, &class.lesson, id, audit.at);
        }
    }
    tx.update(&mut booking, |booking| booking.status = after);
    class.reconcile(tx);
    load_correction_view(tx, correction).await
}

/// Credits the use to the pass `request.before`, and deducts it from the member's pass `request.after`.
pub async fn correct_wrong_pass(
    tx: &mut StudioTx,
    staff: Authorized<CorrectRecords>,
    id: BookingId,
    request: &WrongPass,
) -> Result<CorrectionView> {
    let BookingContext { class, member, mut booking, mut member_context } =
        BookingContext::lock_and_load(tx, id, None).await?;
    ensure_unchanged(booking.pass_id == Some(request.before))?;
    find_selected_pass(&member_context.passes, request.after, &class.lesson)?;

    let (audit, ruling) = (staff.actor().at(class.now), booking.ruling);
    let draft = CorrectionDraft::from_booking(
        &booking,
        CorrectionKind::WrongPass,
        request.before.to_string(),
        request.after.to_string(),
    );
    let correction = draft.record(tx, staff, &request.reason, audit.at)?;
    let (kind, note_id) = (LedgerKind::Correction, Some(correction.note_id));
    let passes = &mut member_context.passes;
    reverse_charge_and_extend(tx, &member, passes, &mut booking, Reversal { kind, note_id }, audit).await?;
    charge_booking(tx, passes, &mut booking, Deduction { pass_id: Some(request.after), kind, note_id }, audit);
    // Reversing the charge cleared the ruling, which still applies.
    tx.update(&mut booking, |booking| booking.ruling = ruling);
    load_correction_view(tx, correction).await
}

pub async fn correct_wrong_attendance(
    tx: &mut StudioTx,
    staff: Authorized<CorrectRecords>,
    id: BookingId,
    request: &WrongAttendance,
) -> Result<CorrectionView> {
    let BookingContext { class, mut booking, .. } = BookingContext::lock_and_load(tx, id, None).await?;
    ensure_unchanged(booking.attendance == Some(request.before))?;

    let draft = CorrectionDraft::from_booking(
        &booking,
        CorrectionKind::WrongAttendance,
        request.before.to_value(),
        request.after.to_value(),
    );
    let correction = draft.record(tx, staff, &request.reason, class.now)?;
    let mark = AttendanceMark { status: request.after, note: None };
    set_attendance(tx, &class, &mut booking, mark, staff.authorize::<MarkAttendance>()?.into())?;
    load_correction_view(tx, correction).await
}
