use binjari_domain::platform::{Operator, health, health::Health};
use binjari_entity::StudioId;
use uuid::Uuid;

use crate::routes::page_prelude::*;

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes.at("/health", get(render_health)).at("/studios/:id/jobs/:job_id/retry", post(retry_job))
}

#[derive(Serialize)]
struct HealthPage {
    health: Health,
}

impl Template for HealthPage {
    const PATH: &str = "pages/console/health.html";
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum HealthFlash {
    JobRetried,
}

impl FlashMessage for HealthFlash {}

#[handler]
async fn render_health(page: Page<Operator>) -> Result<Response> {
    page.load_and_render(async |tx| Ok(HealthPage { health: health::get_health(tx, &page.principal).await? })).await
}

#[handler]
async fn retry_job(form: Form<Operator, NoFields>, Path(job): Path<(StudioId, Uuid)>) -> Result<Response> {
    form.run_and_redirect_back(HealthFlash::JobRetried, async |tx| health::retry_job(tx, &form.principal, job).await)
        .await
}
