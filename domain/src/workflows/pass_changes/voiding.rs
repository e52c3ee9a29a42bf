//! Voiding an unused pass, which closes it and annuls its sale.

use super::context::{PassChange, load_charged_bookings, load_upcoming_bookings, lock_pass};
use crate::{
    passes::{
        close_pass,
        violations::{HAS_BOOKINGS_INSIDE, PASS_IN_USE},
    },
    prelude::*,
};

#[derive(Clone, Debug, Deserialize, Object)]
pub struct Voiding {
    /// Recorded in the ledger, and visible to the member.
    pub reason: String,
    /// Required if the pass pays for upcoming bookings. They are cancelled without charge.
    #[serde(default)]
    #[oai(default)]
    pub cancel_bookings: bool,
}

pub async fn void_pass(
    tx: &mut StudioTx,
    staff: Authorized<RefundPass>,
    id: PassId,
    request: &Voiding,
) -> Result<PassChange> {
    let reason = validation::parse_reason(&request.reason)?;
    let (mut locked, audit) = (lock_pass(tx, id).await?, staff.actor().at(tx.now()));
    if is_used(tx, &locked.purchase.pass, locked.upcoming_bookings.len()).await? {
        return Err(PASS_IN_USE.into());
    }
    if !locked.upcoming_bookings.is_empty() && !request.cancel_bookings {
        return Err(HAS_BOOKINGS_INSIDE.into());
    }

    locked.cancel_upcoming_bookings(tx, Some(&reason), audit).await?;
    close_pass(tx, &mut locked.purchase.pass, LedgerKind::Void, Some(reason), audit);
    tx.update(&mut locked.purchase.pass, |pass| pass.is_voided = true);
    Ok(locked.into_change(tx))
}

/// Returns false if [`void_pass`] would fail because the pass is closed or has been used.
pub async fn is_pass_voidable(tx: &mut StudioTx, _: Authorized<RefundPass>, id: PassId) -> Result<bool> {
    let pass = tx.get(pass::Entity, id).await?;
    let upcoming_count = load_upcoming_bookings(tx, &pass).await?.len();
    Ok(pass.closed_on.is_none() && !is_used(tx, &pass, upcoming_count).await?)
}

/// Returns true if `pass` is charged for more than its `upcoming_count` upcoming bookings.
async fn is_used(tx: &mut StudioTx, pass: &pass::Model, upcoming_count: usize) -> Result<bool> {
    let charged = load_charged_bookings(tx, pass).await?;
    Ok(charged.iter().filter(|booking| booking.pass_id.is_some()).count() > upcoming_count)
}
