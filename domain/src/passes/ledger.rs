use crate::prelude::*;

/// The contents of a ledger entry, without the balances.
pub(crate) struct Posting {
    pub kind: LedgerKind,
    pub change: i32,
    pub booking_id: Option<BookingId>,
    pub reverses_id: Option<LedgerId>,
    pub note_id: Option<NoteId>,
}

impl Posting {
    pub fn new(kind: LedgerKind, change: i32) -> Self {
        Self { kind, change, booking_id: None, reverses_id: None, note_id: None }
    }
}

/// Appends a ledger entry. No other function changes a pass's balance.
pub(crate) fn post_ledger_entry(
    tx: &mut StudioTx,
    pass: &mut Locked<pass::Model>,
    posting: Posting,
    audit: AuditContext,
) -> LedgerId {
    // An unlimited pass has no balance to change, but its ledger still lists every use.
    let change = if pass.total.is_some() { posting.change } else { 0 };
    let entry = tx.insert(ledger_entry::Model {
        studio_id: pass.studio_id,
        id: LedgerId::generate(),
        pass_id: pass.id,
        position: pass.entries + 1,
        kind: posting.kind,
        change,
        balance_before: pass.balance,
        balance_after: pass.balance + change,
        booking_id: posting.booking_id,
        reverses_id: posting.reverses_id,
        note_id: posting.note_id,
        actor_role: audit.actor.role(),
        actor_id: audit.actor.id(),
        at: audit.at,
    });
    tx.update(pass, |pass| {
        (pass.balance, pass.entries) = (entry.balance_after, entry.position);
        pass.posted_at = pass.posted_at.max(Some(entry.at));
    });
    entry.id
}
