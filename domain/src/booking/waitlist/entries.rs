use std::{collections::HashMap, ops::Deref};

use sea_orm::Order;
use waitlist_entry::{Column, Entity};

use crate::{
    booking::{
        lesson_state::{
            row::LessonRow,
            state::{LessonState, LockedLessonState},
        },
        member_context::MemberBookingContext,
        violations::{
            ALREADY_WAITING, CLASS_NOT_FULL, CLASS_STARTED, NOT_OPEN_YET, NOT_WAITING, QUEUE_FULL, TOO_MANY_WAITS,
            WAITLIST_CLOSED,
        },
    },
    identity::members::ensure_member_exists,
    kernel::{List, PageRequest, count_rows},
    prelude::*,
    schedule::ClassBrief,
};

/// A member's waitlist entry. It identifies no other member.
#[derive(Clone, Debug, Serialize, Object)]
#[oai(rename = "Place")]
pub struct WaitlistPosition {
    pub id: EntryId,
    pub class_id: ClassId,
    pub class: ClassBrief,
    pub status: EntryStatus,
    /// 1-based. Null once the entry has ended.
    pub position: Option<i32>,
    /// The length of the waitlist.
    pub waiting: i32,
    pub requested_at: Instant,
    /// Whether a correction inserted an entry ahead of this one.
    pub was_corrected: bool,
    pub accepts_for_me: bool,
}

/// Appends the member to the waitlist of a full class. It is free and requires no pass.
pub async fn join_waitlist(tx: &mut StudioTx, principal: MemberScope, id: ClassId) -> Result<WaitlistPosition> {
    let (lesson, _) = lock::lesson_then_active_member(tx, id, principal.member_id).await?;
    let mut class = LockedLessonState::load_and_reconcile(tx, lesson, tx.now()).await?;
    let entry = insert_waitlist_entry(tx, &mut class, principal, None).await?;
    if let Some(max_count) = tx.settings().max_waits
        && max_count < count_rows(&list_waitlist_entries(tx, principal, PageRequest::MAX_SIZE).await?.items)
    {
        return Err(TOO_MANY_WAITS.into());
    }
    Ok(WaitlistPosition::new(&entry, &class))
}

/// Appends an entry or, for a correction, inserts it at `backdated_to`.
pub(crate) async fn insert_waitlist_entry(
    tx: &mut StudioTx,
    class: &mut LockedLessonState,
    principal: MemberScope,
    backdated_to: Option<Instant>,
) -> Result<waitlist_entry::Model> {
    let (id, audit) = (class.lesson.id, principal.actor.at(class.now));
    let member_context = MemberBookingContext::load_for_lesson(tx, principal.member_id, &class.lesson).await?;
    let last = tx
        .fetch_optional(Entity::find().filter(Column::LessonId.eq(id)).order_by_desc(Column::Sequence).limit(1))
        .await?;

    match check_waitlist_joinable(tx.settings(), class, &member_context, principal) {
        // A backdated entry predates the waitlist reaching its limit.
        Err(QUEUE_FULL) if backdated_to.is_some() => {}
        result => result?,
    }

    // Clock skew between servers must not order the new entry before an existing one.
    let tail_requested_at = last
        .iter()
        .chain(class.waitlist.iter().map(Deref::deref))
        .map(|entry| entry.requested_at)
        .fold(audit.at, Instant::max);
    let entry = waitlist_entry::Model {
        studio_id: tx.studio_id(),
        id: EntryId::generate(),
        lesson_id: id,
        member_id: principal.member_id,
        requested_at: backdated_to.unwrap_or(tail_requested_at),
        sequence: last.map_or(1, |last| last.sequence + 1),
        corrected_at: backdated_to.map(|_| audit.at),
        is_auto_accepted: false,
        status: EntryStatus::Waiting,
        ended_at: None,
    };
    let index = class.waitlist.partition_point(|other| other.requested_at <= entry.requested_at);
    class.waitlist.insert(index, tx.insert(entry.clone()));
    audit_log::record_event(tx, Event::JoinedQueue, &entry, audit);
    class.reconcile(tx);
    Ok(entry)
}

/// Removes the member from a waitlist. An open offer counts as declined.
pub async fn leave_waitlist(tx: &mut StudioTx, principal: MemberScope, id: ClassId) -> Result<WaitlistPosition> {
    let lesson = lock::lesson(tx, id).await?;
    let audit = principal.actor.at(tx.now());
    let mut class = LockedLessonState::load_and_reconcile(tx, lesson, audit.at).await?;
    let entry = class.end_waitlist_entry(tx, principal.member_id, EntryStatus::Left, audit).ok_or(NOT_WAITING)?;
    class.reconcile(tx);
    Ok(WaitlistPosition::new(&entry, &class))
}

/// Lists the member's active waitlist entries by `requested_at`, ascending.
pub async fn list_waitlist_entries(
    tx: &mut StudioTx,
    principal: MemberScope,
    paging: PageRequest,
) -> Result<List<WaitlistPosition>> {
    ensure_member_exists(tx, principal).await?;
    let member_entries =
        Entity::find().filter(Column::MemberId.eq(principal.member_id)).filter(Column::EndedAt.is_null());
    let page = paging.fetch_page(tx, member_entries, Column::RequestedAt, Order::Asc).await?;
    let ids = page.rows.iter().map(|entry| entry.lesson_id).collect();
    let lessons = tx.fetch_by_ids(lesson::Entity::find(), lesson::Column::Id, ids).await?;
    let classes = LessonState::load_snapshots(tx, lessons, tx.now()).await?;
    let classes: HashMap<_, _> = classes.iter().map(|class| (class.lesson.id, class)).collect();
    let entry_views = page.rows.iter().map(|entry| WaitlistPosition::new(entry, classes[&entry.lesson_id]));
    Ok(List { items: entry_views.filter(|view| view.position.is_some()).collect(), next: page.next })
}

pub(crate) fn check_waitlist_joinable(
    settings: &Settings,
    class: &LessonState<impl LessonRow>,
    member_context: &MemberBookingContext,
    principal: MemberScope,
) -> Result<(), RuleViolation> {
    member_context.check_eligible(class, principal.actor)?;
    if class.has_started() {
        Err(CLASS_STARTED)
    } else if class.find_position(principal.member_id).is_some() {
        Err(ALREADY_WAITING)
    } else if settings.get_future_opening(class.lesson(), class.now).is_some() {
        Err(NOT_OPEN_YET)
    } else if class.count_free_seats(settings) > 0 {
        Err(CLASS_NOT_FULL)
    } else if !class.lesson().waitlist_open && !principal.actor.can::<BypassMemberRestrictions>() {
        Err(WAITLIST_CLOSED)
    } else if settings.max_queue.is_some_and(|max_count| max_count <= count_rows(&class.waitlist)) {
        Err(QUEUE_FULL)
    } else {
        Ok(())
    }
}

impl WaitlistPosition {
    pub(super) fn new(entry: &waitlist_entry::Model, class: &LessonState<impl LessonRow>) -> Self {
        Self {
            id: entry.id,
            class_id: entry.lesson_id,
            class: class.lesson().into(),
            status: entry.status,
            position: class.find_position(entry.member_id),
            waiting: count_rows(&class.waitlist),
            requested_at: entry.requested_at,
            accepts_for_me: entry.is_auto_accepted,
            was_corrected: class.has_correction_ahead_of(entry.member_id),
        }
    }
}
