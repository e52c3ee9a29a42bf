//! The steps that every write to a rental shares.

use rental::Entity;

use super::{
    period::RentalPeriod,
    renewal::merge_renewals,
    stock::release_stock,
    view::{RentalView, load_rental_view},
    violations::WRONG_RENTAL_STATE,
};
use crate::{
    kernel::outbox::{self, SendTiming},
    prelude::*,
};

/// A rental and its type, both locked.
pub(super) struct RentalContext {
    /// Its lock is exclusive, except in a member's request, where it is shared.
    pub rental_type: rental_type::Model,
    pub rental: Locked<rental::Model>,
    pub audit: AuditContext,
}

impl RentalContext {
    /// Locks the type and the rental. If `lapses_at` has passed, lapses the rental without waiting for its job.
    pub async fn lock(tx: &mut StudioTx, id: RentalId, actor: Actor) -> Result<Self> {
        let type_id = tx.get(Entity, id).await?.type_id;
        let rental_type = lock::row(tx, rental_type::Entity, type_id).await?.into_inner();
        let rental = lock::row(tx, Entity, id).await?;
        let mut context = Self { rental_type, rental, audit: actor.at(tx.now()) };
        if let Some(lapses_at) = context.rental.lapses_at.filter(|lapses_at| *lapses_at <= context.audit.at) {
            context.ensure_status(RentalStatus::Pending)?;
            context.write_status(tx, RentalStatus::Lapsed, Event::RentalLapsed, Actor::System.at(lapses_at));
            context.release_days_from(tx, context.rental.starts_on).await?;
            context.notify_member(tx, TextKind::RentalEnded);
        }
        Ok(context)
    }

    /// Like [`Self::lock`], but returns `NotFound` unless `caller` is the rental's member or has [`ManageRentals`].
    pub async fn lock_for_caller(tx: &mut StudioTx, caller: &Caller, id: RentalId) -> Result<Self> {
        let context = Self::lock(tx, id, caller.actor()).await?;
        let is_authorized = caller.is_member_with_id(context.rental.member_id) || caller.can::<ManageRentals>();
        if is_authorized { Ok(context) } else { Err(Error::NotFound) }
    }

    /// Returns the local date on which the rental was locked.
    pub fn get_today(&self, tx: &StudioTx) -> NaiveDate {
        tx.calendar().to_local_date(self.audit.at)
    }

    pub fn ensure_status(&self, expected: RentalStatus) -> Result<(), RuleViolation> {
        if self.rental.status == expected { Ok(()) } else { Err(WRONG_RENTAL_STATE) }
    }

    pub fn set_status(&mut self, tx: &mut StudioTx, status: RentalStatus, event: Event) {
        self.write_status(tx, status, event, self.audit);
    }

    pub fn record_event(&self, tx: &mut StudioTx, event: Event) {
        audit_log::record_event(tx, event, &*self.rental, self.audit);
    }

    pub fn notify_member(&self, tx: &mut StudioTx, kind: TextKind) {
        outbox::enqueue_notice_sms(tx, kind, self.rental.member_id, self.rental.id, SendTiming::AfterNightPause);
    }

    /// Releases the rental's days from `day` on.
    pub async fn release_days_from(&mut self, tx: &mut StudioTx, day: NaiveDate) -> Result<()> {
        let from = day.clamp(self.rental.starts_on, self.rental.returns_on);
        tx.update(&mut self.rental, |rental| rental.reserved_until = from);
        release_stock(tx, &self.rental_type, RentalPeriod { from, to: self.rental.returns_on }).await
    }

    /// Merges renewals and returns the view. Call it after any write that can make a member's rentals adjacent.
    pub async fn merge_into_view(mut self, tx: &mut StudioTx) -> Result<RentalView> {
        if self.rental.status != RentalStatus::Pending {
            self.rental = merge_renewals(tx, self.rental, self.audit).await?;
        }
        self.into_view(tx).await
    }

    pub async fn into_view(self, tx: &mut StudioTx) -> Result<RentalView> {
        load_rental_view(tx, self.rental.into_inner()).await
    }

    fn write_status(&mut self, tx: &mut StudioTx, status: RentalStatus, event: Event, audit: AuditContext) {
        let has_ended = matches!(status, RentalStatus::CheckedOut | RentalStatus::Cancelled | RentalStatus::Lapsed);
        tx.update(&mut self.rental, |rental| {
            (rental.status, rental.lapses_at, rental.ended_at) = (status, None, has_ended.then_some(audit.at));
        });
        audit_log::record_event(tx, event, &*self.rental, audit);
    }
}
