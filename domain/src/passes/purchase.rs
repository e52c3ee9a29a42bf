//! A pass with its adjustments. `pass.ends_on` and `pass.holds` are caches that only [`LockedPurchase::append`] writes.

use std::{borrow::Borrow, collections::HashMap};

use pass_adjustment::{Column, Entity, PurchaseTerms};

use super::{
    ledger::{Posting, post_ledger_entry},
    validity::{Adjustment, calculate_last_day, collect_holds, count_days},
};
use crate::prelude::*;

/// A read holds a plain `pass`, and a write a locked one.
pub(crate) struct Purchase<P = pass::Model> {
    pub pass: P,
    /// In the order of `position`.
    pub adjustments: Vec<Adjustment>,
}

pub(crate) type LockedPurchase = Purchase<Locked<pass::Model>>;

impl<P: Borrow<pass::Model>> Purchase<P> {
    pub async fn load(tx: &mut StudioTx, pass: P) -> Result<Self> {
        let adjustments = Entity::find().filter(Column::PurchaseId.eq(pass.borrow().purchase_id));
        Ok(Self { adjustments: tx.fetch_all(adjustments.order_by_asc(Column::Position)).await?, pass })
    }

    /// No two of `passes` may share a `purchase_id`.
    pub async fn load_all(tx: &mut StudioTx, passes: Vec<P>) -> Result<Vec<Self>> {
        let purchase_ids = passes.iter().map(|pass| pass.borrow().purchase_id).collect();
        let mut by_purchase = HashMap::<_, Vec<_>>::new();
        for row in
            tx.fetch_by_ids(Entity::find().order_by_asc(Column::Position), Column::PurchaseId, purchase_ids).await?
        {
            by_purchase.entry(row.purchase_id).or_default().push(row);
        }
        let attach_adjustments =
            |pass: P| Self { adjustments: by_purchase.remove(&pass.borrow().purchase_id).unwrap_or_default(), pass };
        Ok(passes.into_iter().map(attach_adjustments).collect())
    }

    /// Returns the plain row, whether or not `P` is locked. An update takes the field.
    pub fn pass(&self) -> &pass::Model {
        self.pass.borrow()
    }

    /// Builds the next adjustment, without storing or applying it.
    pub fn draft_adjustment(&self, kind: AdjustmentKind, audit: AuditContext) -> Adjustment {
        Adjustment {
            studio_id: self.pass().studio_id,
            id: AdjustmentId::generate(),
            purchase_id: self.pass().purchase_id,
            position: self.adjustments.last().map_or(1, |last| last.position + 1),
            kind,
            days: 0,
            uses: 0,
            starts_on: None,
            ends_on: None,
            target_id: None,
            ledger_id: None,
            previous_ends_on: self.pass().ends_on,
            previous_terms: None,
            batch_id: None,
            at: audit.at,
        }
    }

    pub fn draft_hold(&self, dates: DateRange, audit: AuditContext) -> Adjustment {
        Adjustment { days: count_days(dates), ..self.draft_adjustment(AdjustmentKind::Hold, audit) }.with_dates(dates)
    }

    /// Returns the pass as it would be after `adjustment`.
    pub fn project(&self, adjustment: &Adjustment) -> pass::Model {
        let adjustments = [self.adjustments.as_slice(), std::slice::from_ref(adjustment)].concat();
        pass::Model {
            ends_on: calculate_last_day(self.pass().starts_on, self.pass().days, &adjustments),
            holds: collect_holds(&adjustments),
            ..self.pass().clone()
        }
    }

    /// Returns the net number of uses added by bonuses and count corrections.
    pub fn count_granted_uses(&self) -> i32 {
        self.adjustments.iter().map(|adjustment| adjustment.uses).sum()
    }

    /// Returns the number of purchased uses that count corrections removed. A later bonus does not offset them.
    pub fn count_removed_uses(&self) -> i32 {
        let later_bonus_uses: i32 = self
            .adjustments
            .iter()
            .skip_while(|adjustment| adjustment.kind != AdjustmentKind::CountCorrection || adjustment.uses >= 0)
            .filter(|adjustment| matches!(adjustment.kind, AdjustmentKind::Bonus | AdjustmentKind::Reversal))
            .map(|adjustment| adjustment.uses)
            .sum();
        (later_bonus_uses.max(0) - self.count_granted_uses()).max(0)
    }

    pub fn get_terms(&self) -> PurchaseTerms {
        let pass::Model { price, total, is_total_known, starts_on, days, .. } = *self.pass();
        let coverage = Some(self.pass().get_coverage());
        PurchaseTerms { price, total: total.filter(|_| is_total_known), starts_on, days, coverage }
    }
}

impl LockedPurchase {
    /// Stores `adjustment` and recomputes the pass's dates.
    pub fn append(&mut self, tx: &mut StudioTx, adjustment: Adjustment) {
        let projected = self.project(&adjustment);
        tx.update(&mut self.pass, |pass| *pass = projected);
        self.adjustments.push(tx.insert(adjustment).into_inner());
    }

    /// Stores `adjustment` with a ledger entry, which shows the reason to the member.
    pub fn append_with_entry(
        &mut self,
        tx: &mut StudioTx,
        adjustment: Adjustment,
        entry: AdjustmentEntry,
        audit: AuditContext,
    ) {
        let ledger_id = Some(entry.post(tx, &mut self.pass, audit));
        self.append(tx, Adjustment { ledger_id, ..adjustment });
    }
}

/// The ledger entry of a change that no booking causes.
pub(crate) struct AdjustmentEntry {
    pub kind: LedgerKind,
    pub change: i32,
    pub reason: Option<String>,
}

impl AdjustmentEntry {
    /// Creates an entry that does not change the balance.
    pub fn new(kind: LedgerKind, reason: Option<String>) -> Self {
        Self { kind, change: 0, reason }
    }

    pub fn post(self, tx: &mut StudioTx, pass: &mut Locked<pass::Model>, audit: AuditContext) -> LedgerId {
        let note_id = audit_log::record_event_with_note(tx, Event::PassChanged, &*pass, self.reason, audit);
        post_ledger_entry(tx, pass, Posting { note_id, ..Posting::new(self.kind, self.change) }, audit)
    }
}

/// Returns the original version of each of `passes` whose terms were corrected or whose `starts_on` was shifted.
pub(crate) async fn load_original_pass_versions(
    tx: &mut StudioTx,
    passes: Vec<pass::Model>,
) -> Result<Vec<pass::Model>> {
    let rewind = |Purchase { pass: mut earlier, adjustments }: Purchase| {
        let mut has_changed = false;
        for adjustment in adjustments.iter().rev() {
            match &adjustment.previous_terms {
                Some(terms) => {
                    (earlier.starts_on, earlier.days) = (terms.starts_on, terms.days);
                    earlier.total = terms.total.or(earlier.total);
                }
                None if adjustment.kind == AdjustmentKind::RenewalMove => {
                    earlier.starts_on -= TimeDelta::days(adjustment.days.into());
                }
                None => continue,
            }
            (earlier.ends_on, has_changed) = (adjustment.previous_ends_on, true);
        }
        has_changed.then_some(earlier)
    };
    Ok(Purchase::load_all(tx, passes).await?.into_iter().filter_map(rewind).collect())
}
