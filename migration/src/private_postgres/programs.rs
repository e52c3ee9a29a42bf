use std::{
    fs::{self, File, Permissions},
    os::unix::{
        fs::{PermissionsExt, chown},
        process::CommandExt,
    },
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use command_fds::{CommandFdExt, FdMapping};
use nix::unistd::{Uid, User};

const DATA_DIRECTORY_FD: i32 = 9;

/// The installed Postgres binaries, and the user that runs them.
pub(super) struct Programs {
    directory: PathBuf,
    /// Postgres refuses to run as root, so root runs it as the `postgres` user.
    run_as: Option<User>,
}

impl Programs {
    pub(super) fn find() -> Result<Self> {
        let directory = find_newest_debian_install()
            .or_else(|| Some(which::which("initdb").ok()?.canonicalize().ok()?.parent()?.to_owned()))
            .context("Postgres is not installed: `apt-get install postgresql` or `brew install postgresql@17`")?;
        let run_as = if Uid::effective().is_root() {
            Some(User::from_name("postgres")?.context("Postgres refuses root, and there is no `postgres` user")?)
        } else {
            None
        };
        Ok(Self { directory, run_as })
    }

    pub(super) fn path(&self, program: &str) -> PathBuf {
        self.directory.join(program)
    }

    /// Makes `directory` private to the user that runs Postgres.
    pub(super) fn restrict_to_postgres_user(&self, directory: &Path) -> Result<()> {
        fs::set_permissions(directory, Permissions::from_mode(0o700))?;
        if let Some(user) = &self.run_as {
            chown(directory, Some(user.uid.as_raw()), Some(user.gid.as_raw()))?;
        }
        Ok(())
    }

    /// Runs `program` on `cluster`. `arguments` receives the data directory's path as the child process sees it.
    pub(super) fn run(&self, program: &str, cluster: &Path, arguments: impl Fn(&str) -> Vec<String>) -> Result<()> {
        let mut command = Command::new(self.path(program));
        let data_path = match &self.run_as {
            None => cluster.canonicalize()?.display().to_string(),
            // An ancestor directory, such as /root, may be accessible only to root. An inherited file
            // descriptor gives access without changing the ancestors' permissions.
            Some(user) => {
                let parent_fd = File::open(cluster)?.into();
                command.fd_mappings(vec![FdMapping { parent_fd, child_fd: DATA_DIRECTORY_FD }])?;
                command.uid(user.uid.as_raw()).gid(user.gid.as_raw());
                format!("/proc/self/fd/{DATA_DIRECTORY_FD}")
            }
        };
        let output = command.current_dir("/").env("PGDATA", &data_path).args(arguments(&data_path)).output()?;
        ensure!(output.status.success(), "{program} failed: {}", String::from_utf8_lossy(&output.stderr));
        Ok(())
    }
}

/// Debian installs the server binaries outside PATH, in one directory per version.
fn find_newest_debian_install() -> Option<PathBuf> {
    fs::read_dir("/usr/lib/postgresql")
        .ok()?
        .flatten()
        .filter_map(|entry| Some((entry.file_name().to_str()?.parse::<u32>().ok()?, entry.path().join("bin"))))
        .filter(|(_, directory)| directory.join("initdb").exists())
        .max()
        .map(|(_, directory)| directory)
}
