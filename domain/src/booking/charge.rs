//! A booking has one current charge: a deduction, a debt, or none.

use std::{collections::BTreeSet, slice};

use binjari_entity::booking::Model as Booking;

use crate::{
    passes::{Posting, extend_for_returned_use, forward_returned_uses, post_ledger_entry, return_use},
    prelude::*,
};

/// The owner's override of a missing pass or a pass limit. The reason is visible to the member.
#[derive(Clone, Debug, Default, Deserialize, Object)]
pub struct Exception {
    /// Required if no usable pass pays.
    pub reason: Option<String>,
    /// The pass to deduct the use from, which may be expired. Defaults to the usable pass that expires
    /// first; if there is none, the use is owed.
    pub pass_id: Option<PassId>,
}

pub(crate) struct Deduction {
    /// Without a pass, the use is owed.
    pub pass_id: Option<PassId>,
    pub kind: LedgerKind,
    pub note_id: Option<NoteId>,
}

/// The ledger entry that returns a deducted use.
#[derive(Clone, Copy)]
pub(crate) struct Reversal {
    pub kind: LedgerKind,
    pub note_id: Option<NoteId>,
}

impl Reversal {
    pub fn new(kind: LedgerKind) -> Self {
        Self { kind, note_id: None }
    }
}

pub(crate) fn charge_booking(
    tx: &mut StudioTx,
    passes: &mut [Locked<pass::Model>],
    booking: &mut Locked<Booking>,
    deduction: Deduction,
    audit: AuditContext,
) {
    let deduction_id = passes.iter_mut().find(|pass| Some(pass.id) == deduction.pass_id).map(|pass| {
        let posting =
            Posting { booking_id: Some(booking.id), note_id: deduction.note_id, ..Posting::new(deduction.kind, -1) };
        post_ledger_entry(tx, pass, posting, audit)
    });
    tx.update(booking, |booking| {
        booking.charge = if deduction_id.is_some() { Charge::Deducted } else { Charge::Owed };
        (booking.pass_id, booking.deduction_id) = (deduction.pass_id, deduction_id);
    });
}

/// Clears the charge, and credits a deducted use to the pass that paid. Returns the id of the credited pass.
pub(crate) fn reverse_charge(
    tx: &mut StudioTx,
    passes: &mut [Locked<pass::Model>],
    booking: &mut Locked<Booking>,
    Reversal { kind, note_id }: Reversal,
    audit: AuditContext,
) -> Option<PassId> {
    let credited_pass_id = passes.iter_mut().find(|pass| Some(pass.id) == booking.pass_id).map(|pass| {
        let posting =
            Posting { booking_id: Some(booking.id), reverses_id: booking.deduction_id, note_id, kind, change: 1 };
        return_use(tx, pass, posting, booking.starts_at, audit)
    });
    tx.update(booking, |booking| {
        (booking.charge, booking.pass_id, booking.deduction_id) = (Charge::None, None, None);
        // A booking without a charge needs no ruling.
        (booking.ruling, booking.ruling_note_id) = (None, None);
    });
    credited_pass_id
}

/// [`reverse_charge`] for a waiver or a correction. The use is credited to a usable pass, even if the pass that paid
/// has since expired, been refunded or been merged.
pub(crate) async fn reverse_charge_and_extend(
    tx: &mut StudioTx,
    member: &Locked<impl MemberRow>,
    passes: &mut [Locked<pass::Model>],
    booking: &mut Locked<Booking>,
    reversal: Reversal,
    audit: AuditContext,
) -> Result<()> {
    let charged_booking = Booking::clone(booking);
    let Some(pass_id) = reverse_charge(tx, passes, booking, reversal, audit) else { return Ok(()) };
    extend_for_returned_use(tx, slice::from_ref(member), pass_id, charged_booking.starts_at, audit).await?;
    forward_returned_uses(tx, &[charged_booking], &mut BTreeSet::new(), audit).await
}
