//! Recovers lost jobs from the due times in the rows that they process.

use std::collections::HashMap;

use binjari_db::sql;
use binjari_entity::*;
use chrono::NaiveDate;
use postgres_from_row::FromRow;
use serde_json::json;
use uuid::Uuid;

use crate::kernel::{
    database::Database,
    error::Result,
    job_kinds::{Job, ScheduledJob},
    studio::Studio,
    transaction::StudioTx,
};

/// Enqueues a job for all overdue work. A job that still exists has the same `uniq_hash`, so it is not duplicated.
pub async fn sweep_overdue_work(db: &Database) -> Result<()> {
    let call = sql!("select studio_id, source, id, text_kind, day, due_at from overdue_work($1)")
        .bind([db.clock().now().into()]);
    let mut jobs_by_studio: HashMap<_, Vec<_>> = HashMap::new();
    for work in db.query_cross_tenant::<OverdueWork>(call).await? {
        jobs_by_studio.entry(work.studio_id).or_default().push(work.to_job()?);
    }
    for (studio_id, jobs) in jobs_by_studio {
        let enqueue_jobs = async move |tx: &mut StudioTx| {
            jobs.into_iter().for_each(|job| tx.enqueue_job(job));
            Ok(())
        };
        db.transact(&Studio::placeholder(studio_id), enqueue_jobs).await?;
    }
    Ok(())
}

/// A row of the SQL function `overdue_work`.
#[derive(FromRow)]
struct OverdueWork {
    studio_id: StudioId,
    source: String,
    id: Uuid,
    text_kind: Option<TextKind>,
    /// If present, it is the job's payload instead of `id`.
    day: Option<NaiveDate>,
    due_at: Instant,
}

impl OverdueWork {
    fn to_job(&self) -> Result<ScheduledJob> {
        let payload = self.day.map_or_else(|| json!(self.id), |day| json!(day));
        Ok(match (Job::from_overdue_source(&self.source, payload)?, self.text_kind) {
            (Job::SendSms(id), Some(kind)) => ScheduledJob::for_sms(id, kind, self.due_at),
            (job, _) => job.schedule_at(self.due_at),
        })
    }
}
