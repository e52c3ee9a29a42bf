//! Generates a plausible request for any route, from the OpenAPI document and the studio's existing rows.

use postgres_from_row::FromRow;
use tokio_postgres::types::Type;
mod fixtures;
mod values;
use std::collections::BTreeMap;

use binjari_domain::{kernel, kernel::Clock};
use binjari_entity::StudioId;
use rand::{
    RngExt, SeedableRng,
    rngs::StdRng,
    seq::{IndexedRandom, IteratorRandom},
};
use reqwest::{Method, RequestBuilder};
use serde_json::{Map, Value};
use tokio_postgres::Client;

pub use self::fixtures::{INSTRUCTOR_PHONE, seed_fixtures};
use crate::{Route, Site, TestClient, TestDatabase, TestResponse, TestStudio, open_connection, routes::fill_path};

/// Maps a page's path segment or a field name to the JSON API's collection name.
const COLLECTION_ALIASES: &[(&str, &str)] = &[
    ("lessons", "appointments"),
    ("types", "rental-types"),
    ("hours", "resources"),
    ("categories", "lesson-categories"),
    ("weekly", "weekly-slots"),
    ("standing", "standing-bookings"),
    ("substitutes", "substitutions"),
    ("substitute_id", "resources"),
    ("member_id", "members"),
    ("duplicate_id", "members"),
    ("class_id", "classes"),
    ("in_place_of", "bookings"),
    ("pass_id", "passes"),
    ("before", "passes"),
    ("after", "passes"),
    ("pass_type_id", "pass-types"),
    ("rental_type_id", "rental-types"),
    ("category_id", "lesson-categories"),
    ("resource_id", "resources"),
    ("instructor_id", "resources"),
    ("service_id", "services"),
    ("slot_id", "weekly-slots"),
    ("plan_id", "plans"),
];

pub struct RequestFuzzer {
    pub documents: BTreeMap<Site, Value>,
    /// The secret token in an offer's URL.
    pub link_token: String,
    rng: StdRng,
    clock: Clock,
    studio_id: StudioId,
    slug: String,
    superuser: Client,
    entities: Vec<EntityRow>,
    /// The id of the member whose bookings, passes and other resources the requests refer to.
    member_id: String,
    /// If true, optional fields are omitted and the id most likely to be accepted is chosen.
    is_minimal: bool,
    /// The last generated start time or date. A generated end is relative to it.
    last_start: binjari_entity::Instant,
}

#[derive(FromRow)]
struct EntityRow {
    kind: String,
    id: String,
    member_id: Option<String>,
}

#[derive(Clone, Debug)]
pub struct GeneratedRequest {
    pub method: Method,
    pub path: String,
    pub query: Map<String, Value>,
    /// A JSON string is sent as a raw file body.
    pub body: Option<Value>,
}

impl GeneratedRequest {
    pub fn build_request(&self, client: &TestClient) -> RequestBuilder {
        let request = client.build_api_request(self.method.clone(), &self.path).query(&self.query);
        match &self.body {
            Some(Value::String(file)) => request.body(file.clone()),
            Some(fields) => request.json(fields),
            None => request,
        }
    }
}

impl RequestFuzzer {
    pub async fn new(studio: &TestStudio, seed: u64) -> Self {
        Self::for_studio(&studio.record, (&studio.database, studio.port), studio.db.clock(), seed).await
    }

    pub async fn for_studio(
        studio: &kernel::Studio,
        (database, port): (&TestDatabase, u16),
        clock: &Clock,
        seed: u64,
    ) -> Self {
        let mut documents = BTreeMap::new();
        for (site, slug) in [(Site::Studio, studio.slug.as_str()), (Site::Console, "admin")] {
            let anonymous = TestClient::anonymous(&format!("{slug}.localhost"), port);
            documents.insert(
                site,
                TestResponse::send(anonymous.build_request(Method::GET, "/api/openapi.json")).await.assert_ok(),
            );
        }
        Self {
            documents,
            link_token: "link".into(),
            rng: StdRng::seed_from_u64(seed),
            clock: clock.clone(),
            studio_id: studio.id,
            slug: studio.slug.clone(),
            superuser: open_connection(&database.admin_url()).await,
            entities: Vec::new(),
            member_id: String::new(),
            is_minimal: false,
            last_start: clock.now(),
        }
    }

    /// Restricts later requests to the resources of `member` and to typical values.
    pub async fn with_target_member(mut self, member: &TestClient) -> Self {
        self.set_target_member(member).await;
        self
    }

    pub fn omit_optional_fields(&mut self) {
        self.is_minimal = true;
    }

