//! Loads the template data of a text message at send time, and detects stale messages.

use text_message::{Column, Entity};

use super::series_summary::{SeriesSummary, load_series_summary};
use crate::{
    booking::{BookingView, load_booking_views, reminders::is_reminder_sendable, waitlist::build_offer_view},
    identity::sign_in::{derive_code_digits, is_code_redeemable},
    kernel::outbox::{TextMessage, get_subject_id},
    prelude::*,
    rentals::{RentalView, load_rental_views},
    schedule::{ClassBrief, ResourceView, list_resource_ids},
};

/// A message about a class that has ended is sent only within this long of its `due_at`.
const PAST_EVENT_TTL: TimeDelta = TimeDelta::hours(1);

/// The template data of a text message. Each kind sets only the fields that it needs.
#[derive(Clone, Default, Serialize)]
pub struct MessageData {
    pub code: Option<String>,
    /// Overrides the recipient's language.
    pub language: Option<Language>,
    pub class: Option<ClassBrief>,
    /// The number of later lessons that the message also concerns.
    pub later_lesson_count: usize,
    /// The start of `class` before its last move.
    pub previous_starts_at: Option<Instant>,
    /// The instructor or room of a private lesson, or the new instructor of any lesson.
    pub resource: Option<ResourceView>,
    /// The room of a private lesson whose `resource` is an instructor.
    pub room: Option<ResourceView>,
    /// The weekly appointments of which `class` is the first.
    pub series: Option<SeriesSummary>,
    pub rental: Option<RentalView>,
    pub closed: Option<DateRange>,
    /// An offer's deadline, or a booking's free cancellation deadline if it is in the future.
    pub deadline: Option<Instant>,
    /// The booking that the member cancelled in exchange for this one.
    pub gave_up: Option<BookingView>,
    /// The booking that the message is about.
    pub booking: Option<BookingView>,
    pub member: Option<String>,
    pub reason: Option<String>,
    /// Replaces `reason` for a class that was cancelled because it had too few members.
    pub has_missed_minimum: bool,
    /// The page that the message links to.
    pub path: Option<String>,
}

/// Returns `None` if `text` is stale.
pub(super) async fn load_message_data(
    tx: &mut StudioTx,
    text: &TextMessage,
    lesson: Option<&lesson::Model>,
    now: Instant,
) -> Result<Option<MessageData>> {
    match lesson {
        None if text.kind == TextKind::SignInCode => load_code_data(tx, text, now).await,
        None if text.kind == TextKind::Trial => {
            Ok(Some(MessageData { path: Some("/".into()), ..MessageData::default() }))
        }
        None if text.kind == TextKind::StaffInvited => load_invitation_data(tx, text).await,
        None if text.kind == TextKind::Closed => load_closure_data(tx, text, now).await,
        None if matches!(text.kind, TextKind::SeriesBooked | TextKind::SeriesCancelled) => {
            load_series_data(tx, text, now).await
        }
        None if text.kind == TextKind::InstructorChanged => load_instructor_change_data(tx, text, now).await,
        None => load_rental_data(tx, text, now).await,
        Some(lesson) if lesson.ends_at.max(text.due_at + PAST_EVENT_TTL) <= now => Ok(None),
        Some(lesson) => {
            let Some(data) = load_lesson_data(tx, text, lesson, now).await? else { return Ok(None) };
            add_private_resources(tx, data, lesson).await.map(Some)
        }
    }
}

/// Returns true if a later message has the same recipient, kind and subject, as when an offer is resent.
pub(super) async fn is_superseded(tx: &mut StudioTx, text: &TextMessage) -> Result<bool> {
    let later = Entity::find().filter(Column::PersonId.eq(text.person_id)).filter(Column::Id.gt(text.id));
    Ok(tx.fetch_all(later).await?.iter().any(|later| (later.kind, later.subject_id) == (text.kind, text.subject_id)))
}

/// Returns true if the approval request was unsent when `reminder` came due. After an outage they would coincide.
async fn is_reminder_premature(tx: &mut StudioTx, reminder: &TextMessage) -> Result<bool> {
    let earlier = Entity::find().filter(Column::PersonId.eq(reminder.person_id)).filter(Column::Id.lt(reminder.id));
    let request =
        earlier.filter(Column::Kind.eq(TextKind::ApprovalRequest)).filter(Column::SubjectId.eq(reminder.subject_id));
    let request = tx.fetch_optional(request.order_by_desc(Column::Id).limit(1)).await?;
    Ok(request.is_some_and(|request| request.try_at.is_some() || request.taken_at >= Some(reminder.due_at)))
}

