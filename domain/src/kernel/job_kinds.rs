//! Every kind of background job, each declared once, and the rows that enqueue them.

use std::time::Duration;

use binjari_db::sql;
use binjari_entity::*;
use chrono::NaiveDate;
use sea_orm::Statement;
use serde::{Deserialize, Serialize};
use strum::{EnumIter, EnumString, IntoEnumIterator, IntoStaticStr};

use super::error::{Error, Result};

/// Generates [`Job`] from one row per kind:
/// - `name` is stored in `fang_tasks.metadata`, so changing it requires a migration;
/// - `queue` is a [`JobQueue`], which also sets the timeout;
/// - `retry` is a [`RetryPolicy`];
/// - `source` selects the rows of the SQL function `overdue_work` from which the sweep re-enqueues the kind.
macro_rules! job_kinds {
    ($(
        $variant:ident($payload:ty) { name: $name:literal, queue: $queue:ident, retry: $retry:expr, source: $source:literal }
    )*) => {
        /// A job's kind and payload, stored as `{"job": name, "id": payload}`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(tag = "job", content = "id")]
        pub enum Job {
            $(#[serde(rename = $name)] $variant($payload),)*
        }

        impl Job {
            fn get_kind(self) -> JobKind {
                match self {
                    $(Self::$variant(_) => JobKind { queue: JobQueue::$queue, retry: $retry, source: $source },)*
                }
            }

            pub(super) fn from_overdue_source(source: &str, payload: serde_json::Value) -> Result<Self> {
                match source {
                    $($source => Ok(Self::$variant(serde_json::from_value(payload)?)),)*
                    _ => Err(Error::Internal(format!("overdue_work returned the unknown source `{source}`"))),
                }
            }
        }
    };
}

job_kinds! {
    ReconcileLesson(ClassId) { name: "settle_class",   queue: Deadlines,   retry: DEFAULT_RETRY, source: "lesson" }
    AutoApprove(BookingId)   { name: "auto_approve",   queue: Deadlines,   retry: DEFAULT_RETRY, source: "booking" }
    AcceptOffer(OfferId)     { name: "accept_offer",   queue: Deadlines,   retry: DEFAULT_RETRY, source: "offer" }
    LapseRental(RentalId)    { name: "lapse_rental",   queue: Deadlines,   retry: DEFAULT_RETRY, source: "rental" }
    SendSms(TextId)          { name: "send_text",      queue: Notices,     retry: DEFAULT_RETRY, source: "text" }
    SendReminders(NaiveDate) { name: "remind",         queue: Maintenance, retry: DEFAULT_RETRY, source: "reminders" }
    ApplyHoliday(NaiveDate)  { name: "apply_holiday",  queue: Maintenance, retry: DEFAULT_RETRY, source: "holiday" }
    ExtendSeries(SlotId)     { name: "extend_slot",    queue: Maintenance, retry: DEFAULT_RETRY, source: "weekly_slot" }
    DeleteUpload(UploadId)   { name: "discard_upload", queue: Maintenance, retry: DEFAULT_RETRY, source: "upload" }
    RunMaintenance(StudioId) { name: "tidy",           queue: Maintenance, retry: DEFAULT_RETRY, source: "studio" }
}

const DEFAULT_RETRY: RetryPolicy = RetryPolicy { max_backoff_seconds: 60 };

struct JobKind {
    queue: JobQueue,
    retry: RetryPolicy,
    source: &'static str,
}

/// Exponential backoff from one second. Retries are unlimited: a job must still run after an outage of any length.
struct RetryPolicy {
    max_backoff_seconds: u32,
}

impl Job {
    /// Returns the delay after a failure of a job that has already been retried `retry_count` times.
    pub fn get_backoff_seconds(self, retry_count: u32) -> u32 {
        2_u32.saturating_pow(retry_count).min(self.get_kind().retry.max_backoff_seconds)
    }

    pub(crate) fn schedule_at(self, due_at: Instant) -> ScheduledJob {
        ScheduledJob { job: self, queue: self.get_kind().queue, due_at }
    }

    pub(super) fn get_overdue_source(self) -> &'static str {
        self.get_kind().source
    }
}

/// Each queue has its own concurrency limit, so that a backlog of notices cannot delay a deadline or a sign-in code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum JobQueue {
    Deadlines,
    Codes,
    Offers,
    Notices,
    #[strum(serialize = "chores")]
    Maintenance,
}

impl JobQueue {
    /// The value of `fang_tasks.task_type`, and of the `lane` label in metrics.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// A job that exceeds it is cancelled and retried. It belongs to the queue, because a claim sets the lease before
    /// the job's kind is known.
    pub fn job_timeout(self) -> Duration {
        match self {
            // Deleting a large studio takes minutes.
            Self::Maintenance => Duration::from_mins(10),
            Self::Deadlines | Self::Codes | Self::Offers | Self::Notices => Duration::from_secs(40),
        }
    }

    pub(crate) fn list_names() -> Vec<String> {
        Self::iter().map(|queue| queue.name().into()).collect()
    }
}

/// A job that is ready to be enqueued.
#[derive(Clone)]
pub(crate) struct ScheduledJob {
    job: Job,
    pub(super) queue: JobQueue,
    pub(super) due_at: Instant,
}

