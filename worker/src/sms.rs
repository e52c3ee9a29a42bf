//! Sends text messages and checks their delivery. A provider is called between two transactions, never inside one.

use std::{sync::Arc, time::Duration};

use anyhow::Result;
use binjari_domain::{
    kernel,
    kernel::Studio,
    notifications,
    notifications::{DeliveryReport, DeliveryStatus, PendingDelivery, SendAction, SendOutcome},
};
use binjari_entity::TextId;
use tokio::time::timeout;

use crate::{context::WorkerContext, providers::Provider, rendering::render_send_attempt};

/// Shorter than a message's lease, so that a second worker does not resend a message that is in flight.
const SEND_TIMEOUT: Duration = Duration::from_secs(20);

/// The ids of one batch must fit in the URL of one SOLAPI request.
const DELIVERY_CHECK_BATCH_SIZE: i32 = 50;

pub(crate) async fn send_text_message(context: &WorkerContext, studio: &Arc<Studio>, id: TextId) -> Result<()> {
    while let Some(action) =
        context.db.transact(studio, async move |tx| notifications::prepare_send(tx, id).await).await?
    {
        let (SendAction::Send(outgoing) | SendAction::Lookup(outgoing)) = &action;
        let attempt = render_send_attempt(&context.templates, &context.site, studio, outgoing)?;
        let call = async {
            match action {
                SendAction::Send(_) => (context.providers.send(&attempt).await, None),
                SendAction::Lookup(_) => context.providers.find_attempt(&attempt).await,
            }
        };
        let timed_out = |_| (SendOutcome::NoResponse { code: "timeout".into() }, None);
        let (outcome, report) = timeout(SEND_TIMEOUT, call).await.unwrap_or_else(timed_out);

        context.metrics.count_send_attempt(&outcome);
        let record = async |tx: &mut _| {
            notifications::record_send_outcome(tx, id, attempt.attempted_at, &outcome).await?;
            let Some(report) = &report else { return Ok(()) };
            notifications::record_delivery_report(tx, id, report).await
        };
        context.db.transact(studio, record).await?;
        if outcome != SendOutcome::NotFound {
            break;
        }
    }
    Ok(())
}

/// Fetches delivery reports from each provider for the accepted messages whose check is due.
pub(crate) async fn check_deliveries(context: &WorkerContext) -> Result<()> {
    for provider in context.providers.iter() {
        while check_delivery_batch(context, provider).await? {}
    }
    Ok(())
}

/// Returns true if more checks may be due.
async fn check_delivery_batch(context: &WorkerContext, provider: &dyn Provider) -> Result<bool> {
    let pending = notifications::claim_delivery_checks(&context.db, provider.name(), DELIVERY_CHECK_BATCH_SIZE).await?;
    if pending.is_empty() {
        return Ok(false);
    }
    let reports = provider.fetch_reports(&pending).await;
    context.metrics.count_delivery_check(provider.name(), reports.is_ok());
    let reports = match reports {
        Ok(reports) => reports,
        // `claim_delivery_checks` has already scheduled each message's next check.
        Err(failure) => {
            let (provider, code) = (provider.name(), failure.code());
            tracing::warn!(provider, code, text_count = pending.len(), "delivery check failed");
            context.providers.alert_operator(provider, code, "a provider is not answering delivery checks");
            return Ok(false);
        }
    };
    for report in reports.iter().filter(|report| report.status != DeliveryStatus::Pending) {
        if let Some(text) = pending.iter().find(|text| text.provider_id == report.provider_id) {
            if let DeliveryStatus::Failed(failure) = &report.status {
                context.providers.record_reported_failure(provider.name(), failure);
            }
            store_delivery_report(context, text, report).await?;
        }
    }
    Ok(true)
}

async fn store_delivery_report(context: &WorkerContext, text: &PendingDelivery, report: &DeliveryReport) -> Result<()> {
    let studio = kernel::load_studio(&context.db, text.studio_id).await?;
    Ok(context
        .db
        .transact(&studio, async |tx| notifications::record_delivery_report(tx, text.id, report).await)
        .await?)
}
