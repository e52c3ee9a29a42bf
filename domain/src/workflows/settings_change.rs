//! Changing a studio's settings, and rescheduling what depends on them.

use crate::{
    booking::reminders::schedule_daily_reminders,
    kernel::{Job, SettingsPatch, StoredSettings},
    prelude::*,
    recurrence::{keep_wall_clock_times, schedule_series_extensions},
    schedule::reschedule_head_count_checks,
};

/// Applies `patch`. Deadlines that members have already been given do not change.
pub async fn update_settings(
    tx: &mut StudioTx,
    staff: Authorized<ManageSettings>,
    patch: &SettingsPatch,
) -> Result<Settings> {
    let mut studio = lock::studio(tx).await?;
    let (stored, audit) = (StoredSettings::from_model(&studio)?, staff.actor().at(tx.now()));
    let previous = stored.to_settings()?;
    let (previous_zone, settings) = (previous.timezone, patch.apply_to(previous)?);

    stored.save(tx, &mut studio, &settings)?;
    audit_log::record_event(tx, Event::SettingsChanged, audit_log::EventSubject::default(), audit);
    if settings.timezone != previous_zone {
        keep_wall_clock_times(tx, previous_zone, &settings, audit).await?;
    }
    reschedule_head_count_checks(tx, &settings).await?;
    schedule_waitlist_reconciliation(tx, audit.at).await?;
    schedule_series_extensions(tx).await?;
    schedule_daily_reminders(tx, &settings).await?;
    Ok(settings)
}

/// With a later cutoff, a free seat may need to be offered to the waitlist again.
async fn schedule_waitlist_reconciliation(tx: &mut StudioTx, now: Instant) -> Result<()> {
    let waitlisted_lessons =
        lesson::Entity::find().filter(lesson::Column::StartsAt.gt(now)).filter(lesson::Column::Waiting.gt(0));
    for lesson in tx.fetch_all(waitlisted_lessons).await? {
        tx.enqueue_job(Job::ReconcileLesson(lesson.id).schedule_at(now));
    }
    Ok(())
}
