use std::sync::Arc;

use binjari_config::Site;
use binjari_domain::kernel::Database;
use binjari_templates::Templates;
use uuid::Uuid;

use crate::{metrics::Metrics, providers::ProviderChain};

/// The dependencies that job handlers and periodic tasks share.
pub(crate) struct WorkerContext {
    pub db: Database,
    pub site: Site,
    pub templates: Arc<Templates>,
    pub providers: ProviderChain,
    pub metrics: Metrics,
    pub worker_id: Uuid,
}
