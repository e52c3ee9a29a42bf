use binjari_domain::{kernel::permission::ViewSchedule, platform, platform::HolidayCoverage};

use crate::routes::json_prelude::*;

pub(crate) struct Api;

#[OpenApi(tag = "Tag::Weekly")]
impl Api {
    /// The last year whose public holidays are entered
    #[oai(path = "/holiday-coverage", method = "get")]
    async fn get_holiday_coverage(&self, auth: Bearer<Staff>) -> Reply<HolidayCoverage> {
        auth.principal.authorize::<ViewSchedule>()?;
        auth.read(async |tx| platform::get_holiday_coverage(tx).await).await
    }
}
