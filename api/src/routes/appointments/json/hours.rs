use binjari_domain::{
    appointments,
    appointments::{HoursChange, HoursView, NewService, SavedHours, ServiceChanges, ServiceView},
};
use binjari_entity::{ResourceId, ServiceId};
use chrono::NaiveDate;

use crate::routes::json_prelude::*;

pub(crate) struct Api;

#[OpenApi(tag = "Tag::Hours")]
impl Api {
    /// The services that can be booked
    #[oai(path = "/services", method = "get")]
    async fn list_services(&self, auth: Bearer<Caller>) -> Reply<List<ServiceView>> {
        auth.read(async |tx| appointments::list_services(tx, &auth.principal).await).await
    }

    /// Add a service (owner)
    #[oai(path = "/services", method = "post")]
    async fn add_service(&self, auth: Bearer<Staff>, write: WriteRequest<NewService>) -> Created<ServiceView> {
        write.run(async |tx| appointments::add_service(tx, auth.principal.authorize()?, &write.input).await).await
    }

    /// Change or retire a service (owner)
    #[oai(path = "/services/:id", method = "patch")]
    async fn update_service(
        &self,
        auth: Bearer<Staff>,
        id: Path<ServiceId>,
        write: WriteRequest<ServiceChanges>,
    ) -> Reply<ServiceView> {
        write
            .run(async |tx| appointments::update_service(tx, auth.principal.authorize()?, *id, &write.input).await)
            .await
    }

    /// A resource's weekly template (owner)
    #[oai(path = "/resources/:id/template", method = "get")]
    async fn get_template_hours(&self, auth: Bearer<Staff>, id: Path<ResourceId>) -> Reply<HoursView> {
        auth.read(async |tx| appointments::get_hours(tx, auth.principal.authorize()?, *id, None).await).await
    }

    /// Replace a resource's weekly template (owner)
    ///
    /// A `version` other than the current one fails with `stale_version`. No lesson is cancelled.
    #[oai(path = "/resources/:id/template", method = "put")]
    async fn save_template_hours(
        &self,
        auth: Bearer<Staff>,
        id: Path<ResourceId>,
        write: WriteRequest<HoursChange>,
    ) -> Reply<SavedHours> {
        write
            .run(async |tx| appointments::save_hours(tx, auth.principal.authorize()?, (*id, None), &write.input).await)
            .await
    }

    /// A resource's hours in the week that contains `day` (owner)
    #[oai(path = "/resources/:id/weeks/:day", method = "get")]
    async fn get_week_hours(
        &self,
        auth: Bearer<Staff>,
        id: Path<ResourceId>,
        day: Path<NaiveDate>,
    ) -> Reply<HoursView> {
        auth.read(async |tx| appointments::get_hours(tx, auth.principal.authorize()?, *id, Some(*day)).await).await
    }

    /// Override the hours of that week, including its holidays (owner)
    #[oai(path = "/resources/:id/weeks/:day", method = "put")]
    async fn save_week_hours(
        &self,
        auth: Bearer<Staff>,
        id: Path<ResourceId>,
        day: Path<NaiveDate>,
        write: WriteRequest<HoursChange>,
    ) -> Reply<SavedHours> {
        write
            .run(async |tx| {
                appointments::save_hours(tx, auth.principal.authorize()?, (*id, Some(*day)), &write.input).await
            })
            .await
    }
}
