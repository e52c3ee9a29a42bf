use anyhow::Result;
use binjari_domain::kernel::Database;
use binjari_entity::Instant;
use binjari_worker::{Worker, providers::SimulatedProvider};
use tokio::sync::Mutex;

use super::data_dir::DataDir;

/// What the demo's guide and controls act on.
pub(super) struct Demo {
    pub db: Database,
    pub worker: Worker,
    pub sms_provider: SimulatedProvider,
    pub data_directory: DataDir,
    /// Serializes clock changes and story starts.
    pub control_lock: Mutex<()>,
}

impl Demo {
    /// Advances the clock to `target_time`, and returns once every job that is due has run.
    pub async fn advance_to(&self, target_time: Instant) -> Result<()> {
        let _guard = self.control_lock.lock().await;
        // Send queued SMS first, or their offer deadlines would be calculated from the new time.
        self.worker.drain().await?;
        let clock = self.db.clock();
        self.data_directory.save_clock_offset(clock.offset().max(clock.offset() + (target_time - clock.now())))?;
        clock.advance_to(target_time);
        self.worker.drain().await
    }
}
