use std::{
    fs,
    os::unix::net::UnixStream,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

use crate::connection::{APP_ROLE, open_connection, query_boolean};

pub(super) const ADMIN_ROLE: &str = "postgres";
pub(super) const LOCK_FILE: &str = "postmaster.pid";

/// The Unix socket address of a private Postgres.
#[derive(Clone)]
pub struct Address {
    socket_directory: PathBuf,
    port: String,
}

impl Address {
    /// Reads the address of the server that runs in `data_directory` from its lock file.
    pub fn from_data_directory(data_directory: &Path) -> Result<Self> {
        let not_running = || format!("no Postgres is running in {}", data_directory.display());
        let lock_file = fs::read_to_string(data_directory.join(LOCK_FILE)).with_context(not_running)?;
        let mut lines = lock_file.lines().skip(3);
        let (port, socket_directory) = lines.next().zip(lines.next()).with_context(not_running)?;
        Ok(Self { socket_directory: socket_directory.into(), port: port.to_owned() })
    }

    pub fn url(&self, role: &str, database: &str) -> String {
        format!("postgres:///{database}?host={}&port={}&user={role}", self.socket_directory.display(), self.port)
    }

    pub fn app_url(&self, database: &str) -> String {
        self.url(APP_ROLE, database)
    }

    pub fn admin_url(&self, database: &str) -> String {
        self.url(ADMIN_ROLE, database)
    }

    /// Executes a cluster-level statement, such as `create database`.
    pub async fn execute_as_admin(&self, statement: &str) -> Result<()> {
        let db = open_connection(&self.admin_url("postgres")).await?;
        Ok(db.batch_execute(statement).await?)
    }

    pub async fn has_database(&self, name: &'static str) -> Result<bool> {
        let db = open_connection(&self.admin_url("postgres")).await?;
        query_boolean(&db, &format!("select exists (select from pg_database where datname = '{name}')")).await
    }

    pub(super) fn is_listening(&self) -> bool {
        UnixStream::connect(self.socket_path("")).is_ok()
    }

    /// Removes the socket and its directory, ignoring errors for paths that no longer exist.
    pub(super) fn remove_socket_directory(&self) {
        let _ = fs::remove_file(self.socket_path(""));
        let _ = fs::remove_file(self.socket_path(".lock"));
        let _ = fs::remove_dir(&self.socket_directory);
    }

    fn socket_path(&self, suffix: &str) -> PathBuf {
        self.socket_directory.join(format!(".s.PGSQL.{}{suffix}", self.port))
    }
}
