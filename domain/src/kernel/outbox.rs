//! Enqueues text messages. A message commits with the change that it reports, and `notifications` renders and sends it.

use std::collections::BTreeSet;

use binjari_db::Locked;
use binjari_entity::*;
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, Select};
use text_message::{Column, Entity};
use uuid::Uuid;

use super::{
    error::{Error, Result},
    job_kinds::ScheduledJob,
    lock,
    settings::values::Settings,
    transaction::StudioTx,
};

pub(crate) type TextMessage = text_message::Model;

/// Schedules the next attempt of `text` for `at`.
pub(crate) fn schedule_attempt(tx: &mut StudioTx, text: &mut Locked<TextMessage>, at: Instant) {
    tx.update(text, |text| (text.status, text.try_at, text.check_at) = (TextStatus::Requested, Some(at), None));
    tx.enqueue_job(ScheduledJob::for_sms(text.id, text.kind, at));
}

/// Sets `status` and stops further attempts.
pub(crate) fn finish_attempts(tx: &mut StudioTx, text: &mut Locked<TextMessage>, status: TextStatus) {
    tx.update(text, |text| (text.status, text.try_at, text.check_at, text.unanswered_at) = (status, None, None, None));
    tx.notify_on_commit();
}

pub(crate) fn get_subject_id(text: &TextMessage) -> Result<Uuid> {
    text.subject_id.ok_or_else(|| Error::Internal(format!("text message {} has no `subject_id`", text.id)))
}

/// Enqueues a message about `lesson`, and returns when it is due.
pub(crate) fn enqueue_lesson_sms(
    tx: &mut StudioTx,
    kind: TextKind,
    recipient_id: PersonId,
    lesson: &lesson::Model,
    subject: impl Into<Uuid>,
    requested_at: Instant,
) -> Instant {
    let due_at = calculate_due_at(tx.settings(), kind, lesson, requested_at);
    insert_message(tx, kind, recipient_id, Some(lesson.id), subject.into(), due_at);
    due_at
}

/// Enqueues a message about `lesson` for each owner at each of `times`.
pub(crate) async fn enqueue_owner_sms(
    tx: &mut StudioTx,
    kind: TextKind,
    lesson: &lesson::Model,
    subject: impl Into<Uuid> + Copy,
    times: &[Instant],
) -> Result<()> {
    for owner in tx.fetch_all(select_owners()).await? {
        for requested_at in times {
            enqueue_lesson_sms(tx, kind, owner.id, lesson, subject, *requested_at);
        }
    }
    Ok(())
}

/// When to send a message that is not about a single lesson, if it is enqueued during the night pause.
#[derive(Clone, Copy)]
pub(crate) enum SendTiming<'a> {
    Immediate,
    AfterNightPause,
    /// In the morning, unless that is too late for this lesson, the earliest that the message concerns.
    BeforeLesson(&'a lesson::Model),
}

pub(crate) fn enqueue_notice_sms(
    tx: &mut StudioTx,
    kind: TextKind,
    recipient_id: PersonId,
    subject: impl Into<Uuid>,
    timing: SendTiming,
) {
    let due_at = match timing {
        SendTiming::Immediate => tx.now(),
        SendTiming::AfterNightPause => defer_past_night(tx.settings(), tx.now()),
        SendTiming::BeforeLesson(first_lesson) => calculate_due_at(tx.settings(), kind, first_lesson, tx.now()),
    };
    insert_message(tx, kind, recipient_id, None, subject.into(), due_at);
}

pub(crate) fn defer_past_night(settings: &Settings, requested_at: Instant) -> Instant {
    settings.find_night_at(requested_at).map_or(requested_at, |night| night.ends_at)
}

/// A sign-in code ignores the night pause. An unregistered number gets no SMS.
pub(crate) fn enqueue_code_sms(tx: &mut StudioTx, code: &sign_in_code::Model) {
    if let Some(recipient_id) = code.person_id {
        insert_message(tx, TextKind::SignInCode, recipient_id, None, code.id.into(), code.requested_at);
    }
}

/// Defers a message in the night pause to the morning, unless that is too late for `lesson`.
pub(crate) fn calculate_due_at(
    settings: &Settings,
    kind: TextKind,
    lesson: &lesson::Model,
    requested_at: Instant,
) -> Instant {
    let deferring_night = settings.find_night_at(requested_at).filter(|night| match kind {
        TextKind::Offer => !night.is_last_before(lesson.starts_at),
        _ => night.ends_at < lesson.starts_at,
    });
    deferring_night.map_or(requested_at, |night| night.ends_at)
}

