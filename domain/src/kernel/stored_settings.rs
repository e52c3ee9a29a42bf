//! A studio's settings as stored in its row.

use binjari_db::Locked;
use binjari_entity as entity;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::{error::Result, lock, settings::values::Settings, transaction::StudioTx};

/// Unlike a request, it may contain keys unknown to this release. Reads ignore them, and writes preserve them.
pub(crate) struct StoredSettings(Map<String, Value>);

impl StoredSettings {
    pub fn from_model(studio: &entity::studio::Model) -> Result<Self> {
        Ok(Self(Map::deserialize(&studio.settings)?))
    }

    pub fn to_settings(&self) -> Result<Settings> {
        Ok(Settings::deserialize(&self.0)?)
    }

    /// Writes `settings` over the stored keys.
    pub fn save(
        mut self,
        tx: &mut StudioTx,
        studio: &mut Locked<entity::studio::Model>,
        settings: &Settings,
    ) -> Result<()> {
        self.0.extend(Map::deserialize(serde_json::to_value(settings)?)?);
        tx.update(studio, |studio| studio.settings = self.0.into());
        Ok(())
    }
}

/// Sets the flag that `feature` selects, so that the studio's pages show that feature. Locks the studio.
pub(crate) async fn enable_feature(tx: &mut StudioTx, feature: impl Fn(&mut Settings) -> &mut bool) -> Result<()> {
    let mut studio = lock::studio(tx).await?;
    let stored = StoredSettings::from_model(&studio)?;
    let mut settings = stored.to_settings()?;
    *feature(&mut settings) = true;
    stored.save(tx, &mut studio, &settings)
}