impl ScheduledJob {
    /// Schedules the message `id`. A time-critical `kind` gets a dedicated queue.
    pub fn for_sms(id: TextId, kind: TextKind, due_at: Instant) -> Self {
        let scheduled = Job::SendSms(id).schedule_at(due_at);
        let queue = match kind {
            TextKind::SignInCode => JobQueue::Codes,
            TextKind::Offer => JobQueue::Offers,
            _ => scheduled.queue,
        };
        Self { queue, ..scheduled }
    }

    pub(super) fn serialize_payload(&self) -> Result<String> {
        Ok(serde_json::to_string(&self.job)?)
    }

    /// The value of `fang_tasks.uniq_hash`: jobs with the same payload and `due_at` are stored once.
    pub(super) fn build_deduplication_key(&self) -> Result<String> {
        Ok(format!("{}@{}", self.serialize_payload()?, self.due_at.timestamp_micros()))
    }
}

pub(super) fn build_insert_statement(studio_id: StudioId, jobs: &[ScheduledJob], now: Instant) -> Result<Statement> {
    let payloads: Vec<String> = jobs.iter().map(ScheduledJob::serialize_payload).collect::<Result<_>>()?;
    let queues: Vec<String> = jobs.iter().map(|job| job.queue.name().into()).collect();
    let keys: Vec<String> = jobs.iter().map(ScheduledJob::build_deduplication_key).collect::<Result<_>>()?;
    let due_times: Vec<Instant> = jobs.iter().map(|job| job.due_at).collect();
    Ok(sql!(
        "insert into fang_tasks (studio_id, metadata, task_type, uniq_hash, scheduled_at, created_at, updated_at)
         select $1, payload::jsonb, queue, uniq_hash, due_at, $2, $2
         from unnest($3::text[], $4::text[], $5::text[], $6::timestamptz[]) as job (payload, queue, uniq_hash, due_at)
         on conflict do nothing"
    )
    .bind([studio_id.into(), now.into(), payloads.into(), queues.into(), keys.into(), due_times.into()]))
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use uuid::Uuid;

    use super::*;

    const ID: Uuid = Uuid::from_u128(1);
    const ID_TEXT: &str = "00000000-0000-0000-0000-000000000001";
    const DAY: NaiveDate = NaiveDate::from_ymd_opt(2026, 9, 3).unwrap();
    const DAY_TEXT: &str = "2026-09-03";
    const DUE_AT: Instant = Instant::from_timestamp_micros(1_788_000_000_000_001).unwrap();

    #[test]
    fn stored_form_of_each_kind_is_stable() {
        for (job, name, payload, queue, source) in [
            (Job::ReconcileLesson(ClassId(ID)), "settle_class", ID_TEXT, "deadlines", "lesson"),
            (Job::AutoApprove(BookingId(ID)), "auto_approve", ID_TEXT, "deadlines", "booking"),
            (Job::AcceptOffer(OfferId(ID)), "accept_offer", ID_TEXT, "deadlines", "offer"),
            (Job::LapseRental(RentalId(ID)), "lapse_rental", ID_TEXT, "deadlines", "rental"),
            (Job::SendSms(TextId(ID)), "send_text", ID_TEXT, "notices", "text"),
            (Job::SendReminders(DAY), "remind", DAY_TEXT, "chores", "reminders"),
            (Job::ApplyHoliday(DAY), "apply_holiday", DAY_TEXT, "chores", "holiday"),
            (Job::ExtendSeries(SlotId(ID)), "extend_slot", ID_TEXT, "chores", "weekly_slot"),
            (Job::DeleteUpload(UploadId(ID)), "discard_upload", ID_TEXT, "chores", "upload"),
            (Job::RunMaintenance(StudioId(ID)), "tidy", ID_TEXT, "chores", "studio"),
        ] {
            let scheduled = job.schedule_at(DUE_AT);
            let expected = format!(r#"{{"job":"{name}","id":"{payload}"}}"#);

            assert_eq!(scheduled.serialize_payload().unwrap(), expected);
            assert_eq!(scheduled.build_deduplication_key().unwrap(), format!("{expected}@1788000000000001"));
            assert_eq!(scheduled.queue.name(), queue);
            assert_eq!(serde_json::from_str::<Job>(&expected).unwrap(), job);
            assert_eq!(Job::from_overdue_source(source, json!(payload)).unwrap(), job);
        }
    }

    #[test]
    fn sign_in_codes_and_offers_have_dedicated_queues() {
        let get_queue = |kind| ScheduledJob::for_sms(TextId(ID), kind, DUE_AT).queue.name();
        let queues = [TextKind::SignInCode, TextKind::Offer, TextKind::Reminder].map(get_queue);
        assert_eq!(queues, ["codes", "offers", "notices"]);
    }

    #[test]
    fn backoff_doubles_up_to_one_minute() {
        let delays = [0, 1, 5, 6, u32::MAX].map(|retry_count| Job::SendReminders(DAY).get_backoff_seconds(retry_count));
        assert_eq!(delays, [1, 2, 32, 60, 60]);
    }
}
