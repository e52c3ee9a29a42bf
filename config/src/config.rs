use std::{collections::HashSet, net::SocketAddr, path::Path};

use anyhow::{Context, Result, anyhow, ensure};
use figment::{
    Figment,
    error::Kind,
    providers::{Env, Format, Serialized, Toml},
    value::Value,
};
use ipnet::IpNet;
use secrecy::{ExposeSecret, SecretString};
use serde::Deserialize;

use crate::{redaction::redact_message, redis::Redis, site::Site, texts::TextsConfig};

const MIN_SECRET_LENGTH: usize = 32;
const MIN_SECRET_DISTINCT_CHARS: usize = 8;
const PLACEHOLDERS: [&str; 4] = ["change", "default", "example", "replace"];

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Config {
    #[serde(rename = "base_url")]
    pub site: Site,
    pub listen: SocketAddr,
    pub trusted_proxies: Vec<IpNet>,
    pub log: String,
    pub database: DatabaseConfig,
    pub limits: Limits,
    pub probes: ProbesConfig,
    pub texts: TextsConfig,
    secret: Option<SecretString>,
    redis_url: Option<SecretString>,
    pub(crate) sentry_dsn: Option<SecretString>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DatabaseConfig {
    url: Option<SecretString>,
    pub replica_url: Option<SecretString>,
    pub connections: u32,
}

/// Rate limits, in requests per minute.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Limits {
    pub per_address: u32,
    pub per_login: u32,
    /// Per phone number or admin name, per IP address.
    pub sign_ins_per_phone: u32,
    pub sign_ins_per_address: u32,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProbesConfig {
    pub api: Option<SocketAddr>,
    pub worker: Option<SocketAddr>,
}

impl Config {
    /// The defaults, overridden by `file`, overridden by the environment.
    pub fn load(file: Option<&Path>) -> Result<Self> {
        let mut sources = Figment::from(Toml::string(include_str!("../default.toml")));
        if let Some(file) = file {
            sources = sources.merge(Toml::file(file).search(false).required(true));
        }
        let variables = Env::prefixed("BINJARI_").split("__");
        let database_url = std::env::var("DATABASE_URL").ok().map(|url| ("database.url".into(), url));
        for (key, value) in variables.iter().chain(database_url).filter(|(_, value)| !value.is_empty()) {
            // With type inference, figment would parse an all-digit API key or a phone number as an integer.
            let value = if key == "trusted_proxies" { value.parse()? } else { Value::from(value) };
            sources = sources.merge(Serialized::default(key.as_str(), value));
        }
        sources.extract_lossy().map_err(|error| anyhow!("bad configuration: {}", format_config_error(&error)))
    }

    pub fn database_url(&self) -> Result<&str> {
        Ok(self.database.url.as_ref().context("set DATABASE_URL")?.expose_secret())
    }

    pub fn secret(&self) -> Result<&SecretString> {
        let hint = "set BINJARI_SECRET, for example to the output of `openssl rand -base64 32`";
        let secret = self.secret.as_ref().context(hint)?;
        let text = secret.expose_secret().to_lowercase();
        ensure!(text.len() >= MIN_SECRET_LENGTH, "the secret has fewer than {MIN_SECRET_LENGTH} characters; {hint}");
        let has_enough_distinct_chars = text.chars().collect::<HashSet<_>>().len() >= MIN_SECRET_DISTINCT_CHARS;
        ensure!(
            has_enough_distinct_chars && !PLACEHOLDERS.iter().any(|word| text.contains(word)),
            "the secret is a placeholder; {hint}"
        );
        Ok(secret)
    }

    /// Connects lazily, so that a Redis outage does not prevent startup.
    pub fn connect_redis(&self) -> Result<Option<Redis>> {
        self.redis_url.as_ref().map(|url| Redis::from_url(url.expose_secret())).transpose()
    }
}

/// Formats `error` with the setting's full key and environment variable. Serde reports a missing field without its
/// table, which is ambiguous: both providers have a `from`.
fn format_config_error(error: &figment::Error) -> String {
    let is_key = |segment: &&str| segment.parse::<usize>().is_err();
    let format_setting = |name: Option<&str>| {
        let path: Vec<_> = error.path.iter().map(String::as_str).take_while(is_key).chain(name).collect();
        format!("`{}`, or BINJARI_{}", path.join("."), path.join("__").to_uppercase())
    };
    match &error.kind {
        Kind::MissingField(name) => format!("set {}", format_setting(Some(name))),
        Kind::UnknownField(_, expected) => {
            format!("remove {}: the keys there are {}", format_setting(None), expected.join(", "))
        }
        Kind::UnknownVariant(_, expected) => format!("set {}, to one of {}", format_setting(None), expected.join(", ")),
        kind if !error.path.is_empty() => {
            format!("check {}: {}", format_setting(None), redact_message(&kind.to_string()))
        }
        // A syntax error quotes the source line after a `|`, and that line may contain a secret.
        _ => error.to_string().lines().filter(|line| !line.contains('|')).map(str::trim).collect::<Vec<_>>().join("; "),
    }
}

impl Limits {
    pub const UNLIMITED: Self = Self {
        per_address: u32::MAX,
        per_login: u32::MAX,
        sign_ins_per_phone: u32::MAX,
        sign_ins_per_address: u32::MAX,
    };
}
