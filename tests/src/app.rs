use std::{
    future::pending,
    ops::Deref,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicBool, Ordering},
    },
};

use binjari_config::{Limits, Site, install_tls};
use binjari_domain::{
    kernel::{Clock, Database, Keys},
    platform,
    platform::{admins, sign_in},
    queries::audit,
};
use binjari_entity::Instant;
use binjari_templates::Templates;
use binjari_worker::{Worker, providers::ProviderChain, rendering::render_kakao_template};
use secrecy::{ExposeSecret, SecretString};
use totp_rs::Totp;

use crate::{MockSmsProvider, ProviderBehavior, SmsProtocol, TestClient, TestDatabase, parse_seoul_time};

pub const SECRET: &str = "a secret that only the tests use, made up";

pub static TEMPLATES: LazyLock<Arc<Templates>> = LazyLock::new(|| Arc::new(Templates::load().unwrap()));

/// The web service on a free port, with its own database and a manually advanced clock.
/// Jobs run only when a test requests it, so that the test can also check the state before they run.
pub struct TestApp {
    pub database: TestDatabase,
    pub db: Database,
    pub port: u16,
    pub worker: Worker,
    /// The provider, and its fallback if it has one.
    pub sms_providers: Vec<MockSmsProvider>,
    is_audited: AtomicBool,
}

impl TestApp {
    /// Starts at 09:00 on Monday 31 August 2026, in Seoul.
    pub async fn start() -> Arc<Self> {
        Self::with_providers(&[SmsProtocol::Solapi]).await
    }

    pub async fn with_providers(protocols: &[SmsProtocol]) -> Arc<Self> {
        Self::start_with(TestDatabase::create_migrated().await, protocols, &[]).await
    }

    /// Starts with the manual's KakaoTalk templates registered for the message `kinds`.
    pub async fn with_kakao(kinds: &[&str]) -> Arc<Self> {
        Self::start_with(TestDatabase::create_migrated().await, &[SmsProtocol::Solapi], kinds).await
    }

    pub async fn with_database(database: TestDatabase) -> Arc<Self> {
        Self::start_with(database, &[SmsProtocol::Solapi], &[]).await
    }

    async fn start_with(database: TestDatabase, protocols: &[SmsProtocol], kakao_kinds: &[&str]) -> Arc<Self> {
        install_tls();
        // The output is shown only if the test fails.
        let _ = tracing_subscriber::fmt()
            .with_env_filter("error,binjari_worker::providers=off")
            .with_test_writer()
            .try_init();
        let clock = Clock::frozen_at(parse_seoul_time("08-31 09:00"));
        let db = Database::new(&database.app_url(), 8, clock.clone(), Keys::new(SECRET.into())).unwrap();
        let listener = binjari::listen(([127, 0, 0, 1], 0).into()).unwrap();
        let port = listener.local_addr().unwrap().port();

        let sms_providers =
            futures_util::future::join_all(protocols.iter().map(|protocol| MockSmsProvider::start(*protocol, &clock)))
                .await;
        for kind in kakao_kinds {
            let template = render_kakao_template(&TEMPLATES, serde_json::from_value((*kind).into()).unwrap()).unwrap();
            sms_providers[0].lock_state().templates.push(((*kind).into(), template.unwrap()));
        }
        let providers = ProviderChain::new(sms_providers.iter().map(MockSmsProvider::build_client).collect(), &clock);
        let worker = Worker::new(db.clone(), Site::localhost(port), TEMPLATES.clone(), providers);
        let app = binjari::App::new(db.clone(), Site::localhost(port), TEMPLATES.clone());
        let app = app.with_rate_limits(Limits::UNLIMITED, vec!["127.0.0.1/32".parse().unwrap()]);
        tokio::spawn(binjari::serve(listener, binjari::Service::new(Arc::new(app)), pending()));
        Arc::new(Self { database, db, port, worker, sms_providers, is_audited: AtomicBool::new(false) })
    }

    pub fn sms_provider(&self) -> &MockSmsProvider {
        &self.sms_providers[0]
    }

    pub fn set_provider_behavior(&self, behavior: ProviderBehavior) {
        self.sms_provider().lock_state().behavior = behavior;
    }

    /// Signs in as the admin `ops`. Skips the password and the TOTP code, which the console's tests cover.
    pub async fn sign_in_admin(&self) -> TestClient {
        create_admin_client(&self.db, self.port).await
    }

    /// Runs every job that is due.
    pub async fn run_due_jobs(&self) {
        self.worker.drain().await.unwrap();
    }

    /// Advances the clock to `time`, running due jobs before and after.
    pub async fn advance_clock_to(&self, time: &str) {
        self.run_due_jobs().await;
        self.advance_clock_without_jobs(time);
        self.run_due_jobs().await;
    }

    pub fn advance_clock_without_jobs(&self, time: &str) {
        assert!(self.db.clock().now() <= parse_seoul_time(time), "the clock cannot go back to {time}");
        self.db.clock().advance_to(parse_seoul_time(time));
    }

    /// Lists the invariants that the audit reports as violated.
    pub async fn list_invariant_violations(&self) -> Vec<String> {
        let studios = audit::audit_all_studios(&self.db).await.unwrap();
        studios.into_iter().flat_map(|studio| studio.violations).map(|breach| breach.invariant).collect()
    }

    /// Must be the last call of every test. Asserts that no job has failed and that the audit is clean.
    pub async fn audit_and_close(&self) {
        self.set_provider_behavior(ProviderBehavior::Up);
        self.run_due_jobs().await;
        let failing = "select error_message from fang_tasks where error_message is not null";
        assert_eq!(self.query_column(failing).await, Vec::<String>::new());
        assert_eq!(self.list_invariant_violations().await, Vec::<String>::new());
        self.close_without_audit().await;
    }

    /// For a test that creates a failed job, and checks [`Self::list_invariant_violations`] itself.
    pub async fn close_without_audit(&self) {
        self.is_audited.store(true, Ordering::Relaxed);
        self.db.close();
        self.database.drop_database().await;
    }
}

impl Deref for TestApp {
    type Target = TestDatabase;

    fn deref(&self) -> &TestDatabase {
        &self.database
    }
}

impl Drop for TestApp {
    fn drop(&mut self) {
        assert!(*self.is_audited.get_mut() || std::thread::panicking(), "a test must end with an audit");
    }
}

pub async fn create_admin_client(db: &Database, port: u16) -> TestClient {
    let session = db.transact(platform::get_platform_studio(), async |tx| {
        if admins::list_admin_names(tx).await?.is_empty() {
            admins::add_admin(tx, "ops", &SECRET.into()).await?;
        }
        sign_in::impersonate_admin(tx, "ops", "127.0.0.1").await
    });
    let mut admin = TestClient::anonymous("admin.localhost", port);
    admin.token = Some(session.await.unwrap().0.expose_secret().into());
    admin
}

/// Generates the TOTP code for `key` at `now`.
pub fn generate_totp_code(key: &SecretString, now: Instant) -> String {
    Totp::from_url(key.expose_secret()).unwrap().generate(now.timestamp().unsigned_abs()).to_string()
}
