use std::{io, path::PathBuf};

use async_trait::async_trait;
use binjari_domain::{
    kernel::Clock,
    notifications::{DeliveryReport, DeliveryStatus, PendingDelivery},
};
use binjari_entity::Instant;
use serde::{Deserialize, Serialize};
use tokio::{fs, io::AsyncWriteExt};

use super::{attempt::SendAttempt, error::ProviderError, provider::Provider};

/// The demo's provider. Instead of sending a message, it appends it to `outbox` as a JSON line.
#[derive(Clone)]
pub struct SimulatedProvider {
    outbox: PathBuf,
    clock: Clock,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OutboxMessage {
    /// In national format: `01012345678`.
    pub to: String,
    pub text: String,
    pub sent_at: Instant,
}

impl SimulatedProvider {
    pub fn new(outbox: PathBuf, clock: Clock) -> Self {
        Self { outbox, clock }
    }

    /// Returns every message in the outbox, oldest first.
    pub async fn read_outbox(&self) -> io::Result<Vec<OutboxMessage>> {
        let outbox = match fs::read(&self.outbox).await {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            result => result?,
        };
        // The last line may be partially written.
        Ok(outbox.split(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok()).collect())
    }

    async fn append(&self, attempt: &SendAttempt) -> io::Result<()> {
        let delivered =
            OutboxMessage { to: attempt.to.to_dial_string(), text: attempt.body.clone(), sent_at: self.clock.now() };
        // The file contains sign-in codes, so only its owner may read it.
        let mut outbox = fs::OpenOptions::new().append(true).create(true).mode(0o600).open(&self.outbox).await?;
        outbox.write_all((serde_json::to_string(&delivered)? + "\n").as_bytes()).await?;
        outbox.flush().await
    }
}

#[async_trait]
impl Provider for SimulatedProvider {
    fn name(&self) -> &'static str {
        "simulated"
    }

    async fn send(&self, attempt: &SendAttempt) -> Result<String, ProviderError> {
        self.append(attempt)
            .await
            .map_err(|error| ProviderError::from_sender_failure(format!("outbox: {}", error.kind())))?;
        Ok(attempt.reference.clone())
    }

    async fn find_attempt(&self, attempt: &SendAttempt) -> Result<Option<DeliveryReport>, ProviderError> {
        let delivered = self
            .read_outbox()
            .await
            .map_err(|error| ProviderError::from_sender_failure(format!("outbox: {}", error.kind())))?;
        let is_match = |sent: &OutboxMessage| {
            attempt.attempted_at <= sent.sent_at && sent.to == attempt.to.to_dial_string() && sent.text == attempt.body
        };
        Ok(delivered.iter().any(is_match).then(|| build_delivered_report(&attempt.reference)))
    }

    async fn fetch_reports(&self, pending: &[PendingDelivery]) -> Result<Vec<DeliveryReport>, ProviderError> {
        Ok(pending.iter().map(|text| build_delivered_report(&text.provider_id)).collect())
    }

    async fn fetch_balance(&self) -> Result<Option<i64>, ProviderError> {
        Ok(None)
    }
}

fn build_delivered_report(provider_id: &str) -> DeliveryReport {
    DeliveryReport { provider_id: provider_id.into(), status: DeliveryStatus::Delivered }
}
