//! Attendance. A mark never changes the charge: the booking is already paid, so a no-show is not deducted twice.

use binjari_entity::booking::Model as Booking;

use super::{
    context::BookingContext,
    lesson_state::state::LockedLessonState,
    view::{BookingView, load_booking_views},
    violations::{ALREADY_MARKED, CLASS_CANCELLED, CLASS_NOT_STARTED, NOT_CONFIRMED},
};
use crate::{
    kernel::{List, violations::ALREADY_DECIDED},
    prelude::*,
};

#[derive(Clone, Debug, Deserialize, Object)]
#[oai(rename = "Mark")]
pub struct AttendanceMark {
    pub status: Attendance,
    /// Visible only to owners.
    pub note: Option<String>,
}

/// Sets or changes the attendance of a booking whose class has started. If `request.status` is unchanged, only the
/// note is saved.
pub async fn mark_attendance(
    tx: &mut StudioTx,
    staff: impl Into<Scoped<MarkAttendance>>,
    id: BookingId,
    request: &AttendanceMark,
) -> Result<BookingView> {
    let (staff, note) = (staff.into(), validation::parse_note("note", request.note.as_deref())?);
    let mut context = BookingContext::lock_and_load(tx, id, None).await?;
    staff.ensure_lesson(&context.class.lesson)?;
    set_attendance(tx, &context.class, &mut context.booking, AttendanceMark { status: request.status, note }, staff)?;
    context.reconcile_into_view(tx).await
}

/// Undoes a mark, so that the booking is unmarked again. A mark whose charge has been decided can only be changed.
pub async fn clear_attendance(tx: &mut StudioTx, staff: Scoped<MarkAttendance>, id: BookingId) -> Result<BookingView> {
    let mut context = BookingContext::lock_and_load(tx, id, None).await?;
    staff.ensure_lesson(&context.class.lesson)?;
    if context.booking.attendance.is_some() {
        if matches!(context.booking.ruling, Some(Ruling::Charged | Ruling::Waived)) {
            return Err(ALREADY_DECIDED.into());
        }
        tx.update(&mut context.booking, |booking| booking.attendance = None);
        audit_log::record_event(tx, Event::AttendanceCleared, &context.booking, staff.actor().at(context.class.now));
    }
    context.reconcile_into_view(tx).await
}

/// Marks each unmarked confirmed booking as attended, and returns those bookings.
pub async fn mark_remaining_attended(
    tx: &mut StudioTx,
    staff: impl Into<Scoped<MarkAttendance>>,
    id: ClassId,
) -> Result<List<BookingView>> {
    let (staff, lesson) = (staff.into(), lock::lesson(tx, id).await?);
    staff.ensure_lesson(&lesson)?;
    let class = LockedLessonState::load_and_reconcile(tx, lesson, tx.now()).await?;
    check_started(&class)?;
    let confirmed = booking::Entity::find()
        .filter(booking::Column::LessonId.eq(id))
        .filter(booking::Column::Status.eq(BookingStatus::Confirmed));
    let unmarked = tx.fetch_all(confirmed.filter(booking::Column::Attendance.is_null())).await?;
    let mut unmarked = Locked::cover_all([&class.lesson], unmarked)?;
    for booking in &mut unmarked {
        set_attendance(tx, &class, booking, AttendanceMark { status: Attendance::Attended, note: None }, staff)?;
    }
    Ok(List { items: load_booking_views(tx, &unmarked).await?, next: None })
}

pub(crate) fn set_attendance(
    tx: &mut StudioTx,
    class: &LockedLessonState,
    booking: &mut Locked<Booking>,
    AttendanceMark { status, note }: AttendanceMark,
    staff: Scoped<MarkAttendance>,
) -> Result<(), RuleViolation> {
    check_started(class)?;
    if booking.status != BookingStatus::Confirmed {
        return Err(NOT_CONFIRMED);
    }
    let is_same_mark = booking.attendance == Some(status);
    if is_same_mark && note.is_none() {
        return Err(ALREADY_MARKED);
    }
    let event = match status {
        _ if is_same_mark => Event::AttendanceNoted,
        Attendance::Attended => Event::MarkedAttended,
        Attendance::Late => Event::MarkedLate,
        Attendance::NoShow => Event::MarkedNoShow,
        Attendance::OnHold => Event::MarkedOnHold,
    };
    tx.update(booking, |booking| booking.attendance = Some(status));
    audit_log::record_event_with_note(tx, event, &*booking, note, staff.actor().at(class.now));
    Ok(())
}

fn check_started(class: &LockedLessonState) -> Result<(), RuleViolation> {
    match class.lesson.cancelled_at {
        Some(_) => Err(CLASS_CANCELLED),
        None if class.has_started() => Ok(()),
        None => Err(CLASS_NOT_STARTED),
    }
}
