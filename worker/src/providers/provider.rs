use async_trait::async_trait;
use binjari_domain::notifications::{DeliveryReport, PendingDelivery};
use chrono::TimeDelta;

use super::{attempt::SendAttempt, error::ProviderError};

#[async_trait]
pub trait Provider: Send + Sync {
    fn name(&self) -> &'static str;

    /// Returns the provider's id for the message.
    async fn send(&self, attempt: &SendAttempt) -> Result<String, ProviderError>;

    /// Looks up an attempt whose response was lost.
    async fn find_attempt(&self, attempt: &SendAttempt) -> Result<Option<DeliveryReport>, ProviderError>;

    /// Fetches delivery reports. Messages that the provider does not list yet are omitted.
    async fn fetch_reports(&self, pending: &[PendingDelivery]) -> Result<Vec<DeliveryReport>, ProviderError>;

    /// Verifies that the account is usable, and returns its balance in won if it is prepaid.
    async fn fetch_balance(&self) -> Result<Option<i64>, ProviderError>;

    /// Returns `None` if the provider does not report a daily quota.
    async fn fetch_daily_quota(&self) -> Result<Option<DailyQuota>, ProviderError> {
        Ok(None)
    }
}

/// How many messages an account may send in a day, and how many it has sent in the last 24 hours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DailyQuota {
    pub limit: i64,
    pub sent_count: i64,
}

/// The tolerated skew between a provider's clock and the local clock when messages are listed by time.
pub(super) const MAX_CLOCK_SKEW: TimeDelta = TimeDelta::minutes(1);