async fn load_code_data(tx: &mut StudioTx, text: &TextMessage, now: Instant) -> Result<Option<MessageData>> {
    let code =
        tx.get_optional(sign_in_code::Entity, text.subject_id).await?.filter(|code| is_code_redeemable(code, now));
    Ok(code.map(|code| MessageData {
        code: Some(derive_code_digits(tx, code.id)),
        language: code.language,
        ..MessageData::default()
    }))
}

async fn load_invitation_data(tx: &mut StudioTx, text: &TextMessage) -> Result<Option<MessageData>> {
    let is_current = tx.get(person::Entity, text.person_id).await?.is_staff() && !is_superseded(tx, text).await?;
    Ok(is_current.then(|| MessageData { path: Some("/owner".into()), ..MessageData::default() }))
}

/// Sets `resource` and `room` if `lesson` is a private lesson.
async fn add_private_resources(
    tx: &mut StudioTx,
    mut data: MessageData,
    lesson: &lesson::Model,
) -> Result<MessageData> {
    if lesson.service_id.is_some() {
        let mut ids = list_resource_ids(lesson);
        data.resource = tx.get_optional(resource::Entity, ids.next()).await?.map(Into::into);
        data.room = tx.get_optional(resource::Entity, ids.next()).await?.map(Into::into);
    }
    Ok(data)
}

async fn load_series_data(tx: &mut StudioTx, text: &TextMessage, now: Instant) -> Result<Option<MessageData>> {
    let is_relevant = |series: &SeriesSummary| now < series.last_starts_at.max(text.due_at + PAST_EVENT_TTL);
    let Some(series) = load_series_summary(tx, text).await?.filter(is_relevant) else { return Ok(None) };
    let lesson = tx.get(lesson::Entity, series.first_lesson_id).await?;
    let (class, path) = (Some((&lesson).into()), Some("/me".into()));
    let data = MessageData { class, series: Some(series), path, ..MessageData::default() };
    add_private_resources(tx, data, &lesson).await.map(Some)
}

async fn load_closure_data(tx: &mut StudioTx, text: &TextMessage, now: Instant) -> Result<Option<MessageData>> {
    let closure = tx.get(closure::Entity, get_subject_id(text)?).await?;
    let reason = Some(tx.get(note::Entity, closure.note_id).await?.body);
    let closed = Some(closure.dates());
    let is_relevant = now < tx.calendar().end_of_day(closure.ends_on).max(text.due_at + PAST_EVENT_TTL);
    Ok(is_relevant.then(|| MessageData { closed, reason, path: Some("/me".into()), ..MessageData::default() }))
}

/// Names the first of the recipient's upcoming lessons that the substitution changed, with its current instructor.
async fn load_instructor_change_data(
    tx: &mut StudioTx,
    text: &TextMessage,
    now: Instant,
) -> Result<Option<MessageData>> {
    let statement = sql!(
        "select {columns} from booking b join lesson l on l.studio_id = $1 and l.id = b.lesson_id
         where b.studio_id = $1 and b.member_id = $2 and b.starts_at > $4 and b.ended_at is null and b.lesson_id in (
           select h.lesson_id from history h where h.studio_id = $1 and h.member_id = $2 and h.subject_id = $3)
         order by b.starts_at",
        lesson::Entity as "l"
    )
    .bind([tx.studio_id().into(), text.person_id.into(), get_subject_id(text)?.into(), now.into()]);
    let lessons: Vec<lesson::Model> = tx.query(statement).await?;
    let Some((first, later)) = lessons.split_first() else { return Ok(None) };
    Ok(Some(MessageData {
        class: Some(first.into()),
        later_lesson_count: later.len(),
        resource: tx.get_optional(resource::Entity, first.instructor_id).await?.map(Into::into),
        path: Some("/me".into()),
        ..MessageData::default()
    }))
}

async fn load_rental_data(tx: &mut StudioTx, text: &TextMessage, now: Instant) -> Result<Option<MessageData>> {
    let rental = tx.get(rental::Entity, get_subject_id(text)?).await?;
    let (expected_statuses, path): (&[_], _) = match text.kind {
        TextKind::RentalRequested => (&[RentalStatus::Pending], "/owner/rentals"),
        TextKind::RentalConfirmed => (&[RentalStatus::Confirmed, RentalStatus::Merged], "/rentals"),
        _ => (&[RentalStatus::Cancelled, RentalStatus::Lapsed], "/rentals"),
    };
    let is_relevant = |rental: &RentalView| expected_statuses.contains(&rental.status);
    let is_over = rental.returns_on < tx.calendar().to_local_date(now);
    Ok(load_rental_views(tx, vec![rental]).await?.pop().filter(|rental| is_relevant(rental) && !is_over).map(
        |rental| MessageData {
            member: Some(rental.member_name.clone()),
            rental: Some(rental),
            path: Some(path.into()),
            ..MessageData::default()
        },
    ))
}

