//! Background jobs. A job commits with the change that enqueues it, contains only an id or a date, and is idempotent.

mod dated_work;
mod queue;
mod scheduler;
mod sweep;

pub(crate) use dated_work::{complete_dated_work, schedule_dated_work, schedule_holiday_change};
pub(crate) use queue::requeue_job;
pub use queue::{ClaimedJob, Lease, fail_job, finish_job, has_outstanding_jobs, release_leases, retry_job};
pub use scheduler::RoundRobinScheduler;
pub use sweep::sweep_overdue_work;
