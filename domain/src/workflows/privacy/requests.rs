//! What members do about their own data, and the retention of their notes.

use serde_json::Value;

use crate::{identity::members::MemberView, kernel::List, prelude::*};

#[derive(Clone, Debug, Serialize, Object)]
pub struct Privacy {
    pub has_read_notice: bool,
    pub erasure_asked_at: Option<Instant>,
}

#[derive(Clone, Debug, Deserialize, Object)]
pub struct ErasureRequest {
    /// False withdraws the request.
    pub is_wanted: bool,
}

pub async fn get_privacy_status(tx: &mut StudioTx, member: Member) -> Result<Privacy> {
    let person = tx.get(person::Entity, member.id()).await?;
    Ok(Privacy { has_read_notice: person.has_read_privacy, erasure_asked_at: person.erasure_asked_at })
}

pub async fn acknowledge_privacy_notice(tx: &mut StudioTx, member: Member) -> Result<Privacy> {
    let mut person = lock::member(tx, member.id()).await?;
    tx.update(&mut person, |person| person.has_read_privacy = true);
    get_privacy_status(tx, member).await
}

/// Exports all of the member's data except the owner's private memo, and records the export in the audit log.
pub async fn export_personal_data(tx: &mut StudioTx, member: Member) -> Result<Value> {
    #[derive(FromRow)]
    struct Row {
        data: Value,
    }
    audit_log::record_event(tx, Event::Exported, member.id(), member.as_self().actor.at(tx.now()));
    let values = [tx.studio_id().into(), member.id().into(), (!member.is_staff_issued()).into()];
    let rows: Vec<Row> = tx.query(sql!(include_str!("own_data.sql")).bind(values)).await?;
    Ok(rows.into_single("personal data")?.data)
}

/// Creates or withdraws an erasure request, which is listed among the owner's pending decisions.
pub async fn set_erasure_request(tx: &mut StudioTx, member: Member, request: &ErasureRequest) -> Result<Privacy> {
    let (mut person, audit) = (lock::member(tx, member.id()).await?, member.as_self().actor.at(tx.now()));
    if request.is_wanted != person.erasure_asked_at.is_some() {
        tx.update(&mut person, |person| person.erasure_asked_at = request.is_wanted.then_some(audit.at));
        let event = if request.is_wanted { Event::ErasureAsked } else { Event::ErasureWithdrawn };
        audit_log::record_event(tx, event, person.id, audit);
    }
    get_privacy_status(tx, member).await
}

/// Returns the members who have requested erasure, oldest request first.
pub async fn list_erasure_requests(tx: &mut StudioTx, _: Authorized<EraseMembers>) -> Result<List<MemberView>> {
    let requesters = person::Entity::find().filter(person::Column::ErasureAskedAt.is_not_null());
    let people = tx.fetch_all(requesters.order_by_asc(person::Column::ErasureAskedAt)).await?;
    Ok(List { items: people.into_iter().map(MemberView::from).collect(), next: None })
}

pub(crate) async fn erase_expired_notes(tx: &mut StudioTx) -> Result<()> {
    let Some(days) = tx.settings().keep_notes_days else { return Ok(()) };
    let query = sql!(
        "with old as (select id, note_id from booking where studio_id = $1
            and note_id is not null and cancel_reason is not null and ended_at < $2),
          unlinked as (update booking set note_id = null where studio_id = $1 and id in (select id from old))
        update note set body = '' where studio_id = $1 and id in (select note_id from old)"
    );
    tx.execute(query.bind([tx.studio_id().into(), (tx.now() - TimeDelta::days(days.into())).into()])).await
}
