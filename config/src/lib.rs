//! Configuration, and the startup and shutdown code that both binaries share.

pub mod probes;

mod config;
mod monitoring;
mod process;
mod redaction;
mod redis;
mod site;
mod texts;

pub use self::{
    config::{Config, DatabaseConfig, Limits, ProbesConfig},
    monitoring::start_monitoring,
    process::{install_tls, listen_for_shutdown},
    redaction::redact_message,
    redis::Redis,
    site::Site,
    texts::{KakaoConfig, ProviderAccount, SenderNumber, SensConfig, SolapiConfig, TextsConfig},
};
