use std::collections::HashMap;

use binjari_domain::{
    notifications::SendOutcome,
    platform::health::{LaneHealth, ProviderHealth},
};
use prometheus_client::{
    metrics::{counter::Counter, family::Family, gauge::Gauge},
    registry::Registry,
};

use crate::providers::DailyQuota;

type LabeledFamily<const LABELS: usize, Metric> = Family<[(&'static str, String); LABELS], Metric>;

#[derive(Default)]
pub(crate) struct Metrics {
    jobs: LabeledFamily<2, Counter>,
    send_attempts: LabeledFamily<1, Counter>,
    delivery_checks: LabeledFamily<2, Counter>,
    queue_depth: LabeledFamily<1, Gauge>,
    queue_lag: LabeledFamily<1, Gauge>,
    balance: LabeledFamily<1, Gauge>,
    quota_remaining: LabeledFamily<1, Gauge>,
}

impl Metrics {
    pub fn build_registry(&self) -> Registry {
        let mut registry = Registry::with_prefix("binjari");
        registry.register("jobs", "Jobs that this worker has run", self.jobs.clone());
        registry.register("text_tries", "Attempts to submit a text message to a provider", self.send_attempts.clone());
        registry.register("delivery_checks", "Requests for delivery reports", self.delivery_checks.clone());
        registry.register("queue_depth", "Jobs that are due and not yet started", self.queue_depth.clone());
        registry.register("queue_lag_seconds", "How long the oldest due job has waited", self.queue_lag.clone());
        registry.register("provider_balance_won", "The account balance at a provider", self.balance.clone());
        registry.register(
            "provider_quota_remaining",
            "A provider's daily quota minus the messages sent in the last 24 hours",
            self.quota_remaining.clone(),
        );
        registry
    }

    pub fn count_job(&self, queue: &str, outcome: &str) {
        self.jobs.get_or_create(&[("lane", queue.into()), ("outcome", outcome.into())]).inc();
    }

    pub fn count_send_attempt(&self, outcome: &SendOutcome) {
        let outcome = match outcome {
            SendOutcome::Accepted { .. } => "taken",
            SendOutcome::Rejected(_) => "refused",
            SendOutcome::NoResponse { .. } => "unanswered",
            SendOutcome::NotFound => "not_found",
        };
        self.send_attempts.get_or_create(&[("outcome", outcome.into())]).inc();
    }

    pub fn count_delivery_check(&self, provider: &str, has_succeeded: bool) {
        let outcome = if has_succeeded { "answered" } else { "failed" };
        self.delivery_checks.get_or_create(&[("provider", provider.into()), ("outcome", outcome.into())]).inc();
    }

    pub fn set_health_gauges(&self, queues: &[LaneHealth], providers: &[ProviderHealth]) {
        for queue in queues {
            let labels = [("lane", queue.lane.clone())];
            self.queue_depth.get_or_create(&labels).set(queue.depth);
            self.queue_lag.get_or_create(&labels).set(queue.lag_seconds);
        }
        for (name, balance) in providers.iter().filter_map(|provider| Some((&provider.name, provider.balance?))) {
            self.balance.get_or_create(&[("provider", name.clone())]).set(balance);
        }
    }

    pub fn set_daily_quotas(&self, quotas: HashMap<String, DailyQuota>) {
        for (name, quota) in quotas {
            self.quota_remaining.get_or_create(&[("provider", name)]).set(quota.limit - quota.sent_count);
        }
    }
}
