//! One private Postgres for the whole test run, and a database for each test.
//!
//! `TEST_CLUSTER` gives a superuser URL to use instead. Multiple space-separated URLs are a Citus coordinator and
//! its workers.

use std::{
    iter::{once, repeat},
    os::unix::process::CommandExt,
    process::{Child, Command, Stdio},
};

use binjari_migration::{APP_ROLE, Address, PrivatePostgres, distribute_tables, migrate};
use tempfile::TempDir;
use tokio::sync::{Mutex, OnceCell};
use tokio_postgres::Client;
use url::Url;
use uuid::Uuid;

const TEMPLATE_DATABASE: &str = "migrated";

/// A static is never dropped, so this script does the cleanup. It waits for EOF on stdin, which comes however the
/// test process exits, and then stops the server and removes its directories.
const CLEANUP_SCRIPT: &str = r#"cat; lock="$1/postgres/postmaster.pid"; sockets=$(sed -n 5p "$lock")
    kill -QUIT "$(sed -n 1p "$lock")"; sleep 2; rm -rf "$1" "$sockets""#;

struct SharedCluster {
    postgres: PrivatePostgres,
    _cleanup_process: Child,
}

async fn get_shared_cluster() -> &'static Address {
    static CLUSTER: OnceCell<SharedCluster> = OnceCell::const_new();
    let cluster = CLUSTER.get_or_init(async || {
        let directory = tempfile::Builder::new().prefix("binjari-tests-").tempdir().unwrap().keep();
        let postgres = PrivatePostgres::start(&directory.join("postgres")).unwrap();
        let mut cleanup_process = Command::new("sh");
        cleanup_process.args(["-c", CLEANUP_SCRIPT, "sh"]).arg(&directory).process_group(0);
        let cleanup_process =
            cleanup_process.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();

        // No test crashes this cluster, so it needs no durability.
        for statement in
            ["alter system set fsync = off", "select pg_reload_conf()", &format!("create database {TEMPLATE_DATABASE}")]
        {
            postgres.address().execute_as_admin(statement).await.unwrap();
        }
        migrate(&postgres.address().admin_url(TEMPLATE_DATABASE)).await.unwrap();
        SharedCluster { postgres, _cleanup_process: cleanup_process }
    });
    cluster.await.postgres.address()
}

pub struct TestDatabase {
    /// The superuser URL of each node of the cluster.
    nodes: Vec<Url>,
    pub name: String,
}

fn read_configured_nodes() -> Option<Vec<Url>> {
    Some(std::env::var("TEST_CLUSTER").ok()?.split_whitespace().map(|url| url.parse().unwrap()).collect())
}

fn to_single_node(address: &Address) -> Vec<Url> {
    vec![address.admin_url("postgres").parse().unwrap()]
}

async fn execute_statement(url: &str, statement: &str) {
    let node = open_connection(url).await;
    node.batch_execute(statement).await.expect(statement);
}

impl TestDatabase {
    pub async fn create_migrated() -> Self {
        match read_configured_nodes() {
            Some(_) => Self::create_empty().await.migrate().await,
            None => Self::create(to_single_node(get_shared_cluster().await), TEMPLATE_DATABASE).await,
        }
    }

    pub async fn create_empty() -> Self {
        match read_configured_nodes() {
            Some(nodes) => Self::create(nodes, "template0").await,
            None => Self::create(to_single_node(get_shared_cluster().await), "template0").await,
        }
    }

    /// Terminates every connection to this database, and returns a copy of it.
    pub async fn copy(&self) -> Self {
        let disconnect =
            format!("select pg_terminate_backend(pid) from pg_stat_activity where datname = '{}'", self.name);
        execute_statement(self.nodes[0].as_str(), &disconnect).await;
        Self::create(self.nodes.clone(), &self.name).await
    }

    async fn create(nodes: Vec<Url>, template: &str) -> Self {
        let name = format!("test_{}", Uuid::new_v4().simple());
        for node in &nodes {
            execute_statement(node.as_str(), &format!("create database {name} template {template}")).await;
        }
        Self { nodes, name }
    }