async fn load_lesson_data(
    tx: &mut StudioTx,
    text: &TextMessage,
    lesson: &lesson::Model,
    now: Instant,
) -> Result<Option<MessageData>> {
    let data_with_link =
        |path: &str| MessageData { class: Some(lesson.into()), path: Some(path.into()), ..MessageData::default() };
    let is_upcoming = lesson.cancelled_at.is_none() && now < lesson.starts_at;
    let expected_statuses: &[BookingStatus] = match text.kind {
        TextKind::ApprovalReminder if is_reminder_premature(tx, text).await? => return Ok(None),
        TextKind::ApprovalRequest | TextKind::ApprovalReminder => &[BookingStatus::AwaitingApproval],
        TextKind::Reminder if !is_reminder_sendable(tx, text.due_at, now) => return Ok(None),
        TextKind::Approved | TextKind::Reminder => &[BookingStatus::Confirmed],
        TextKind::LessonBooked | TextKind::LessonReassigned => &[BookingStatus::Confirmed],
        TextKind::Rejected => &[BookingStatus::Rejected],
        TextKind::HoldLapsed => &[BookingStatus::Lapsed],
        TextKind::CancelledByOwner | TextKind::LessonCancelled => {
            &[BookingStatus::Cancelled, BookingStatus::LateCancelled]
        }
        TextKind::ClassMoved => {
            let previous_starts_at = lesson.previous_starts_at.filter(|at| *at != lesson.starts_at);
            return Ok(is_upcoming.then(|| MessageData { previous_starts_at, ..data_with_link("/me") }));
        }
        TextKind::ClassCancelled if lesson.has_missed_minimum => {
            return Ok(Some(MessageData { has_missed_minimum: true, ..data_with_link("/me") }));
        }
        TextKind::ClassCancelled => {
            let reason = Some(tx.get(note::Entity, get_subject_id(text)?).await?.body);
            return Ok(Some(MessageData { reason, ..data_with_link("/me") }));
        }
        TextKind::Offer if is_superseded(tx, text).await? => return Ok(None),
        TextKind::Offer | TextKind::OfferUnreachable => {
            let offer = tx.get(offer::Entity, get_subject_id(text)?).await?;
            let view = build_offer_view(tx, &offer, lesson, now);
            let path = if text.kind == TextKind::Offer {
                view.path.unwrap_or_default()
            } else {
                format!("/owner/classes/{}", lesson.id)
            };
            let member = Some(tx.get(person::Entity, offer.member_id).await?.name);
            let data = MessageData { deadline: Some(view.deadline), member, ..data_with_link(&path) };
            return Ok((view.status == OfferStatus::Open).then_some(data));
        }
        _ => return Ok(None),
    };

    let booking = tx.get(booking::Entity, get_subject_id(text)?).await?;
    let member = Some(tx.get(person::Entity, booking.member_id).await?.name);
    let path = match text.kind {
        TextKind::ApprovalRequest | TextKind::ApprovalReminder => "/owner/decisions".into(),
        TextKind::LessonBooked | TextKind::LessonCancelled => {
            format!("/owner/lessons?day={}", tx.calendar().to_local_date(lesson.starts_at))
        }
        _ => "/me".into(),
    };
    let replaced_booking = tx
        .fetch_by_ids(booking::Entity::find(), booking::Column::Id, booking.in_place_of.into_iter().collect())
        .await?;
    let replaced_booking = load_booking_views(tx, &replaced_booking)
        .await?
        .pop()
        .filter(|replaced_booking| replaced_booking.ended_at == booking.confirmed_at);
    let view = load_booking_views(tx, &[booking]).await?.pop().filter(|view| expected_statuses.contains(&view.status));
    Ok(view.filter(|view| view.can_cancel_free || text.kind != TextKind::Reminder).map(|view| MessageData {
        deadline: view.can_cancel_free.then_some(view.free_cancel_until),
        member,
        gave_up: replaced_booking,
        reason: view.note.clone(),
        booking: Some(view),
        ..data_with_link(&path)
    }))
}
