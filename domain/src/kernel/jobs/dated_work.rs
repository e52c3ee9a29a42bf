//! Jobs whose payload is a date. They have no entity row from which the sweep could re-enqueue them, so each gets a
//! row in `dated_work`.

use binjari_db::sql;
use binjari_entity::*;
use chrono::NaiveDate;

use crate::kernel::{error::Result, job_kinds::Job, transaction::StudioTx};

/// A variant of [`Job`] whose payload is a date.
type DatedKind = fn(NaiveDate) -> Job;

pub(crate) async fn schedule_dated_work(
    tx: &mut StudioTx,
    kind: DatedKind,
    day: NaiveDate,
    due_at: Instant,
) -> Result<()> {
    let job = kind(day);
    tx.enqueue_job(job.schedule_at(due_at));
    let upsert = sql!(
        "insert into dated_work (studio_id, kind, day, due_at) values ($1, $2, $3, $4)
        on conflict (studio_id, kind, day) do update set due_at = excluded.due_at"
    );
    tx.execute(upsert.bind([tx.studio_id().into(), job.get_overdue_source().into(), day.into(), due_at.into()])).await
}

/// Enqueues a job in every studio, after a public holiday on `day` is added or removed.
pub(crate) async fn schedule_holiday_change(tx: &mut StudioTx, day: NaiveDate) -> Result<()> {
    let job = Job::ApplyHoliday(day).schedule_at(tx.now());
    let call = sql!("select schedule_holiday_change($1, $2, $3, $4, $5)").bind([
        day.into(),
        job.serialize_payload()?.into(),
        job.queue.name().into(),
        job.build_deduplication_key()?.into(),
        job.due_at.into(),
    ]);
    tx.execute(call).await
}

/// Call it before the job reads its input, so that the row of a request that commits concurrently is not deleted.
pub(crate) async fn complete_dated_work(tx: &mut StudioTx, kind: DatedKind, day: NaiveDate) -> Result<()> {
    let delete = sql!("delete from dated_work where studio_id = $1 and kind = $2 and day = $3");
    tx.execute(delete.bind([tx.studio_id().into(), kind(day).get_overdue_source().into(), day.into()])).await
}