    async fn migrate(self) -> Self {
        migrate(&self.admin_url()).await.unwrap();
        if self.nodes.len() > 1 {
            // Citus propagates the roles to each worker again, and concurrent propagations conflict.
            static CITUS_SETUP_LOCK: Mutex<()> = Mutex::const_new(());
            let _guard = CITUS_SETUP_LOCK.lock().await;
            for (node, citus_function) in
                self.nodes.iter().zip(once("citus_set_coordinator_host").chain(repeat("citus_add_node")))
            {
                execute_statement(self.get_node_url(node).as_str(), "create extension citus").await;
                execute_statement(
                    &self.admin_url(),
                    &format!("select {citus_function}('{}', {})", node.host().unwrap(), node.port().unwrap()),
                )
                .await;
            }
            distribute_tables(&self.admin_url()).await.unwrap();
        }
        self
    }

    fn get_node_url(&self, node: &Url) -> Url {
        let mut url = node.clone();
        url.set_path(&self.name);
        url
    }

    pub fn role_url(&self, role: &str) -> String {
        self.get_node_url(&self.nodes[0]).query_pairs_mut().append_pair("user", role).finish().to_string()
    }

    pub fn app_url(&self) -> String {
        self.role_url(APP_ROLE)
    }

    pub fn admin_url(&self) -> String {
        self.get_node_url(&self.nodes[0]).into()
    }

    /// Runs SQL as the superuser, and returns the first column of its rows as text.
    pub async fn query_column(&self, statement: &str) -> Vec<String> {
        let admin = open_connection(&self.admin_url()).await;
        let rows = admin.query(statement, &[]).await.expect(statement);
        rows.iter().map(|row| row.get(0)).collect()
    }

    pub async fn count_rows(&self, from_clause: &str) -> usize {
        self.query_column(&format!("select count(*)::text from {from_clause}")).await[0].parse().unwrap()
    }

    /// Every row of every table, as text.
    pub async fn dump_rows(&self) -> String {
        let tables = self.query_column("select tablename::text from pg_tables where schemaname = 'public'").await;
        let select_rows = |table: &String| {
            format!("select {} from {table} t", if table == "upload" { "encode(bytes, 'escape')" } else { "t::text" })
        };
        self.query_column(&format!(
            "{} order by 1",
            tables.iter().map(select_rows).collect::<Vec<_>>().join(" union all ")
        ))
        .await
        .join("\n")
    }

    pub async fn drop_database(&self) {
        for node in &self.nodes {
            execute_statement(node.as_str(), &format!("drop database {} with (force)", self.name)).await;
        }
    }
}

/// A durable cluster dedicated to one test, which may crash it.
pub struct DedicatedCluster {
    pub postgres: PrivatePostgres,
    directory: TempDir,
}

impl DedicatedCluster {
    pub fn start() -> Self {
        let directory = tempfile::tempdir().unwrap();
        Self { postgres: PrivatePostgres::start(&directory.path().join("postgres")).unwrap(), directory }
    }

    pub fn read_log(&self) -> String {
        std::fs::read_to_string(self.directory.path().join("postgres/server.log")).unwrap()
    }

    pub async fn create_empty_database(&self) -> TestDatabase {
        TestDatabase::create(to_single_node(self.postgres.address()), "template0").await
    }

    pub async fn create_migrated_database(&self) -> TestDatabase {
        self.create_empty_database().await.migrate().await
    }

    /// Runs a Postgres client program, and returns its stdout.
    pub async fn run_program(&self, program: &str, arguments: &[&str]) -> String {
        let output =
            tokio::process::Command::new(self.postgres.program_path(program)).args(arguments).output().await.unwrap();
        assert!(output.status.success(), "{program}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }
}

/// Opens one connection for raw SQL that bypasses the application.
pub async fn open_connection(url: &str) -> Client {
    binjari_db::connect(url).await.unwrap()
}

/// Returns the message of the error with which Postgres rejected a statement.
pub fn get_server_message(error: tokio_postgres::Error) -> String {
    error.as_db_error().unwrap_or_else(|| panic!("expected an error from Postgres, got {error:?}")).to_string()
}