pub(crate) async fn drop_unsent_sms(tx: &mut StudioTx, kinds: &[TextKind], lesson_id: ClassId) -> Result<()> {
    let matching = select_unsent().filter(Column::Kind.is_in(kinds.iter().copied()));
    for mut text in lock::rows(tx, matching.filter(Column::LessonId.eq(lesson_id))).await? {
        finish_attempts(tx, &mut text, TextStatus::Dropped);
    }
    Ok(())
}

/// Drops the messages about `subject` that no provider has been given, except those to `kept_recipient_ids`. Returns
/// the recipients of both the dropped and the kept messages.
pub(crate) async fn drop_unattempted_notices(
    tx: &mut StudioTx,
    kind: TextKind,
    subject: impl Into<Uuid>,
    kept_recipient_ids: &[PersonId],
) -> Result<BTreeSet<PersonId>> {
    let matching = select_unsent().filter(Column::Kind.eq(kind)).filter(Column::SubjectId.eq(subject.into()));
    let mut recipient_ids = BTreeSet::new();
    for mut text in lock::rows(tx, matching.filter(Column::TriedAt.is_null())).await? {
        if !kept_recipient_ids.contains(&text.person_id) {
            finish_attempts(tx, &mut text, TextStatus::Dropped);
        }
        recipient_ids.insert(text.person_id);
    }
    Ok(recipient_ids)
}

/// Retries overdue messages immediately. Called when a cap, a suspension or setup mode no longer blocks them.
pub(crate) async fn retry_unsent_sms(tx: &mut StudioTx) -> Result<()> {
    let now = tx.now();
    let overdue = select_unsent().filter(Column::DueAt.lte(now)).filter(Column::UnansweredAt.is_null());
    for mut text in lock::rows(tx, overdue).await? {
        schedule_attempt(tx, &mut text, now);
    }
    Ok(())
}

pub(crate) fn select_owners() -> Select<person::Entity> {
    person::Entity::find().filter(person::Column::IsOwner.into_expr())
}

fn select_unsent() -> Select<Entity> {
    Entity::find().filter(Column::TryAt.is_not_null()).order_by_asc(Column::Id)
}

fn insert_message(
    tx: &mut StudioTx,
    kind: TextKind,
    recipient_id: PersonId,
    lesson_id: Option<ClassId>,
    subject: Uuid,
    due_at: Instant,
) {
    let id = TextId::generate();
    tx.insert(text_message::Model {
        studio_id: tx.studio_id(),
        id,
        kind,
        person_id: recipient_id,
        lesson_id,
        subject_id: Some(subject),
        status: TextStatus::Requested,
        due_at,
        try_at: Some(due_at),
        unanswered_at: None,
        named_deadline: None,
        tries: 0,
        tried_at: None,
        resends: 0,
        provider: None,
        provider_id: None,
        failure_code: None,
        taken_at: None,
        check_at: None,
    });
    tx.enqueue_job(ScheduledJob::for_sms(id, kind, due_at));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_rows::{build_lesson, parse_seoul_time};

    fn build_settings() -> Settings {
        serde_json::from_str(r#"{ "night_pause": { "from": "22:00", "to": "07:00" } }"#).unwrap()
    }

    #[test]
    fn night_pause_includes_its_start_and_excludes_its_end() {
        for (requested_at, expected) in [
            ("2027-08-30 21:59", "2027-08-30 21:59"),
            ("2027-08-30 22:00", "2027-08-31 07:00"),
            ("2027-08-31 06:59", "2027-08-31 07:00"),
            ("2027-08-31 07:01", "2027-08-31 07:01"),
        ] {
            assert_eq!(defer_past_night(&build_settings(), parse_seoul_time(requested_at)), parse_seoul_time(expected));
        }
    }

    #[test]
    fn message_is_deferred_unless_the_morning_is_too_late_for_its_lesson() {
        let (night, morning) = (parse_seoul_time("2027-08-30 23:00"), parse_seoul_time("2027-08-31 07:00"));
        for (kind, starts_at, expected) in [
            (TextKind::ClassCancelled, "2027-08-31 07:00", night),
            (TextKind::ClassCancelled, "2027-08-31 07:01", morning),
            (TextKind::Offer, "2027-08-31 08:59", night),
            (TextKind::Offer, "2027-08-31 09:00", morning),
        ] {
            let due_at = calculate_due_at(&build_settings(), kind, &build_lesson(starts_at), night);
            assert_eq!(due_at, expected, "{kind:?} for {starts_at}");
        }
    }
}
