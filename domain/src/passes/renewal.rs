//! Shifts a renewal that has not started when the preceding pass's `ends_on` changes.

use std::collections::VecDeque;

use pass::{Column, Entity};

use super::{
    purchase::{LockedPurchase, Purchase},
    selection::has_overlapping_coverage,
    validity::{Adjustment, subtract_dates},
    view::PassView,
};
use crate::prelude::*;

/// Open passes that start after today, sorted by `starts_on`.
pub(crate) struct PendingRenewals(Vec<LockedPurchase>);

impl PendingRenewals {
    pub async fn load(tx: &mut StudioTx, members: &[Locked<impl MemberRow>]) -> Result<Self> {
        let member_ids = members.iter().map(|member| member.get_member_id()).collect();
        let pending = Entity::find().filter(Column::StartsOn.gt(tx.today())).filter(Column::ClosedOn.is_null());
        let pending = pending.order_by_asc(Column::StartsOn).order_by_asc(Column::Id);
        let passes = tx.fetch_by_ids(pending, Column::MemberId, member_ids).await?;
        Purchase::load_all(tx, Locked::cover_all(members, passes)?).await.map(Self)
    }

    /// Moves the renewals that followed `original`, whose last day an adjustment of `kind` changed to `new_ends_on`,
    /// and those that followed them. Returns the moved passes.
    pub fn move_following(
        &mut self,
        tx: &mut StudioTx,
        original: &pass::Model,
        new_ends_on: NaiveDate,
        kind: AdjustmentKind,
        audit: AuditContext,
    ) -> Vec<PassView> {
        let (today, mut moved) = (tx.calendar().to_local_date(audit.at), Vec::new());
        let mut changes = VecDeque::from([(original.clone(), new_ends_on)]);
        while let Some((previous, new_ends_on)) = changes.pop_front() {
            let calculate_start = |renewal: &pass::Model| match subtract_dates(new_ends_on, previous.ends_on) {
                ..0 => renewal.starts_on.min(today.max(new_ends_on + TimeDelta::days(1))),
                // A counted pass may be used up before its added days, and the member then needs the renewal.
                days if kind == AdjustmentKind::Hold || previous.total.is_none() => {
                    renewal.starts_on + TimeDelta::days(days.into())
                }
                _ => renewal.starts_on,
            };
            let must_move = |Purchase { pass, .. }: &mut LockedPurchase| {
                pass.id != original.id && is_following(pass, &previous) && calculate_start(pass) != pass.starts_on
            };
            for mut renewal in self.0.extract_if(.., must_move) {
                let (unmoved, starts_on) = (pass::Model::clone(&renewal.pass), calculate_start(&renewal.pass));
                let days = subtract_dates(starts_on, unmoved.starts_on);
                let adjustment = Adjustment { days, ..renewal.draft_adjustment(AdjustmentKind::RenewalMove, audit) };
                tx.update(&mut renewal.pass, |pass| pass.starts_on = starts_on);
                renewal.append(tx, adjustment);
                audit_log::record_event(tx, Event::PassChanged, &renewal.pass, audit);
                moved.push(PassView::from_model_on(today, &renewal.pass));
                changes.push_back((unmoved, renewal.pass.ends_on));
            }
        }
        moved
    }
}

/// Passes store no link to their renewal, since one issued from the catalog or by dates is a renewal too.
fn is_following(renewal: &pass::Model, previous: &pass::Model) -> bool {
    let earliest = previous.starts_on + TimeDelta::days(previous.days.into());
    renewal.member_id == previous.member_id
        && has_overlapping_coverage(renewal, previous)
        && (earliest..=previous.ends_on + TimeDelta::days(1)).contains(&renewal.starts_on)
}
