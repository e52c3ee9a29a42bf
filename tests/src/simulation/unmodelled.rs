//! Fuzzes the operations that the model omits, in a separate studio and in the console.

use std::sync::Arc;

use binjari_domain::identity::sign_in;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::json;

use super::Coverage;
use crate::{RequestFuzzer, Role, Route, Site, TestApp, TestClient, TestResponse, TestStudio, seed_fixtures};

pub struct UnmodelledRunner {
    studio: TestStudio,
    fuzzer: RequestFuzzer,
    routes: Vec<&'static Route>,
    rng: StdRng,
}

impl UnmodelledRunner {
    pub async fn new(app: &Arc<TestApp>, seed: u64) -> Self {
        let studio = TestStudio::create_in(app.clone(), &format!("seed{seed}-fuzz")).await;
        seed_fixtures(&studio).await;
        // The operator's holidays would reach the modelled studios, so `scripted.rs` covers them.
        let is_shared = |route: &Route| route.site == Site::Console && route.path.contains("/holidays");
        let routes =
            Route::all().filter(|route| route.is_json() && !route.method.is_safe() && !is_shared(route)).collect();
        Self { fuzzer: RequestFuzzer::new(&studio, seed).await, studio, routes, rng: StdRng::seed_from_u64(seed) }
    }

    pub async fn send_random_request(&mut self, coverage: &mut Coverage) {
        let route = *self.routes.choose(&mut self.rng).unwrap();
        let member = self.fuzzer.reload_entities().await;
        let caller = match route.role {
            _ if route.site == Site::Console => self.studio.sign_in_admin().await,
            Role::Member => self.sign_in(&member).await,
            _ => self.sign_in(&self.fuzzer.get_owner_id()).await,
        };
        // Occasionally the same request is sent twice.
        let (generated, key) = (self.fuzzer.generate_request(route), format!("key {}", self.rng.random_range(0..2000)));
        for _ in 0..*[1, 1, 1, 2].choose(&mut self.rng).unwrap() {
            let request = generated.build_request(&caller);
            let response =
                TestResponse::send(if self.rng.random() { request.header("idempotency-key", &key) } else { request })
                    .await;
            assert!(response.status < 500, "in {}, {generated:?} got {}", self.studio.record.slug, response.text);
            coverage.record_response(&route.to_operation_name(), &response);
            coverage.fuzzed_count += 1;
            if response.text.contains("studio_suspended") && self.rng.random_ratio(1, 3) {
                let resumption = format!("/studios/{}/resumption", self.studio.record.id);
                self.studio.sign_in_admin().await.post(&resumption, json!({})).await;
            }
        }
    }

    async fn sign_in(&self, id: &str) -> TestClient {
        let (studio, mut client) = (&self.studio, self.studio.create_anonymous_client());
        let session =
            studio.db.transact(&studio.record, async |tx| Ok(sign_in::create_session(tx, id.parse().unwrap())));
        client.token = Some(session.await.unwrap().expose_secret().into());
        client
    }
}
