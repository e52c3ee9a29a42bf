use std::fs::File;

use binjari_domain::kernel::{Clock, Database, Keys};
use binjari_tests::{
    DedicatedCluster, MockSmsProvider, Process, SECRET, SmsProtocol, TestDatabase, build_command, find_free_port,
};
use nix::sys::signal::Signal;
use tempfile::TempDir;
use tokio::process::Command;

use super::seed::SeededStudio;

/// `binjari serve` and `binjari-worker`, on a new cluster with Postgres's default settings.
pub struct Stack {
    pub api: Process,
    pub worker: Process,
    pub database: TestDatabase,
    pub cluster: DedicatedCluster,
    pub provider: MockSmsProvider,
    _logs: TempDir,
}

impl Stack {
    pub async fn start() -> Self {
        let (cluster, logs) = (DedicatedCluster::start(), tempfile::tempdir().unwrap());
        let (database, provider) = (
            cluster.create_migrated_database().await,
            MockSmsProvider::start(SmsProtocol::Solapi, &Clock::system()).await,
        );
        provider.lock_state().page_size = 50;

        // Requests are logged and counted as in production, but the rate limits are too high to be reached.
        let start = async |name, arguments: &[&str]| {
            let limits = ["PER_ADDRESS", "PER_LOGIN", "SIGN_INS_PER_PHONE", "SIGN_INS_PER_ADDRESS"];
            let mut program = build_configured_command(name, &database);
            program
                .args(arguments)
                .envs(provider.list_env_vars())
                .env("BINJARI_LISTEN", format!("127.0.0.1:{}", find_free_port()));
            program.envs(limits.map(|limit| (format!("BINJARI_LIMITS__{limit}"), "100000000")));
            program
                .envs(std::env::vars().filter(|(name, _)| name.starts_with("BINJARI_") || name.starts_with("TOKIO_")));
            Process::start(program.stderr(File::create(logs.path().join(name)).unwrap())).await
        };
        let (api, worker) = (start("binjari", &["serve"]).await, start("binjari-worker", &[]).await);
        Self { api, worker, database, cluster, provider, _logs: logs }
    }

    pub fn connect(&self, clock: Clock) -> Database {
        Database::new(&self.database.app_url(), 16, clock, Keys::new(SECRET.into())).unwrap()
    }

    /// Vacuums and analyzes the tables, as autovacuum eventually would after seeding.
    pub async fn analyze(&self) {
        self.database.query_column("vacuum analyze").await;
    }

    pub async fn copy_studio(&self, original: &SeededStudio, prefix: &str, count: usize) {
        let copy = include_str!("copy_studio.sql").replace(":prefix", prefix).replace(":count", &count.to_string());
        self.database.query_column(&copy.replace(":studio", &original.studio.id.to_string())).await;
        self.analyze().await;
    }

    /// Stops the API and the worker before the database.
    pub async fn stop(self) {
        self.api.stop_with_signal(Signal::SIGTERM).await;
        self.worker.stop_with_signal(Signal::SIGTERM).await;
    }

    pub async fn run_audit(&self) -> String {
        self.run_command(&["audit"], &[]).await.lines().last().unwrap().into()
    }

    /// Runs `binjari`, and returns its stdout.
    pub async fn run_command(&self, arguments: &[&str], environment: &[(&str, &str)]) -> String {
        let mut program = build_configured_command("binjari", &self.database);
        program.args(arguments).envs(self.provider.list_env_vars()).envs(environment.iter().copied());
        let output = program.output().await.unwrap();
        let stdout = String::from_utf8(output.stdout).unwrap();
        assert!(output.status.success(), "{stdout}{}", String::from_utf8_lossy(&output.stderr));
        stdout
    }
}

fn build_configured_command(name: &str, database: &TestDatabase) -> Command {
    let mut program = build_command(name);
    program.env("DATABASE_URL", database.app_url()).env("BINJARI_SECRET", SECRET);
    program
}

/// Reads `field` in megabytes: `VmRSS` is the current resident set size, and `VmHWM` its peak. Linux only.
pub fn read_memory_mb(process: &Process, field: &str) -> String {
    let status = std::fs::read_to_string(format!("/proc/{}/status", process.pid())).unwrap_or_default();
    let kilobytes =
        status.lines().find_map(|line| line.strip_prefix(field)?.split_whitespace().nth(1)?.parse::<u64>().ok());
    kilobytes.map_or("?".into(), |kilobytes| (kilobytes / 1024).to_string())
}
