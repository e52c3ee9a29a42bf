//! The demo's persistent state, other than the database.

use std::{
    fs::{self, File},
    io::{ErrorKind, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use base64::{Engine, prelude::BASE64_STANDARD};
use binjari_domain::kernel::Clock;
use chrono::TimeDelta;
use secrecy::SecretString;

const CLOCK_OFFSET_FILE: &str = "clock-lead-microseconds";

pub(super) struct DataDir {
    directory: PathBuf,
    /// The OS releases this file lock when the process exits, even after a crash.
    _lock: File,
}

pub(super) fn get_cluster_directory(directory: &Path) -> PathBuf {
    directory.join("postgres")
}

/// Returns the system clock plus the saved offset.
pub(crate) fn load_demo_clock(directory: &Path) -> Result<Clock> {
    Ok(Clock::with_offset(TimeDelta::microseconds(
        read_optional_file(directory, CLOCK_OFFSET_FILE)?.map_or(Ok(0), |offset| offset.parse())?,
    )))
}

fn read_optional_file(directory: &Path, name: &str) -> Result<Option<String>> {
    match fs::read_to_string(directory.join(name)) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => Ok(Some(result?)),
    }
}

impl DataDir {
    pub fn open(directory: &Path) -> Result<Self> {
        fs::create_dir_all(directory).with_context(|| format!("cannot create {}", directory.display()))?;
        let lock =
            File::create(directory.join("lock")).with_context(|| format!("cannot write in {}", directory.display()))?;
        lock.try_lock().ok().with_context(|| format!("another demo is running in {}", directory.display()))?;
        Ok(Self { directory: directory.to_owned(), _lock: lock })
    }

    pub fn outbox_path(&self) -> PathBuf {
        self.directory.join("texts.jsonl")
    }

    pub fn load_or_create_secret(&self) -> Result<SecretString> {
        if let Some(secret) = read_optional_file(&self.directory, "secret")? {
            return Ok(secret.into());
        }
        let secret = BASE64_STANDARD.encode(rand::random::<[u8; 32]>());
        self.write_atomically("secret", &secret)?;
        Ok(secret.into())
    }

    pub fn save_clock_offset(&self, offset: TimeDelta) -> Result<()> {
        self.write_atomically(CLOCK_OFFSET_FILE, &offset.num_microseconds().unwrap_or_default().to_string())
    }

    /// Replaces the file `name` atomically, so that a crash leaves either the old or the new contents.
    fn write_atomically(&self, name: &str, contents: &str) -> Result<()> {
        let mut file = tempfile::NamedTempFile::new_in(&self.directory)?;
        file.write_all(contents.as_bytes())?;
        file.as_file().sync_all()?;
        file.persist(self.directory.join(name))?;
        Ok(())
    }
}
