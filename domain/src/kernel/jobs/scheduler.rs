//! Round-robin scheduling across the studios in a queue, so that one studio's backlog cannot starve another studio.

use std::{
    collections::{HashSet, VecDeque},
    time::{Duration, Instant},
};

use binjari_entity::StudioId;

use super::queue::{ClaimedJob, claim_job, list_studios_with_due_jobs};
use crate::kernel::{database::Database, error::Result, job_kinds::JobQueue};

/// While jobs remain, the list of studios is cached for at least this long.
const MIN_LISTING_INTERVAL: Duration = Duration::from_millis(100);
const MAX_LISTING_INTERVAL: Duration = Duration::from_secs(1);
/// Listing the studios reads every due job, so the interval is this multiple of the last listing's duration.
const LISTING_INTERVAL_FACTOR: u32 = 40;

pub struct RoundRobinScheduler {
    queue: JobQueue,
    studio_ids: VecDeque<StudioId>,
    list_expires_at: Instant,
}

impl RoundRobinScheduler {
    pub fn new(queue: JobQueue) -> Self {
        Self { queue, studio_ids: VecDeque::new(), list_expires_at: Instant::now() }
    }

    /// Claims the earliest due job of the next studio.
    pub async fn claim(&mut self, db: &Database) -> Result<Option<ClaimedJob>> {
        if Instant::now() < self.list_expires_at
            && let Some(claimed) = self.claim_from_list(db).await?
        {
            return Ok(Some(claimed));
        }
        self.refresh_list(db).await?;
        self.claim_from_list(db).await
    }

    /// Appends the studios that are not yet listed, so that the others keep their position.
    async fn refresh_list(&mut self, db: &Database) -> Result<()> {
        let started_at = Instant::now();
        let listed_ids: HashSet<_> = self.studio_ids.iter().copied().collect();
        let due_ids = list_studios_with_due_jobs(db, self.queue).await?;
        self.studio_ids.extend(due_ids.into_iter().filter(|id| !listed_ids.contains(id)));
        let interval = started_at.elapsed() * LISTING_INTERVAL_FACTOR;
        self.list_expires_at = Instant::now() + interval.clamp(MIN_LISTING_INTERVAL, MAX_LISTING_INTERVAL);
        Ok(())
    }

    async fn claim_from_list(&mut self, db: &Database) -> Result<Option<ClaimedJob>> {
        while let Some(studio_id) = self.studio_ids.pop_front() {
            if let Some(claimed) = claim_job(db, studio_id, self.queue).await? {
                self.studio_ids.push_back(studio_id);
                return Ok(Some(claimed));
            }
        }
        Ok(None)
    }
}
