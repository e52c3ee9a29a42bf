//! Creating a studio with its first owner.

use std::sync::Arc;

use super::maintenance::schedule_next_maintenance;
use crate::{
    billing::Plan,
    identity::members::build_person,
    kernel::{CONSOLE_SLUG, Database, Studio, Suspension, Zone},
    prelude::*,
};

const MAX_SLUG_LENGTH: usize = 63;
/// Names that the operator may need, or that a member could mistake for the service's own.
const RESERVED_SLUGS: &[&str] = &[
    CONSOLE_SLUG,
    "api",
    "app",
    "assets",
    "billing",
    "binjari",
    "console",
    "demo",
    "docs",
    "help",
    "login",
    "mail",
    "metrics",
    "static",
    "status",
    "support",
    "www",
];

#[derive(Clone, Debug, Deserialize, Object)]
pub struct NewStudio {
    /// The studio's subdomain.
    pub slug: String,
    pub name: String,
    pub owner_name: String,
    pub owner_phone: String,
    /// Defaults to Asia/Seoul.
    pub timezone: Option<Zone>,
}

/// Creates an empty studio with no SMS cap, for the demo. All other studios are created in the console.
pub async fn create_unmetered_studio(db: &Database, request: &NewStudio) -> Result<(Arc<Studio>, Caller)> {
    let studio = request.to_studio(true)?;
    let owner = db.transact(&studio, async |tx| insert_studio(tx, request, &Plan::unmetered())).await?;
    Ok((studio, owner))
}

/// Inserts the transaction's studio and its first owner.
pub(crate) fn insert_studio(tx: &mut StudioTx, request: &NewStudio, plan: &Plan) -> Result<Caller> {
    let owner_name = validation::parse_name("owner_name", &request.owner_name)?;
    let owner_phone = validation::parse_phone("owner_phone", &request.owner_phone)?;
    let maintenance_at = schedule_next_maintenance(tx, None);
    tx.insert(entity::studio::Model {
        studio_id: tx.studio_id(),
        slug: tx.studio().slug.clone(),
        name: tx.studio().name.clone(),
        settings: serde_json::to_value(tx.settings())?,
        plan: serde_json::to_value(plan)?,
        earlier_plans: serde_json::json!([]),
        created_at: tx.now(),
        suspended_at: None,
        delete_at: None,
        tidy_at: maintenance_at,
    });
    let owner = person::Model { is_owner: true, ..build_person(tx, &owner_name, Some(&owner_phone)) };
    Ok(Caller::from_model(&tx.insert(owner)))
}

impl NewStudio {
    /// Validates the request and builds the studio, with default settings.
    pub(crate) fn to_studio(&self, is_live: bool) -> Result<Arc<Studio>> {
        let defaults = Settings::default();
        Ok(Arc::new(Studio {
            id: StudioId::generate(),
            slug: parse_slug(&self.slug)?,
            name: validation::parse_name("name", &self.name)?,
            settings: Settings { timezone: self.timezone.unwrap_or(defaults.timezone), is_live, ..defaults },
            suspension: Suspension::default(),
        }))
    }
}

/// A slug is one DNS label.
fn parse_slug(raw_input: &str) -> Result<String> {
    let slug = raw_input.trim().to_ascii_lowercase();
    let is_label = (1..=MAX_SLUG_LENGTH).contains(&slug.len())
        && slug.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
        && slug.trim_matches('-') == slug;
    // A browser decodes a label such as xn--… as Punycode, or rejects it.
    if !is_label || slug.get(2..4) == Some("--") {
        Err(ValidationErrorKind::NotASlug.at("slug"))
    } else if RESERVED_SLUGS.contains(&slug.as_str()) {
        Err(ValidationErrorKind::ReservedSlug.at("slug"))
    } else {
        Ok(slug)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slug_is_one_lowercase_dns_label() {
        assert_eq!(parse_slug(" Moon-2 ").unwrap(), "moon-2");
        assert!(parse_slug(&"a".repeat(63)).is_ok());
        for slug in ["", "-moon", "moon-", "moon.river", "달", "xn--moon", &"a".repeat(64)] {
            assert_eq!(parse_slug(slug).unwrap_err().to_string(), "validation failed: slug: not_a_slug", "{slug}");
        }
        assert_eq!(parse_slug("WWW").unwrap_err().to_string(), "validation failed: slug: reserved_slug");
    }
}
