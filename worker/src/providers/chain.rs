//! Failover between the primary provider and its fallback.

use std::{
    collections::HashMap,
    sync::{Mutex, MutexGuard, PoisonError},
};

use anyhow::Result;
use binjari_config::{ProviderAccount, TextsConfig};
use binjari_domain::{
    kernel::Clock,
    notifications::{DeliveryFailure, DeliveryReport, DeliveryStatus, FailureCause, SendOutcome},
    platform::health::ProviderHealth,
};
use binjari_entity::Instant;
use chrono::TimeDelta;
use futures_util::future::join_all;

use super::{
    attempt::SendAttempt,
    error::ProviderError,
    provider::{DailyQuota, Provider},
    sens::Sens,
    solapi::Solapi,
};

/// A provider that has failed is tried last for this long, so that each message does not wait for it to fail again.
const FAILURE_COOLDOWN: TimeDelta = TimeDelta::minutes(2);

const ALERT_INTERVAL: TimeDelta = TimeDelta::minutes(15);
const QUOTA_ALERT_PERCENT: i64 = 80;

pub struct ProviderChain {
    providers: Vec<Box<dyn Provider>>,
    clock: Clock,
    state: Mutex<ChainState>,
}

#[derive(Default)]
struct ChainState {
    cooldown_ends_at: HashMap<&'static str, Instant>,
    alerted_at: HashMap<String, Instant>,
    health: Vec<ProviderHealth>,
    daily_quotas: HashMap<String, DailyQuota>,
}

impl ProviderChain {
    /// `providers` is in priority order.
    pub fn new(providers: Vec<Box<dyn Provider>>, clock: &Clock) -> Self {
        Self { providers, clock: clock.clone(), state: Mutex::default() }
    }

