//! A snapshot of the database, read with raw SQL that bypasses the application.

use std::collections::{BTreeMap, BTreeSet};

use binjari_entity::StudioId;
use postgres_from_row::FromRow;
use tokio_postgres::Client;
use uuid::Uuid;

use super::model::ANY_DESCRIPTION;

#[derive(FromRow)]
struct Row {
    name: String,
    id: Uuid,
    /// `None` for a row that is read only for its id.
    description: Option<String>,
    sent_text_ids: Option<String>,
}

#[derive(Default)]
pub struct Snapshot(BTreeMap<String, Row>);

impl Snapshot {
    pub async fn load(superuser: &Client, studio: StudioId) -> Self {
        let rows = superuser.query(include_str!("snapshot.sql"), &[&studio.0]).await.unwrap();
        Self(rows.iter().map(Row::from_row).map(|row| (row.name.clone(), row)).collect())
    }

    pub fn get_id(&self, name: &str) -> String {
        self.0.get(name).unwrap_or_else(|| panic!("the database has no row for {name:?}")).id.to_string()
    }

    /// Returns the ids of the offer's candidate text messages, once the worker has recorded the provider's acceptance.
    pub fn get_sent_text_ids(&self, offer: &str) -> Option<Vec<&str>> {
        Some(self.0.get(offer)?.sent_text_ids.as_ref()?.split(' ').collect())
    }

    pub fn list_differences(&self, predicted: &BTreeMap<String, String>) -> Vec<String> {
        let names: BTreeSet<_> = predicted.keys().chain(self.0.keys()).collect();
        let get_description = |name: &String| self.0.get(name).and_then(|row| row.description.as_ref());
        names
            .into_iter()
            .map(|name| (name, predicted.get(name), get_description(name)))
            .filter(|(_, predicted, actual)| {
                predicted != actual
                    && predicted.zip(*actual).is_none_or(|(description, _)| description != ANY_DESCRIPTION)
            })
            .map(|(name, predicted, actual)| format!("{name}: predicted {predicted:?}, actual {actual:?}"))
            .collect()
    }
}
