//! Writing an [`EditPlan`] to its lessons and its rule.

use super::{
    displaced::restore_occurrences,
    exclusions::mark_excluded,
    generation::claim_planned_times,
    locked_change::LockedChange,
    overlap::{check_planned_overlap, claim_times},
    plan::{EditPlan, get_new_date, list_changed_fields},
};
use crate::{
    booking::timetable::{AffectedMember, ClassCancellation, cancel_class, update_lesson},
    prelude::*,
    schedule::{Exclusions, Pattern, Rule},
};

pub(super) struct PlanWriter<'a> {
    pub staff: Authorized<ManageSchedule>,
    pub plan: &'a EditPlan,
    /// One list for each change of `plan`.
    pub affected_members: &'a [Vec<AffectedMember>],
    /// Every member who has a booking in a lesson of `plan`.
    pub locked_members: &'a [Locked<person::Model>],
    pub exclusions: &'a Exclusions,
}

impl PlanWriter<'_> {
    /// `changes` are those of `plan`, in the same order. Fails if a lesson's new time is occupied.
    pub async fn write_plan(
        &self,
        tx: &mut StudioTx,
        rule: &mut Option<Locked<Rule>>,
        changes: Vec<LockedChange>,
    ) -> Result<()> {
        let mut written = Vec::new();
        for (index, change) in changes.into_iter().enumerate() {
            written.push(match &self.plan.rule {
                Some(edited_rule) => self.write_occurrence(tx, edited_rule, index, change).await?,
                None => self.write_lesson(tx, change, tx.now()).await?,
            });
        }
        if let Some((rule, edited_rule)) = rule.as_mut().zip(self.plan.rule.as_ref()) {
            self.write_rule(tx, rule, edited_rule).await?;
        }

        // Checked after the writes, so that no occurrence is compared with the old time of another.
        let calendar = tx.calendar();
        let relocated = self.plan.changes.iter().zip(&written).filter(|(change, lesson)| {
            lesson.cancelled_at.is_none()
                && list_changed_fields(calendar, change).iter().any(|field| field.affects_occupancy())
        });
        let relocated: Vec<_> = relocated.map(|(_, lesson)| lesson::Model::clone(lesson)).collect();
        claim_times(tx, rule.as_deref(), &relocated).await?;
        if self.plan.rule.is_some() {
            restore_occurrences(tx, rule.as_slice(), written).await?;
        }
        Ok(())
    }

    /// Writes the change at `index` of a series edit, and applies the exclusion of the occurrence's new date.
    async fn write_occurrence(
        &self,
        tx: &mut StudioTx,
        rule: &Rule,
        index: usize,
        change: LockedChange,
    ) -> Result<Locked<lesson::Model>> {
        let (id, now, is_empty) = (change.lesson.id, tx.now(), self.affected_members[index].is_empty());
        // `update_lesson` rejects a move from or into the past.
        let is_upcoming = now < change.lesson.starts_at.min(change.after.starts_at);
        let new_date = get_new_date(tx.calendar(), &self.plan.changes[index]).filter(|_| is_upcoming);

        if let Some(closure) = new_date.and_then(|day| self.exclusions.closed.find(day)).filter(|_| !is_empty) {
            // Cancel it at its old time, which is the time that its members were told.
            let reason = tx.get(note::Entity, closure.note_id).await?.body;
            cancel_class(tx, self.staff, id, &ClassCancellation { reason }).await?;
            // `change.lesson` is now stale.
            return lock::lesson(tx, id).await;
        }
        let mut lesson = self.write_lesson(tx, change, now).await?;
        if let Some(exclusion) = new_date.and_then(|day| self.exclusions.get(rule, day)).filter(|_| is_empty) {
            tx.update(&mut lesson, |lesson| mark_excluded(lesson, Some(exclusion), now));
        }
        Ok(lesson)
    }

    async fn write_lesson(
        &self,
        tx: &mut StudioTx,
        change: LockedChange,
        now: Instant,
    ) -> Result<Locked<lesson::Model>> {
        let audit = self.staff.actor().at(now);
        Ok(update_lesson(tx, change.lesson, change.after, self.locked_members, audit).await?.lesson)
    }

    async fn write_rule(&self, tx: &mut StudioTx, rule: &mut Locked<Rule>, edited_rule: &Rule) -> Result<()> {
        let changed_fields = Pattern::from_rule(rule).diff(&Pattern::from_rule(edited_rule));
        tx.update(rule, |rule| rule.clone_from(edited_rule));
        let audit = self.staff.actor().at(tx.now());
        audit_log::record_event(tx, Event::TemplateChanged, audit_log::EventSubject::default(), audit);
        if changed_fields.iter().any(|field| field.affects_occupancy()) {
            claim_planned_times(tx, rule).await?;
            check_planned_overlap(tx, rule).await?;
        }
        Ok(())
    }
}
