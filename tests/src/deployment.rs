//! The real binaries, run as an operator runs them, with mocks for the SMS provider and for Sentry.

use std::{
    fs::File,
    process::Stdio,
    sync::{Arc, Mutex},
};

use binjari_domain::{
    kernel::{Clock, Database, Keys},
    workflows::{studio_creation, studio_creation::NewStudio},
};
use chrono::TimeDelta;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::{
    net::TcpStream,
    process::{Child, Command},
};

use crate::{
    MockSmsProvider, Process, SECRET, SmsProtocol, TestClient, TestDatabase, build_command, extract_sign_in_code,
    find_free_port, get_id, start_mock_server, wait_until,
};

pub struct Deployment {
    pub database: TestDatabase,
    pub sms_provider: MockSmsProvider,
    /// The port of the first API process, which generated links also use.
    pub port: u16,
    redis_port: u16,
    sentry_port: u16,
    sentry_events: Arc<Mutex<Vec<Value>>>,
    directory: TempDir,
}

impl Deployment {
    pub async fn with_database(database: TestDatabase) -> Self {
        let sentry_events = Arc::<Mutex<Vec<Value>>>::default();
        let received = sentry_events.clone();
        let sentry_port = start_mock_server(move |mut request| {
            let received = received.clone();
            async move {
                assert!(request.uri().path() == "/api/1/envelope/" && request.header("x-sentry-auth").is_some());
                let envelope = request.take_body().into_string().await.unwrap();
                received.lock().unwrap().extend(envelope.lines().nth(2).map(|event| event.parse().unwrap()));
                poem::Response::default()
            }
        });
        let (sentry_port, sms_provider) =
            (sentry_port.await, MockSmsProvider::start(SmsProtocol::Solapi, &Clock::system()).await);
        let (port, redis_port, directory) = (find_free_port(), find_free_port(), tempfile::tempdir().unwrap());
        Self { database, sms_provider, port, redis_port, sentry_port, sentry_events, directory }
    }

    /// A deployment with the studio `moon`, whose owner has the number 010-0000-1000.
    pub async fn with_studio() -> Self {
        Self::with_studio_in(TestDatabase::create_migrated().await).await
    }

    pub async fn with_studio_in(database: TestDatabase) -> Self {
        let deployment = Self::with_database(database).await;
        let db = Database::new(&deployment.database.app_url(), 1, Clock::system(), Keys::new(SECRET.into()));
        let (name, owner_name, owner_phone) = ("Moon".into(), "Owner".into(), "010-0000-1000".into());
        let moon = NewStudio { slug: "moon".into(), name, owner_name, owner_phone, timezone: None };
        studio_creation::create_unmetered_studio(&db.unwrap(), &moon).await.unwrap();
        deployment
    }

    pub fn build_command(&self, program: &str) -> Command {
        let mut command = build_command(program);
        command.envs(self.sms_provider.list_env_vars()).envs([
            ("DATABASE_URL", self.database.app_url()),
            ("BINJARI_SECRET", SECRET.into()),
            ("BINJARI_BASE_URL", format!("http://localhost:{}", self.port)),
            ("BINJARI_LISTEN", format!("127.0.0.1:{}", self.port)),
            ("BINJARI_REDIS_URL", self.redis_url()),
            ("BINJARI_SENTRY_DSN", format!("http://key@127.0.0.1:{}/1", self.sentry_port)),
        ]);
        command
    }

    pub async fn start_api(&self, settings: &[(&str, &str)]) -> Process {
        self.start_process(self.build_command("binjari").arg("serve"), settings).await
    }

    pub async fn start_worker(&self, settings: &[(&str, &str)]) -> Process {
        self.start_process(&mut self.build_command("binjari-worker"), settings).await
    }

    async fn start_process(&self, command: &mut Command, settings: &[(&str, &str)]) -> Process {
        let log = File::options().create(true).append(true).open(self.directory.path().join("log")).unwrap();
        Process::start(command.envs(settings.iter().copied()).stderr(log)).await
    }

    pub fn redis_url(&self) -> String {
        format!("redis://127.0.0.1:{}", self.redis_port)
    }

    /// Starts a real Redis server, which is killed on drop.
    pub async fn start_redis(&self) -> Child {
        let mut redis = Command::new("redis-server");
        redis.args(["--port", &self.redis_port.to_string(), "--bind", "127.0.0.1", "--save", ""]);
        redis.current_dir(&self.directory).stdout(Stdio::null()).kill_on_drop(true);
        let redis = redis.spawn().expect("redis-server is not installed");
        wait_until(async || TcpStream::connect(("127.0.0.1", self.redis_port)).await.is_ok()).await;
        redis
    }

    /// Returns the combined stderr of all processes.
    pub fn read_log(&self) -> String {
        std::fs::read_to_string(self.directory.path().join("log")).unwrap()
    }

    /// Returns the events that the mock Sentry server has received.
    pub fn list_sentry_events(&self) -> Vec<Value> {
        self.sentry_events.lock().unwrap().clone()
    }

    pub async fn wait_for_sign_in_code(&self, phone: &str) -> String {
        extract_sign_in_code(&self.sms_provider.wait_for_text(phone, "인증번호").await)
    }

    /// Signs in at `moon` with an SMS code. Requires a running worker.
    pub async fn sign_in(&self, phone: &str) -> TestClient {
        let mut client = TestClient::anonymous("moon.localhost", self.port);
        client.post("/auth/code", json!({ "phone": phone })).await.assert_ok();
        let session = client
            .post("/auth/token", json!({ "phone": phone, "code": self.wait_for_sign_in_code(phone).await }))
            .await
            .assert_ok();
        (client.token, client.phone) = (session["token"].as_str().map(String::from), phone.into());
        client.id = get_id(&client.get("/me").await.assert_ok()).into();
        client
    }

    /// Creates a signed-in member with a pass of 100 uses.
    pub async fn create_member(&self, owner: &TestClient, name: &str, phone: &str) -> TestClient {
        let member = owner.post("/members", json!({ "name": name, "phone": phone })).await.assert_ok();
        let pass = json!({ "name": "Many", "total": 100, "starts_on": "2020-01-01", "ends_on": "2099-01-01" });
        owner.post(&format!("/members/{}/passes", get_id(&member)), pass).await.assert_ok();
        self.sign_in(phone).await
    }

    /// Creates a class with capacity 1.
    pub async fn create_class(&self, owner: &TestClient, days_ahead: i64) -> String {
        owner.patch("/settings", json!({ "min_capacity": 1 })).await.assert_ok();
        let starts_at = Clock::system().now() + TimeDelta::days(days_ahead);
        let ends_at = starts_at + TimeDelta::hours(1);
        let class = json!({ "name": "Reformer", "starts_at": starts_at, "ends_at": ends_at, "capacity": 1 });
        get_id(&owner.post("/classes", class).await.assert_ok()).into()
    }

    pub async fn assert_audit_passes(&self) {
        let audit = self.build_command("binjari").arg("audit").output().await.unwrap();
        assert!(audit.status.success(), "{audit:?}");
    }
}
