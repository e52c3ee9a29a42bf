//! Dispatches each kind of job to its operation.

use anyhow::Result;
use binjari_domain::{
    Error,
    booking::{approval, reminders, timetable, waitlist},
    kernel::{Job, load_studio},
    recurrence, rentals,
    workflows::{import, maintenance},
};
use binjari_entity::StudioId;

use crate::{context::WorkerContext, sms};

pub(crate) async fn handle_job(context: &WorkerContext, studio_id: StudioId, job: Job) -> Result<()> {
    let db = &context.db;
    let studio = match load_studio(db, studio_id).await {
        // The studio was deleted after the job was claimed.
        Err(Error::NotFound) => return Ok(()),
        result => result?,
    };
    match job {
        Job::ReconcileLesson(id) => {
            db.transact(&studio, async move |tx| timetable::reconcile_lesson(tx, id).await).await?
        }
        Job::AutoApprove(id) => {
            db.transact(&studio, async move |tx| approval::auto_approve_booking(tx, id).await).await?
        }
        Job::AcceptOffer(id) => db.transact(&studio, async move |tx| waitlist::auto_accept_offer(tx, id).await).await?,
        Job::LapseRental(id) => db.transact(&studio, async move |tx| rentals::lapse_rental(tx, id).await).await?,
        Job::SendSms(id) => sms::send_text_message(context, &studio, id).await?,
        Job::SendReminders(day) => {
            db.transact(&studio, async move |tx| reminders::send_daily_reminders(tx, day).await).await?
        }
        Job::ApplyHoliday(day) => {
            db.transact(&studio, async move |tx| recurrence::apply_holiday(tx, day).await.map(drop)).await?
        }
        Job::ExtendSeries(id) => db.transact(&studio, async move |tx| recurrence::extend_series(tx, id).await).await?,
        Job::DeleteUpload(id) => db.transact(&studio, async move |tx| import::delete_upload(tx, id).await).await?,
        Job::RunMaintenance(_) => maintenance::run_maintenance(db, &studio).await?,
    }
    Ok(())
}