    pub fn from_config(config: &TextsConfig, clock: &Clock) -> Result<Self> {
        let build_provider = |account| -> Result<Box<dyn Provider>> {
            Ok(match account {
                ProviderAccount::Solapi(account) => Box::new(Solapi::new(account, clock)?),
                ProviderAccount::Sens(account) => Box::new(Sens::new(account, clock)?),
            })
        };
        Ok(Self::new(config.list_accounts()?.into_iter().map(build_provider).collect::<Result<_>>()?, clock))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &dyn Provider> {
        self.providers.iter().map(Box::as_ref)
    }

    /// Fails over to the next provider only if the current one has definitely not accepted the message.
    pub(crate) async fn send(&self, attempt: &SendAttempt) -> SendOutcome {
        let mut providers: Vec<_> = self.iter().collect();
        providers.sort_by_cached_key(|provider| self.is_in_cooldown(*provider));
        let mut rejections = Vec::new();
        for provider in providers {
            match provider.send(attempt).await {
                Ok(provider_id) => return SendOutcome::Accepted { provider: provider.name(), provider_id },
                Err(ProviderError::Rejected(failure)) if failure.cause == FailureCause::InvalidNumber => {
                    return SendOutcome::Rejected(failure);
                }
                Err(error) => {
                    self.record_failure(provider.name(), &error);
                    match error {
                        ProviderError::Indeterminate(code) => return SendOutcome::NoResponse { code },
                        ProviderError::Rejected(failure) => rejections.push(failure),
                    }
                }
            }
        }
        // `Content` comes first, since each such attempt may be charged and must be counted. Otherwise the message is
        // retried if any provider may accept it later.
        let rejection = rejections
            .into_iter()
            .min_by_key(|failure| (failure.cause != FailureCause::Content, failure.cause == FailureCause::Unknown));
        SendOutcome::Rejected(rejection.unwrap_or(DeliveryFailure::new(FailureCause::Sender, "no_provider")))
    }

    /// Looks up an attempt whose result is unknown. If one provider is unavailable and the other does not list the
    /// message, returns `NotFound`: a possible duplicate is better than waiting until the outage ends.
    pub(crate) async fn find_attempt(&self, attempt: &SendAttempt) -> (SendOutcome, Option<DeliveryReport>) {
        let mut failure_codes = Vec::new();
        for (provider, result) in
            self.iter().zip(join_all(self.iter().map(|provider| provider.find_attempt(attempt))).await)
        {
            match result {
                // An attempt that failed on the sender's side never started the member's deadline.
                Ok(
                    None
                    | Some(DeliveryReport {
                        status: DeliveryStatus::Failed(DeliveryFailure { cause: FailureCause::Sender, .. }),
                        ..
                    }),
                ) => {}
                Ok(Some(report)) => {
                    let provider_id = report.provider_id.clone();
                    return (SendOutcome::Accepted { provider: provider.name(), provider_id }, Some(report));
                }
                Err(error) => {
                    self.record_failure(provider.name(), &error);
                    failure_codes.push(error.code().to_owned());
                }
            }
        }
        match failure_codes.len() == self.providers.len() {
            true => (SendOutcome::NoResponse { code: failure_codes.pop().unwrap_or_default() }, None),
            false => (SendOutcome::NotFound, None),
        }
    }

    /// Queries each provider's balance and daily quota, and caches the results.
    pub async fn check_health(&self) -> Vec<ProviderHealth> {
        let check = async |provider: &dyn Provider| {
            let balance = provider.fetch_balance().await;
            let error = balance.as_ref().err().map(|error| error.code().into());
            if balance.is_ok() {
                self.check_daily_quota(provider).await;
            }
            ProviderHealth { name: provider.name().into(), balance: balance.ok().flatten(), error }
        };
        let health = join_all(self.iter().map(check)).await;
        self.lock_state().health.clone_from(&health);
        health
    }

    /// A key without the `quota:read` permission can still send, so a failed lookup is only logged.
    async fn check_daily_quota(&self, provider: &dyn Provider) {
        match provider.fetch_daily_quota().await {
            Err(error) => {
                tracing::warn!(provider = provider.name(), code = error.code(), "daily quota lookup failed")
            }
            Ok(None) => {}
            Ok(Some(quota)) => {
                self.lock_state().daily_quotas.insert(provider.name().into(), quota);
                if quota.sent_count * 100 >= quota.limit * QUOTA_ALERT_PERCENT {
                    self.alert_operator(provider.name(), "daily_quota", "a provider's daily quota is nearly used");
                }
            }
        }
    }

    /// Returns the quotas cached by [`Self::check_health`], by provider name.
    pub fn get_daily_quotas(&self) -> HashMap<String, DailyQuota> {
        self.lock_state().daily_quotas.clone()
    }

    pub(crate) fn get_cached_health(&self) -> Vec<ProviderHealth> {
        self.lock_state().health.clone()
    }

    /// Records a failure that a provider reports after accepting a message.
    pub(crate) fn record_reported_failure(&self, provider: &'static str, failure: &DeliveryFailure) {
        if matches!(failure.cause, FailureCause::Sender | FailureCause::Content | FailureCause::Unknown) {
            self.record_failure(provider, &ProviderError::Rejected(failure.clone()));
        }
    }

    fn record_failure(&self, provider: &'static str, error: &ProviderError) {
        self.lock_state().cooldown_ends_at.insert(provider, self.clock.now() + FAILURE_COOLDOWN);
        self.alert_operator(provider, error.code(), "a provider is not sending texts");
    }

    /// Logs an error, which reaches Sentry, at most once per `ALERT_INTERVAL` for the same arguments.
    pub(crate) fn alert_operator(&self, provider: &'static str, code: &str, message: &str) {
        let (now, mut state) = (self.clock.now(), self.lock_state());
        state.alerted_at.retain(|_, at| now < *at + ALERT_INTERVAL);
        state.alerted_at.entry(format!("{provider} {code} {message}")).or_insert_with(|| {
            tracing::error!(tags.provider = provider, tags.failure = code, "{message}");
            now
        });
    }

    fn is_in_cooldown(&self, provider: &dyn Provider) -> bool {
        self.lock_state().cooldown_ends_at.get(provider.name()).is_some_and(|until| self.clock.now() < *until)
    }

    fn lock_state(&self) -> MutexGuard<'_, ChainState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
