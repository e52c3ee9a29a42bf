use std::io::stdin;

use anyhow::{Result, anyhow};
use binjari_config::Config;
use binjari_domain::{platform, platform::admins};
use binjari_entity::Language;
use binjari_templates::Templates;
use clap::{Args, Subcommand};
use qrcode::{QrCode, render::unicode::Dense1x2};
use rand::distr::{Alphanumeric, SampleString};
use secrecy::{ExposeSecret, SecretString};

use super::database::connect_database;
use crate::web::HttpError;

const GENERATED_PASSWORD_LENGTH: usize = 24;

#[derive(Subcommand)]
pub(super) enum Command {
    /// Create an admin, and print the password and TOTP key once
    Add(Credentials),
    /// Give an admin a new password and TOTP key
    Reset(Credentials),
    /// Revoke an admin's access
    Remove { name: String },
    /// List the admins who can sign in
    List,
}

#[derive(Args)]
pub(super) struct Credentials {
    name: String,
    /// Read the password from standard input, instead of generating one
    #[arg(long)]
    password_stdin: bool,
}

pub(super) async fn run_admin_command(command: Command, config: &Config) -> Result<()> {
    let db = connect_database(config).await?;
    let password = match &command {
        Command::Add(credentials) | Command::Reset(credentials) => credentials.read_or_generate_password()?,
        _ => SecretString::default(),
    };
    let output = db.transact(platform::get_platform_studio(), async |tx| match &command {
        Command::Add(credentials) => {
            Ok(credentials.format_credentials(&password, &admins::add_admin(tx, &credentials.name, &password).await?))
        }
        Command::Reset(credentials) => {
            Ok(credentials.format_credentials(&password, &admins::reset_admin(tx, &credentials.name, &password).await?))
        }
        Command::Remove { name } => {
            admins::remove_admin(tx, name).await.map(|()| format!("{name} can no longer sign in"))
        }
        Command::List => Ok(admins::list_admin_names(tx).await?.join("\n")),
    });
    println!("{}", output.await.map_err(|error| to_cli_error(error.into()))?);
    db.close();
    Ok(())
}

impl Credentials {
    fn read_or_generate_password(&self) -> Result<SecretString> {
        match self.password_stdin {
            true => Ok(stdin().lines().next().transpose()?.unwrap_or_default().into()),
            false => Ok(Alphanumeric.sample_string(&mut rand::rng(), GENERATED_PASSWORD_LENGTH).into()),
        }
    }

    fn format_credentials(&self, password: &SecretString, key: &SecretString) -> String {
        let (password, key) =
            (if self.password_stdin { "as given" } else { password.expose_secret() }, key.expose_secret());
        // Inverted, because most terminals have a dark background.
        let render_qr_code =
            |code: QrCode| code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
        let qr_code = QrCode::new(key).map(render_qr_code).unwrap_or_default();
        format!("{qr_code}\nname: {}\npassword: {password}\nauthenticator: {key}", self.name)
    }
}

fn to_cli_error(error: HttpError) -> anyhow::Error {
    match (Templates::load(), error.field()) {
        (Ok(templates), Some(field)) => anyhow!("{field}: {}", error.message(templates.translator(Language::En))),
        _ => error.into(),
    }
}
