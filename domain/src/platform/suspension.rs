//! Suspending, resuming and deleting a studio.

use super::{
    log::record_admin_action,
    operator::Operator,
    studios::{StudioView, find_studio, get_studio, with_locked_studio},
    violations::{ALREADY_SUSPENDED, NOT_SUSPENDED},
};
use crate::{
    kernel::{GRACE_PERIOD, Suspension, round_up_to_minute, violations::ALREADY_DECIDED},
    prelude::*,
    workflows::{
        maintenance::schedule_next_maintenance,
        suspension::{pause_deadlines, resume_deadlines},
    },
};

#[derive(Clone, Debug, Deserialize, Object)]
pub struct Deletion {
    /// The studio's slug, as confirmation.
    pub slug: String,
}

/// Blocks all access to a studio except its owners' export. Data and waitlist positions are preserved.
pub async fn suspend_studio(tx: &mut StudioTx, operator: &Operator, id: StudioId) -> Result<StudioView> {
    let studio = find_studio(tx, id).await?;
    with_locked_studio(tx, &studio, async |tx, stored| match stored.suspended_at {
        Some(_) => Err(ALREADY_SUSPENDED.into()),
        None => apply_suspension(tx, stored).await,
    })
    .await?;
    record_admin_action(tx, Some(operator), AdminAction::StudioSuspended, Some(&studio.slug), None);
    get_studio(tx, operator, id).await
}

/// Ends a studio's suspension, and cancels its scheduled deletion.
pub async fn resume_studio(tx: &mut StudioTx, operator: &Operator, id: StudioId) -> Result<StudioView> {
    let studio = find_studio(tx, id).await?;
    with_locked_studio(tx, &studio, async |tx, stored| {
        // Read again under the lock, which the deletion takes too.
        if Suspension::from_model(stored).is_deleted(tx.now()) {
            return Err(Error::NotFound);
        }
        let suspended_at = stored.suspended_at.ok_or(NOT_SUSPENDED)?;
        tx.update(stored, |stored| (stored.suspended_at, stored.delete_at) = (None, None));
        resume_deadlines(tx, suspended_at).await
    })
    .await?;
    record_admin_action(tx, Some(operator), AdminAction::StudioResumed, Some(&studio.slug), None);
    get_studio(tx, operator, id).await
}

/// Suspends a studio now, and deletes it when its grace period ends.
pub async fn schedule_studio_deletion(
    tx: &mut StudioTx,
    operator: &Operator,
    id: StudioId,
    request: &Deletion,
) -> Result<StudioView> {
    let studio = find_studio(tx, id).await?;
    if !request.slug.trim().eq_ignore_ascii_case(&studio.slug) {
        return Err(ValidationErrorKind::NotTheSame.at("slug"));
    }
    with_locked_studio(tx, &studio, async |tx, stored| {
        if stored.delete_at.is_some() {
            return Err(ALREADY_DECIDED.into());
        }
        if stored.suspended_at.is_none() {
            apply_suspension(tx, stored).await?;
        }
        let delete_at = Some(round_up_to_minute(tx.now() + GRACE_PERIOD));
        let maintenance_at = schedule_next_maintenance(tx, delete_at);
        tx.update(stored, |stored| (stored.delete_at, stored.tidy_at) = (delete_at, maintenance_at));
        Ok(())
    })
    .await?;
    record_admin_action(tx, Some(operator), AdminAction::DeletionOrdered, Some(&studio.slug), None);
    get_studio(tx, operator, id).await
}

async fn apply_suspension(tx: &mut StudioTx, stored: &mut Locked<entity::studio::Model>) -> Result<()> {
    let now = tx.now();
    tx.update(stored, |stored| stored.suspended_at = Some(now));
    tx.notify_on_commit();
    pause_deadlines(tx).await
}
