//! A studio: one tenant, on its own subdomain.

use std::sync::Arc;

use binjari_entity as entity;
use binjari_entity::*;
use chrono::TimeDelta;
use poem_openapi::Object;
use postgres_from_row::FromRow;
use serde::Serialize;

use super::{error::Result, settings::values::Settings};

/// The console's subdomain.
pub const CONSOLE_SLUG: &str = "admin";
pub(crate) const GRACE_PERIOD: TimeDelta = TimeDelta::days(30);

#[derive(Clone, Debug)]
pub struct Studio {
    pub id: StudioId,
    pub slug: String,
    pub name: String,
    pub settings: Settings,
    pub suspension: Suspension,
}

/// Both fields are null for a studio that is not suspended.
#[derive(Clone, Copy, Debug, Default, Serialize, Object, FromRow)]
pub struct Suspension {
    pub suspended_at: Option<Instant>,
    /// The end of the grace period before deletion.
    pub delete_at: Option<Instant>,
}

impl Studio {
    pub(crate) fn from_model(row: entity::studio::Model) -> Result<Arc<Self>> {
        let suspension = Suspension::from_model(&row);
        let settings = serde_json::from_value(row.settings)?;
        Ok(Arc::new(Self { id: row.studio_id, slug: row.slug, name: row.name, settings, suspension }))
    }

    /// Builds a placeholder for opening a transaction without loading the studio. It has default settings, so it must
    /// not be used to apply a rule.
    pub(crate) fn placeholder(id: StudioId) -> Arc<Self> {
        let (name, settings, suspension) = Default::default();
        // `TenantLimiter` is keyed by slug. With the id, short work does not wait behind the studio's requests.
        Arc::new(Self { id, slug: id.to_string(), name, settings, suspension })
    }
}

impl Suspension {
    pub(crate) fn from_model(row: &entity::studio::Model) -> Self {
        Self { suspended_at: row.suspended_at, delete_at: row.delete_at }
    }

    pub(crate) fn is_deleted(self, now: Instant) -> bool {
        self.delete_at.is_some_and(|delete_at| delete_at <= now)
    }
}
