//! Classes below their minimum head count: listing them beforehand, and cancelling them when the check is due.

use lesson::{Column, Entity};

use super::{
    affected::lock_booked_members,
    cancel::cancel_lesson,
    view::{AT_RISK_WINDOW, OwnerClass, is_at_risk, load_owner_views},
};
use crate::{
    booking::lesson_state::state::{LessonState, LockedLessonState},
    kernel::{List, outbox},
    prelude::*,
};

/// Reconciles the lesson `id`, whose next deadline has passed, and cancels it if it has failed its head count check.
pub async fn reconcile_lesson(tx: &mut StudioTx, id: ClassId) -> Result<()> {
    let mut lesson = lock::lesson(tx, id).await?;
    let now = tx.now();
    if lesson.is_cancellation_due(now) {
        if tx.studio().suspension.suspended_at.is_none() {
            return cancel_below_minimum(tx, lesson, now).await;
        }
        // Nobody can book during a suspension.
        tx.update(&mut lesson, |lesson| lesson.set_head_count_check(None));
    }
    LockedLessonState::load_and_reconcile(tx, lesson, now).await.map(drop)
}

/// Lists the classes that are at risk of cancellation (see [`OwnerClass::is_at_risk`]), by start time, ascending.
pub async fn list_classes_at_risk(tx: &mut StudioTx, staff: Authorized<ViewSchedule>) -> Result<List<OwnerClass>> {
    let (now, lead_time) = (tx.now(), TimeDelta::hours(tx.settings().head_count_hours.into()));
    let mut lessons = Vec::new();
    if tx.settings().min_head_count.is_some() {
        let upcoming = Entity::find().filter(Column::StartsAt.between(now, now + lead_time + AT_RISK_WINDOW));
        let checked = upcoming.filter(Column::HeadCountAt.is_not_null()).order_by_asc(Column::StartsAt);
        lessons = tx.fetch_all(checked).await?;
        lessons.retain(|lesson| is_at_risk(lesson, now));
    }
    let classes = LessonState::load_snapshots(tx, lessons, now).await?;
    Ok(List { items: load_owner_views(tx, staff, &classes).await?, next: None })
}

async fn cancel_below_minimum(tx: &mut StudioTx, lesson: Locked<lesson::Model>, now: Instant) -> Result<()> {
    let members = lock_booked_members(tx, vec![lesson.id]).await?;
    let mut class = LockedLessonState::load_and_reconcile(tx, lesson, now).await?;
    tx.update(&mut class.lesson, |lesson| lesson.has_missed_minimum = true);
    // The reason is stored as that flag instead of a note, so that each member reads it in their own language.
    for member_id in cancel_lesson(tx, &mut class, &members, None, Actor::System.at(now)).await?.recipient_ids {
        outbox::enqueue_lesson_sms(tx, TextKind::ClassCancelled, member_id, &class.lesson, class.lesson.id, now);
    }
    Ok(())
}
