//! SMS provider clients.

mod attempt;
mod chain;
mod codes;
mod error;
mod http;
mod provider;
mod sens;
mod simulated;
mod solapi;

pub use attempt::SendAttempt;
pub use chain::ProviderChain;
pub use error::ProviderError;
pub use provider::{DailyQuota, Provider};
pub use sens::Sens;
pub use simulated::{OutboxMessage, SimulatedProvider};
pub use solapi::Solapi;
