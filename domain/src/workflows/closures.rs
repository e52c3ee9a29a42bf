//! Closing the studio for a range of dates.

use std::{borrow::Borrow, collections::BTreeMap};

use closure::Entity;

use crate::{
    booking::{
        LockedLessonState,
        timetable::{cancel_lesson, lock_booked_members},
    },
    kernel::{List, NoteLookup, outbox, outbox::SendTiming},
    passes::extend_for_closure,
    prelude::*,
    recurrence::restore_occurrences,
    schedule::{load_closures_since, select_upcoming_lessons},
};

#[derive(Clone, Debug, Deserialize, Object)]
pub struct NewClosure {
    pub from: NaiveDate,
    /// The last day that is closed.
    pub through: NaiveDate,
    /// Sent in one SMS to each affected member.
    pub reason: String,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct Closure {
    pub id: ClosureId,
    pub from: NaiveDate,
    pub through: NaiveDate,
    pub reason: String,
}

/// The numbers of lessons, bookings and waitlist entries that a closure cancels.
#[derive(Clone, Debug, Serialize, Object)]
#[oai(rename = "Affected")]
pub struct ClosureImpact {
    /// Classes and appointments that have not started.
    pub lessons: usize,
    pub bookings: i32,
    pub waiters: i32,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct CreatedClosure {
    #[serde(flatten)]
    #[oai(flatten)]
    pub closure: Closure,
    pub cancelled: ClosureImpact,
}

/// Lists the current and future closures by start date, ascending.
pub async fn list_closures(tx: &mut StudioTx, _: &Caller) -> Result<List<Closure>> {
    let closures = load_closures_since(tx, tx.today()).await?;
    let notes = NoteLookup::load(tx, closures.iter().map(|closure| closure.note_id).collect()).await?;
    let build_view = |row: &closure::Model| Closure::from_model(row, notes.get(Some(row.note_id)).unwrap_or_default());
    Ok(List { items: closures.iter().map(build_view).collect(), next: None })
}

pub async fn preview_closure(
    tx: &mut StudioTx,
    _: Authorized<ManageSchedule>,
    dates: DateRange,
) -> Result<ClosureImpact> {
    let mut lessons =
        tx.fetch_all(select_upcoming_lessons(tx, validation::parse_date_range(dates.from, dates.through)?)).await?;
    lessons.retain(lesson::Model::is_active);
    Ok(ClosureImpact::from_lessons(&lessons))
}

/// Cancels each lesson on the dates, with one SMS per member. The dates then have no free slots, and weekly classes
/// on them are generated as cancelled.
pub async fn create_closure(
    tx: &mut StudioTx,
    staff: Authorized<ManageSchedule>,
    request: &NewClosure,
) -> Result<CreatedClosure> {
    let (dates, reason) =
        (validation::parse_date_range(request.from, request.through)?, validation::parse_reason(&request.reason)?);
    if dates.through < tx.today() {
        return Err(ValidationErrorKind::InThePast.at("through"));
    }
    let lessons = lock_active_lessons(tx, dates).await?;
    let members = lock_booked_members(tx, lessons.iter().map(|lesson| lesson.id).collect()).await?;

    let audit = staff.actor().at(tx.now());
    let closure = insert_closure(tx, dates, &reason, audit);
    let cancelled = ClosureImpact::from_lessons(&lessons);
    let first_lessons = cancel_lessons(tx, lessons, &members, &reason, audit).await?;
    extend_for_closure(tx, dates, audit).await?;
    for (member_id, first_lesson) in first_lessons {
        outbox::enqueue_notice_sms(
            tx,
            TextKind::Closed,
            member_id,
            closure.id,
            SendTiming::BeforeLesson(&first_lesson),
        );
    }
    Ok(CreatedClosure { closure: Closure::from_model(&closure, reason), cancelled })
}

/// Reopens the dates, and restores their empty weekly classes. The other lessons stay cancelled.
pub async fn lift_closure(tx: &mut StudioTx, staff: Authorized<ManageSchedule>, id: ClosureId) -> Result<Closure> {
    let mut closure =
        Some(lock::row(tx, Entity, id).await?).filter(|closure| !closure.is_lifted).ok_or(Error::NotFound)?;
    tx.update(&mut closure, |closure| closure.is_lifted = true);
    let rules = lock::slots(tx).await?;
    let lessons = lock::lessons(tx, select_upcoming_lessons(tx, closure.dates())).await?;
    restore_occurrences(tx, &rules, lessons).await?;
    audit_log::record_event(
        tx,
        Event::StudioReopened,
        audit_log::EventSubject::from_id(id),
        staff.actor().at(tx.now()),
    );
    Ok(Closure::from_model(&closure, tx.get(note::Entity, closure.note_id).await?.body))
}

/// Also locks the recurrence rules and resources, which blocks new lessons on `dates` until the commit.
async fn lock_active_lessons(tx: &mut StudioTx, dates: DateRange) -> Result<Vec<Locked<lesson::Model>>> {
    lock::slots(tx).await?;
    let resource_ids = tx.fetch_all(resource::Entity::find()).await?.iter().map(|resource| resource.id).collect();
    lock::resources(tx, resource_ids).await?;
    let mut lessons = lock::lessons(tx, select_upcoming_lessons(tx, dates)).await?;
    lessons.retain(|lesson| lesson.is_active());
    Ok(lessons)
}

fn insert_closure(tx: &mut StudioTx, dates: DateRange, reason: &str, audit: AuditContext) -> Locked<closure::Model> {
    let id = ClosureId::generate();
    let subject = audit_log::EventSubject::from_id(id);
    let note_id = audit_log::record_event_with_reason(tx, Event::StudioClosed, subject, reason.into(), audit);
    tx.insert(closure::Model {
        studio_id: tx.studio_id(),
        id,
        starts_on: dates.from,
        ends_on: dates.through,
        note_id,
        created_at: audit.at,
        is_lifted: false,
    })
}

/// Returns the members to notify, each with their earliest cancelled lesson.
async fn cancel_lessons(
    tx: &mut StudioTx,
    mut lessons: Vec<Locked<lesson::Model>>,
    members: &[Locked<person::Model>],
    reason: &str,
    audit: AuditContext,
) -> Result<BTreeMap<PersonId, lesson::Model>> {
    let mut first_lessons = BTreeMap::new();
    lessons.sort_by_key(|lesson| lesson.starts_at);
    for lesson in lessons {
        let mut class = LockedLessonState::load_and_reconcile(tx, lesson, audit.at).await?;
        let member_ids = cancel_lesson(tx, &mut class, members, Some(reason), audit).await?.recipient_ids;
        let is_empty_occurrence = member_ids.is_empty() && class.lesson.slot_id.is_some();
        tx.update(&mut class.lesson, |lesson| lesson.awaits_reopening = is_empty_occurrence);
        for member_id in member_ids {
            first_lessons.entry(member_id).or_insert_with(|| class.lesson().clone());
        }
    }
    Ok(first_lessons)
}

impl ClosureImpact {
    fn from_lessons(lessons: &[impl Borrow<lesson::Model>]) -> Self {
        let lessons = lessons.iter().map(Borrow::<lesson::Model>::borrow);
        Self {
            lessons: lessons.len(),
            bookings: lessons.clone().map(|lesson| lesson.confirmed + lesson.awaiting_approval).sum(),
            waiters: lessons.map(|lesson| lesson.waiting).sum(),
        }
    }
}

impl Closure {
    fn from_model(row: &closure::Model, reason: String) -> Self {
        Self { id: row.id, from: row.starts_on, through: row.ends_on, reason }
    }
}
