//! Inserts a file's members and passes that are not on the roster. Existing records are not changed.

use super::{
    catalog_matching::CatalogMatcher,
    member_matching::{NewRecords, RosterMatcher},
    outcome::ImportOutcome,
};
use crate::{
    identity::members::enrol_member,
    passes::{Posting, insert_pass},
    prelude::*,
    workflows::import::{error::RowError, interpretation::roster_file::RosterFile},
};

/// The number of lines written per flush, which bounds the memory used by queued writes.
const LINES_PER_FLUSH: usize = 500;

/// Imports a file's valid rows. If `is_dry_run` is true, returns the same result without writing.
pub async fn import_roster(
    tx: &mut StudioTx,
    staff: Authorized<ImportRoster>,
    file: &RosterFile,
    is_dry_run: bool,
) -> Result<ImportOutcome> {
    if let Some(kind) = file.unmatched {
        return Err(kind.at("columns"));
    }
    if !is_dry_run {
        // The lock serializes concurrent imports, so that the second sees the first's rows.
        lock::studio(tx).await?;
    }
    let audit = staff.actor().at(tx.now());
    let mut roster = RosterMatcher::load(tx, &file.lines, staff.can::<ManageStaff>()).await?;
    let catalog = CatalogMatcher::load(tx).await?;
    let mut outcome = ImportOutcome::with_errors(file.errors.clone());

    for (index, line) in file.lines.iter().enumerate() {
        let records = match roster.match_line(tx, line) {
            Ok(records) => records,
            Err(invalid) => {
                outcome.errors.push(RowError { address: line.address.clone(), invalid });
                continue;
            }
        };
        outcome.count_line(line, &records);
        if !is_dry_run {
            insert_records(tx, records, &catalog, audit).await?;
        }
        if !is_dry_run && (index + 1) % LINES_PER_FLUSH == 0 {
            tx.discard_plans().await?;
        }
    }
    if !is_dry_run {
        audit_log::record_event(tx, Event::RosterImported, audit_log::EventSubject::default(), audit);
    }
    outcome.errors.sort_by(|one, other| one.address.cmp(&other.address));
    Ok(outcome)
}

async fn insert_records(
    tx: &mut StudioTx,
    records: NewRecords<'_>,
    catalog: &CatalogMatcher,
    audit: AuditContext,
) -> Result<()> {
    if let Some(new_member) = records.member {
        let existing = if records.is_staff { Some(lock_staff(tx, &new_member).await?) } else { None };
        enrol_member(tx, existing, new_member, audit);
    }
    if let Some(line) = records.pass {
        let mut pass = line.to_model(tx.studio_id(), records.member_id)?;
        catalog.assign_categories(&mut pass);
        insert_pass(tx, pass, Posting::new(LedgerKind::Import, line.remaining), audit);
    }
    Ok(())
}

/// Locks the row that `new_member` replaces. The matcher read it without a lock, so a change since then is a conflict.
async fn lock_staff(tx: &mut StudioTx, new_member: &person::Model) -> Result<Locked<person::Model>> {
    let person = lock::row(tx, person::Entity, new_member.id).await?;
    if person.is_member || person.phone != new_member.phone { Err(Error::TransactionConflict) } else { Ok(person) }
}
