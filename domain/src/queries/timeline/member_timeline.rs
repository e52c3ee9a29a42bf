use uuid::Uuid;

use crate::{
    identity::members::{NameLookup, load_member},
    kernel::{List, NoteLookup, PageRequest, RowPage, group_by_lesson},
    prelude::*,
    schedule::{ClassBrief, LessonLookup},
};

/// One of `event`, `ledger` and `text` is set.
#[derive(Clone, Debug, Serialize, Object)]
#[oai(rename = "Moment")]
pub struct TimelineEntry {
    pub id: Uuid,
    pub at: Instant,
    pub event: Option<Event>,
    pub ledger: Option<LedgerKind>,
    pub text: Option<TextKind>,
    pub text_status: Option<TextStatus>,
    pub class: Option<ClassBrief>,
    pub pass_name: Option<String>,
    pub change: Option<i32>,
    pub balance_after: Option<i32>,
    pub cancel_reason: Option<CancelReason>,
    pub note: Option<String>,
    /// For an offer: when the member joined the waitlist. `ahead` lists everyone who joined earlier.
    pub joined_at: Option<Instant>,
    pub ahead: Vec<Predecessor>,
    pub actor: Role,
    pub actor_name: Option<String>,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct Predecessor {
    pub name: String,
    /// The entry's status at the time of the offer. `waiting` means that this member had been offered another seat.
    pub status: EntryStatus,
}

#[derive(FromRow)]
struct TimelineRow {
    id: Uuid,
    at: Instant,
    event: Option<Event>,
    ledger_kind: Option<LedgerKind>,
    text_kind: Option<TextKind>,
    text_status: Option<TextStatus>,
    lesson_id: Option<ClassId>,
    note_id: Option<NoteId>,
    actor_role: Role,
    actor_id: Option<PersonId>,
    pass_name: Option<String>,
    change: Option<i32>,
    balance_after: Option<i32>,
    cancel_reason: Option<CancelReason>,
    requested_at: Option<Instant>,
    sequence: Option<i32>,
}

/// Returns the timeline of member `id`, newest first.
pub async fn get_member_timeline(
    tx: &mut StudioTx,
    _: Authorized<ViewMembers>,
    id: PersonId,
    page_request: PageRequest,
) -> Result<List<TimelineEntry>> {
    load_member(tx, id).await?;
    let limit = page_request.validate_limit()?;
    let values = [
        tx.studio_id().into(),
        id.into(),
        page_request.after_id().unwrap_or(Uuid::max()).into(),
        i64::from(limit + 1).into(),
    ];
    let rows = tx.query(sql!(include_str!("timeline.sql")).bind(values)).await?;
    let RowPage { rows, next } = RowPage::from_rows(limit, rows, |last: &TimelineRow| Some(last.id));

    let offer_lesson_ids = rows.iter().filter_map(|row| row.requested_at.and(row.lesson_id)).collect();
    let sorted_entries = waitlist_entry::Entity::find()
        .order_by_asc(waitlist_entry::Column::RequestedAt)
        .order_by_asc(waitlist_entry::Column::Sequence);
    let entries = tx.fetch_by_ids(sorted_entries, waitlist_entry::Column::LessonId, offer_lesson_ids).await?;
    let people = entries.iter().map(|entry| entry.member_id).chain(rows.iter().filter_map(|row| row.actor_id));
    let names = NameLookup::load(tx, people.collect()).await?;
    let waitlists = group_by_lesson(entries, |entry| entry.lesson_id);
    let lessons = LessonLookup::load(tx, rows.iter().filter_map(|row| row.lesson_id).collect()).await?;
    let notes = NoteLookup::load(tx, rows.iter().filter_map(|row| row.note_id).collect()).await?;

    let to_entry = |row: TimelineRow| TimelineEntry {
        ahead: row
            .lesson_id
            .and_then(|id| waitlists.get(&id))
            .map_or_else(Vec::new, |waitlist| row.list_predecessors(waitlist, &names)),
        id: row.id,
        at: row.at,
        event: row.event,
        ledger: row.ledger_kind,
        text: row.text_kind,
        text_status: row.text_status,
        class: row.lesson_id.map(|id| lessons.get_brief(id)),
        pass_name: row.pass_name,
        change: row.change,
        balance_after: row.balance_after,
        cancel_reason: row.cancel_reason,
        note: notes.get(row.note_id),
        joined_at: row.requested_at,
        actor: row.actor_role,
        actor_name: row.actor_id.filter(|_| row.actor_role.is_staff()).map(|id| names.get(id)),
    };
    Ok(List { items: rows.into_iter().map(to_entry).collect(), next })
}

impl TimelineRow {
    fn list_predecessors(&self, waitlist: &[waitlist_entry::Model], names: &NameLookup) -> Vec<Predecessor> {
        let member_position = self.requested_at.zip(self.sequence);
        let earlier = waitlist.iter().filter(|entry| Some((entry.requested_at, entry.sequence)) < member_position);
        let predecessor = |entry: &waitlist_entry::Model| Predecessor {
            name: names.get(entry.member_id),
            status: if entry.ended_at.is_some_and(|ended_at| ended_at <= self.at) {
                entry.status
            } else {
                EntryStatus::Waiting
            },
        };
        earlier.filter(|entry| entry.corrected_at.is_none_or(|at| at < self.at)).map(predecessor).collect()
    }
}
