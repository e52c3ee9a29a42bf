//! Attributes a failure whose code names no cause, by comparing it with other recipients' results at the same time.

use crate::{
    kernel::{ScheduledJob, outbox::TextMessage},
    prelude::*,
};

/// Peers are the messages attempted this long before or after the failed one.
const PEER_WINDOW: TimeDelta = TimeDelta::minutes(5);
/// Also the delay before the first check, in which the first failures of an outage are reported.
const CHECK_INTERVAL: TimeDelta = TimeDelta::minutes(1);
/// `PEER_WINDOW`, and time for the last peer's delivery report.
const CHECK_PERIOD: TimeDelta = TimeDelta::minutes(10);

/// Schedules the job that calls [`is_recipient_failure`].
pub(super) fn schedule_attribution(tx: &mut StudioTx, text: &TextMessage) {
    tx.enqueue_job(ScheduledJob::for_sms(text.id, text.kind, tx.now() + CHECK_INTERVAL));
}

/// Returns true if the provider delivered to other recipients while `text` failed. Otherwise schedules another check,
/// until `CHECK_PERIOD` has passed.
pub(super) async fn is_recipient_failure(tx: &mut StudioTx, text: &TextMessage) -> Result<bool> {
    let Some(tried_at) = text.tried_at else { return Ok(false) };
    // `provider` is that of an earlier attempt if every provider rejected this one.
    let provider = text.provider.clone().filter(|_| text.taken_at == text.tried_at);
    let query = sql!(
        "select delivered_count, last_delivered_at, failed_count, last_failed_at
         from count_peer_results($1, nullif($2, ''), $3, $4, $5)"
    )
    .bind([
        text.person_id.into(),
        provider.unwrap_or_default().into(),
        text.failure_code.clone().unwrap_or_default().into(),
        (tried_at - PEER_WINDOW).into(),
        (tried_at + PEER_WINDOW).into(),
    ]);
    let peers = tx.query(query).await?.into_single("count_peer_results")?;
    let attribution = decide_attribution(&peers, tx.now() - tried_at);
    if attribution == Attribution::Pending {
        schedule_attribution(tx, text);
    }
    Ok(attribution == Attribution::Recipient)
}

/// Counts of distinct recipients. `failed_count` counts those who got the same code.
#[derive(FromRow)]
struct PeerResults {
    delivered_count: i64,
    last_delivered_at: Option<Instant>,
    failed_count: i64,
    last_failed_at: Option<Instant>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Attribution {
    Recipient,
    /// More delivery reports may arrive.
    Pending,
    /// The message stays `Failed` until the owner acts.
    Inconclusive,
}

/// `elapsed` is the time since the failed attempt.
fn decide_attribution(peers: &PeerResults, elapsed: TimeDelta) -> Attribution {
    // Deliveries that all precede another recipient's failure show an outage that has just begun.
    if peers.delivered_count > peers.failed_count && peers.last_delivered_at >= peers.last_failed_at {
        Attribution::Recipient
    } else if elapsed < CHECK_PERIOD {
        Attribution::Pending
    } else {
        Attribution::Inconclusive
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_rows::parse_seoul_time;

    /// Each number is the minute after 09:00 of one peer's attempt, in ascending order.
    fn build_peers(delivered: &[i64], failed: &[i64]) -> PeerResults {
        let to_instant = |minute: &i64| parse_seoul_time("2027-08-31 09:00") + TimeDelta::minutes(*minute);
        PeerResults {
            delivered_count: delivered.len() as i64,
            last_delivered_at: delivered.last().map(to_instant),
            failed_count: failed.len() as i64,
            last_failed_at: failed.last().map(to_instant),
        }
    }

    #[test]
    fn failure_is_attributed_to_recipient_if_most_peers_were_delivered() {
        assert_eq!(decide_attribution(&build_peers(&[1], &[]), CHECK_INTERVAL), Attribution::Recipient);
        assert_eq!(decide_attribution(&build_peers(&[1, 3], &[2]), CHECK_INTERVAL), Attribution::Recipient);
        assert_eq!(decide_attribution(&build_peers(&[3], &[2]), CHECK_INTERVAL), Attribution::Pending);
    }

    #[test]
    fn peer_failure_after_last_delivery_prevents_attribution() {
        assert_eq!(decide_attribution(&build_peers(&[1, 2, 3], &[3]), CHECK_INTERVAL), Attribution::Recipient);
        assert_eq!(decide_attribution(&build_peers(&[1, 2, 3], &[4]), CHECK_INTERVAL), Attribution::Pending);
    }

    #[test]
    fn checks_stop_after_10_minutes() {
        let no_peers = build_peers(&[], &[]);
        assert_eq!(decide_attribution(&no_peers, TimeDelta::seconds(599)), Attribution::Pending);
        assert_eq!(decide_attribution(&no_peers, TimeDelta::seconds(600)), Attribution::Inconclusive);
        assert_eq!(decide_attribution(&build_peers(&[1], &[]), TimeDelta::seconds(600)), Attribution::Recipient);
    }
}