    pub async fn set_target_member(&mut self, member: &TestClient) {
        (self.is_minimal, self.member_id) = (true, member.id.clone());
        self.reload_entities().await;
    }

    /// Reloads the studio's entities, and returns the id of the member whom the next request refers to.
    pub async fn reload_entities(&mut self) -> String {
        let parameters = [
            (&self.studio_id.0 as _, Type::UUID),
            (&self.clock.now() as _, Type::TIMESTAMPTZ),
            (&self.member_id as _, Type::TEXT),
        ];
        let rows = self.superuser.query_typed(include_str!("entities.sql"), &parameters).await.unwrap();
        self.entities = rows.iter().map(EntityRow::from_row).collect();
        if !self.is_minimal {
            let member_ids = self.entities.iter().rev().filter_map(|entity| entity.member_id.as_ref());
            self.member_id = member_ids.take(25).choose(&mut self.rng).unwrap().clone();
        }
        self.member_id.clone()
    }

    pub fn get_owner_id(&self) -> String {
        self.entities.iter().find(|entity| entity.kind == "owners").unwrap().id.clone()
    }

    /// Returns the route's entry in the OpenAPI document.
    pub fn get_operation(&self, route: &Route) -> Value {
        self.documents[&route.site]["paths"][route.to_openapi_path()][route.method.as_str().to_lowercase()].clone()
    }

    pub fn generate_request(&mut self, route: &Route) -> GeneratedRequest {
        let operation = self.get_operation(route);
        let parameters = operation["parameters"].as_array().cloned().unwrap_or_default();
        let mut query = Map::new();
        for parameter in parameters.iter().filter(|parameter| parameter["in"] == "query") {
            let name = parameter["name"].as_str().unwrap();
            if parameter["required"] == true || name == "format" {
                query.insert(name.into(), self.generate_value(route.site, name, &parameter["schema"]));
            }
        }
        let content = operation["requestBody"]["content"].as_object().and_then(|content| content.values().next());
        let mut body = content.map(|content| self.generate_value(route.site, "body", &content["schema"]));
        if let Some(Value::Object(changes)) = body.as_mut().filter(|_| route.path.ends_with("/settings")) {
            changes.retain(|_, _| self.rng.random_ratio(1, 4));
        }
        GeneratedRequest {
            method: route.method.clone(),
            path: self.generate_path(route).replace("/api/v1", ""),
            query,
            body,
        }
    }

    pub fn generate_path(&mut self, route: &Route) -> String {
        fill_path(route.path, |segment, name| match name {
            "day" | "from" => self.generate_date(0..2),
            "kind" => "members".into(),
            "rows" => "lessons".into(),
            "list" => "absent".into(),
            "section" => "booking".into(),
            "link" => self.link_token.clone(),
            _ => self.choose_id(segment),
        })
    }

    /// Like [`Self::generate_path`], but returns a path for every combination of the studio's ids.
    pub fn list_paths(&mut self, route: &Route) -> Vec<String> {
        let generated = self.generate_path(route);
        let (segments, mut paths): (Vec<_>, _) = (generated.split('/').collect(), vec![String::new()]);
        for pair in segments.windows(2) {
            let mut values: Vec<_> = self.list_entities(pair[0]).map(|entity| entity.id.as_str()).collect();
            if !values.contains(&pair[1]) {
                values = vec![pair[1]];
            }
            paths = paths.iter().flat_map(|path| values.iter().map(move |value| format!("{path}/{value}"))).collect();
        }
        paths
    }

    fn list_entities(&self, segment: &str) -> impl Iterator<Item = &EntityRow> {
        self.entities.iter().filter(move |entity| entity.kind == resolve_collection(segment))
    }

    /// Chooses an id for `segment`: usually a recent one, and the target member's if the entity belongs to a member.
    pub fn choose_id(&mut self, segment: &str) -> String {
        let kind = resolve_collection(segment);
        let all: Vec<_> = self.entities.iter().rev().filter(|entity| entity.kind == kind).collect();
        let matches_target_member = |entity: &&&EntityRow| {
            entity.member_id.as_ref().is_none_or(|id| (*id == self.member_id) != (segment == "duplicate_id"))
        };
        let mut candidates = all.iter().filter(matches_target_member);
        let chosen = match self.is_minimal {
            true => candidates.next(),
            false if self.rng.random_ratio(1, 8) => all.choose(&mut self.rng),
            false => candidates.take(4).choose(&mut self.rng),
        };
        chosen.map_or(uuid::Uuid::nil().to_string(), |entity| entity.id.clone())
    }
}

fn resolve_collection(segment: &str) -> &str {
    COLLECTION_ALIASES.iter().find(|(alias, _)| *alias == segment).map_or(segment, |(_, kind)| kind)
}
