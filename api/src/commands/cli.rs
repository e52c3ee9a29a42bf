use std::{path::PathBuf, process::ExitCode};

use anyhow::Result;
use binjari_config::{Config, start_monitoring};
use binjari_domain::kernel::Clock;
use clap::{Parser, Subcommand};

use super::{admin, audit, doctor, serve};
use crate::demo;

/// Booking for small studios, with a strictly first-come, first-served waitlist.
#[derive(Parser)]
#[command(name = "binjari", version)]
struct Arguments {
    /// A TOML file that overrides the defaults
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run everything on this machine, with sample studios and a private Postgres
    Demo {
        /// The port to listen on; 0 selects a free port
        #[arg(long, default_value_t = 8080)]
        port: u16,
        /// The directory in which the demo persists its data
        #[arg(long, value_name = "DIR", default_value = "demo-data")]
        data_dir: PathBuf,
    },
    /// Serve the pages and the JSON API from DATABASE_URL
    Serve,
    /// Migrate DATABASE_URL to the current schema
    Migrate {
        /// The database is a Citus coordinator: distribute the tables by studio
        #[arg(long)]
        citus: bool,
    },
    /// Manage who can sign in to the console
    #[command(subcommand)]
    Admin(admin::Command),
    /// Check the database, its role, Redis, the SMS providers and the worker
    Doctor,
    /// Recompute every invariant from the rows, and fail on a violation
    Audit {
        /// Check the running demo that uses this directory, instead of DATABASE_URL
        #[arg(long, value_name = "DIR")]
        data_dir: Option<PathBuf>,
    },
}

/// Parses the command line and runs the subcommand.
///
/// A future is compiled in the crate that polls it. Were this `async`, `main.rs` would compile much of this crate again.
#[tokio::main]
pub async fn run() -> Result<ExitCode> {
    let arguments = Arguments::parse();
    let mut config = Config::load(arguments.config.as_deref())?;
    if matches!(arguments.command, Command::Demo { .. }) {
        config.log.insert_str(0, "requests=off,");
    }
    let _monitoring = start_monitoring(&config, "binjari")?;
    match arguments.command {
        Command::Demo { port, data_dir } => demo::run_demo(port, &data_dir, &config).await?,
        Command::Serve => serve::run_server(config).await?,
        Command::Admin(command) => admin::run_admin_command(command, &config).await?,
        Command::Doctor => return Ok(doctor::run_doctor(&config).await),
        Command::Migrate { citus } => {
            binjari_migration::migrate(config.database_url()?).await?;
            if citus {
                binjari_migration::distribute_tables(config.database_url()?).await?;
            }
            println!("the schema is up to date");
        }
        Command::Audit { data_dir: None } => return audit::run_audit(config.database_url()?, Clock::system()).await,
        Command::Audit { data_dir: Some(data_directory) } => {
            return audit::run_audit(
                &demo::get_demo_database_url(&data_directory)?,
                demo::load_demo_clock(&data_directory)?,
            )
            .await;
        }
    }
    Ok(ExitCode::SUCCESS)
}
