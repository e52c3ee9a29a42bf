//! Removes a person's identifying data. Bookings and ledger entries are kept, so totals do not change.

use super::uploads::clear_matching_uploads;
use crate::{
    booking::MemberStatsLookup,
    identity::{members::MemberView, staff_protection::ensure_not_staff},
    kernel::violations::MEMBER_INACTIVE,
    passes::{PassState, PassView, load_member_passes},
    prelude::*,
    recurrence::standing::end_member_standing_bookings,
    workflows::{member_edit::has_upcoming_reservations, merge::load_merged_ids, violations::HAS_UPCOMING_PLACES},
};

/// Replaces an erased name, in any language.
const ERASED_NAME: &str = "—";

#[derive(Clone, Debug, Serialize, Object)]
pub struct Erasure {
    #[serde(flatten)]
    #[oai(flatten)]
    pub member: MemberView,
    /// False for current or former staff who are not on the roster.
    pub is_member: bool,
    #[serde(flatten)]
    #[oai(flatten)]
    pub open_balances: OpenBalances,
}

/// What is still owed in either direction. Erasure settles none of it.
#[derive(Clone, Debug, Serialize, Object)]
pub struct OpenBalances {
    /// The passes that are active, on hold or not started.
    pub live_passes: Vec<PassView>,
    pub uses_owed: i64,
}

/// Returns the member or former staff member `id` as stored now, with what an erasure would leave open.
pub async fn preview_erasure(tx: &mut StudioTx, _: Authorized<EraseMembers>, id: PersonId) -> Result<Erasure> {
    let person = tx.get(person::Entity, id).await?;
    let (passes, today) = (load_member_passes(tx, vec![id]).await?, tx.today());
    let mut live_passes: Vec<_> = passes.iter().map(|pass| PassView::from_model_on(today, pass)).collect();
    live_passes.retain(|pass| matches!(pass.state, PassState::Active | PassState::OnHold | PassState::NotStarted));
    let uses_owed = MemberStatsLookup::load(tx, vec![id]).await?.get(id).uses_owed;
    Ok(Erasure {
        is_member: person.is_member,
        member: person.into(),
        open_balances: OpenBalances { live_passes, uses_owed },
    })
}

/// Erases the member or former staff member `id`, and each record that was merged into it. It decodes the studio's pending
/// roster files, so the caller holds an import permit.
pub async fn erase_person(tx: &mut StudioTx, staff: Authorized<EraseMembers>, id: PersonId) -> Result<Erasure> {
    let records = lock_with_merged_records(tx, id).await?;
    let person = records.iter().find(|record| record.id == id).ok_or(Error::NotFound)?;
    let audit = staff.actor().at(tx.now());
    if person.is_erased_or_merged() {
        return Err(MEMBER_INACTIVE.into());
    }
    ensure_not_staff(person)?;
    if person.is_member && has_upcoming_reservations(tx, staff.on_behalf_of(id)).await? {
        return Err(HAS_UPCOMING_PLACES.into());
    }

    end_member_standing_bookings(tx, id, audit).await?;
    clear_matching_uploads(tx, &records).await?;
    for record in records {
        erase_record(tx, record).await?;
    }
    audit_log::record_event(tx, Event::Erased, id, audit);
    preview_erasure(tx, staff, id).await
}

/// Locks the person `id` and the records merged into it in one statement, so that the order is by id, as in a merge.
async fn lock_with_merged_records(tx: &mut StudioTx, id: PersonId) -> Result<Vec<Locked<person::Model>>> {
    let mut ids = load_merged_ids(tx, id).await?;
    let merged_count = ids.len();
    ids.push(id);
    let records = lock::members(tx, ids).await?;
    // A merge that committed before the lock has added a record that is not locked.
    if load_merged_ids(tx, id).await?.len() != merged_count {
        return Err(Error::TransactionConflict);
    }
    Ok(records)
}

async fn erase_record(tx: &mut StudioTx, mut person: Locked<person::Model>) -> Result<()> {
    let (name_json, replacement_json) = (serde_json::to_string(&person.name)?, serde_json::to_string(ERASED_NAME)?);
    let values = [tx.studio_id().into(), person.id.into(), name_json.into(), replacement_json.into()];
    tx.execute(sql!(include_str!("erase.sql")).bind(values)).await?;
    tx.update(&mut person, |person| {
        (person.name, person.initials) = (ERASED_NAME.into(), String::new());
        (person.phone, person.memo, person.imported_as, person.erasure_asked_at) = (None, None, None, None);
        (person.is_active, person.is_guest, person.is_erased) = (false, false, true);
        person.instructor_id = None;
    });
    Ok(())
}
