//! A durable Postgres cluster in a directory, run from the installed binaries.
//!
//! It listens only on a Unix socket in a private directory, so it needs no password.

use self::address::ADMIN_ROLE;
mod address;
mod programs;

use std::{
    fs,
    path::{Path, PathBuf},
};

pub use address::Address;
use anyhow::{Context, Result};
use programs::Programs;

pub struct PrivatePostgres {
    programs: Programs,
    data_directory: PathBuf,
    address: Address,
}

impl PrivatePostgres {
    /// Starts the cluster in `data_directory`, creating it if necessary, and first stops any server orphaned by a
    /// killed process. The caller must ensure that no running process uses the directory.
    pub fn start(data_directory: &Path) -> Result<Self> {
        Self::start_with_options(data_directory, "")
    }

    /// Like [`Self::start`], with `extra_options` appended to the server's command line to override the defaults.
    pub fn start_with_options(data_directory: &Path, extra_options: &str) -> Result<Self> {
        let programs = Programs::find()?;
        if !data_directory.exists() {
            create_cluster(&programs, data_directory)?;
        }
        stop_server(&programs, data_directory)?;

        // Not inside `data_directory`: a socket path is limited to about 100 bytes.
        let socket_directory = tempfile::Builder::new().prefix("binjari-pg-").tempdir_in("/tmp")?.keep();
        programs.restrict_to_postgres_user(&socket_directory)?;
        let options =
            format!("-k {} -c listen_addresses='' -c max_connections=200 {extra_options}", socket_directory.display());
        let start_result = programs.run("pg_ctl", data_directory, |data_path| {
            ["start", "--wait", "--log", &format!("{data_path}/server.log"), "-o", &options].map(String::from).into()
        });
        start_result
            .with_context(|| format!("Postgres did not start; see {}", data_directory.join("server.log").display()))?;
        Ok(Self {
            programs,
            data_directory: data_directory.to_owned(),
            address: Address::from_data_directory(data_directory)?,
        })
    }

    /// Starts a streaming replica of this cluster in `data_directory`.
    pub fn replicate_to(&self, data_directory: &Path) -> Result<Self> {
        fs::create_dir(data_directory)?;
        self.programs.restrict_to_postgres_user(data_directory)?;
        self.programs.run("pg_basebackup", data_directory, |data_path| {
            let source = self.address.admin_url("postgres");
            ["--dbname", &source, "--pgdata", data_path, "--write-recovery-conf", "--checkpoint=fast"]
                .map(String::from)
                .into()
        })?;
        Self::start(data_directory)
    }

    /// Simulates a crash: terminates the server without a checkpoint, and restarts it with WAL recovery.
    pub fn crash_and_recover(&self) -> Result<()> {
        self.programs.run("pg_ctl", &self.data_directory, |data_path| {
            ["restart", "--wait", "--mode=immediate", "--log", &format!("{data_path}/server.log")]
                .map(String::from)
                .into()
        })
    }

    pub fn address(&self) -> &Address {
        &self.address
    }

    /// Returns the path of a Postgres binary, such as `pgbench`.
    pub fn program_path(&self, name: &str) -> PathBuf {
        self.programs.path(name)
    }
}

impl Drop for PrivatePostgres {
    fn drop(&mut self) {
        if let Err(error) = stop_server(&self.programs, &self.data_directory) {
            eprintln!("Postgres did not stop: {error:#}");
        }
    }
}

/// Initializes the cluster in a sibling directory and renames it, so that creation is atomic.
fn create_cluster(programs: &Programs, data_directory: &Path) -> Result<()> {
    let parent = data_directory.parent().context("the data directory has no parent")?;
    let staging_directory = tempfile::Builder::new().prefix("unfinished-").tempdir_in(parent)?;
    programs.restrict_to_postgres_user(staging_directory.path())?;
    programs.run("initdb", staging_directory.path(), |_| {
        ["--username", ADMIN_ROLE, "--auth=trust", "--encoding=UTF8", "--locale=C"].map(String::from).into()
    })?;
    Ok(fs::rename(staging_directory.keep(), data_directory)?)
}

fn stop_server(programs: &Programs, data_directory: &Path) -> Result<()> {
    if let Ok(address) = Address::from_data_directory(data_directory) {
        // The pid in the lock file may have been reused. Only a socket that accepts connections
        // shows that it still belongs to the server.
        if address.is_listening() {
            programs.run("pg_ctl", data_directory, |_| ["stop", "--wait", "--mode=fast"].map(String::from).into())?;
        }
        address.remove_socket_directory();
    }
    let lock_file = data_directory.join(address::LOCK_FILE);
    if lock_file.exists() {
        fs::remove_file(lock_file)?;
    }
    Ok(())
}
