use binjari_domain::{
    kernel::{Settings, SettingsPatch, ValidationErrorKind, Zone},
    recurrence,
    recurrence::TimezonePreview,
    workflows::settings_change,
};

use crate::{routes::json_prelude::*, web::json::JsonResponse};

pub(crate) struct Api;

#[OpenApi(tag = "Tag::Studio")]
impl Api {
    /// The studio's settings
    #[oai(path = "/settings", method = "get")]
    async fn get_settings(&self, auth: Bearer<Caller>) -> Reply<Settings> {
        Ok(JsonResponse::from_value(&auth.context.studio.settings)?)
    }

    /// Change some of the studio's settings (owner)
    ///
    /// An omitted field is unchanged, and null disables a rule. Deadlines that members have been given do not move.
    /// A new `timezone` keeps the wall-clock times of upcoming lessons.
    #[oai(path = "/settings", method = "patch")]
    async fn update_settings(&self, auth: Bearer<Staff>, write: WriteRequest<SettingsPatch>) -> Reply<Settings> {
        write
            .run(async |tx| settings_change::update_settings(tx, auth.principal.authorize()?, &write.input).await)
            .await
    }

    /// What a change of time zone would do to the upcoming lessons (owner)
    #[oai(path = "/settings/timezone-preview", method = "get")]
    async fn preview_timezone(&self, auth: Bearer<Staff>, timezone: Query<String>) -> Reply<TimezonePreview> {
        let zone = Zone(timezone.parse().map_err(|_| ValidationErrorKind::Malformed.at("timezone"))?);
        auth.read(async |tx| recurrence::preview_timezone_change(tx, auth.principal.authorize()?, zone).await).await
    }
}
