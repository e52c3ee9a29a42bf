//! Decides what follows a failed attempt to send a text message.

use super::provider_result::FailureCause;
use crate::{kernel::outbox::TextMessage, prelude::*};

/// Time for a provider to list a message whose response was lost.
const MIN_LOOKUP_DELAY: TimeDelta = TimeDelta::seconds(10);
const MAX_RETRY_DELAY: TimeDelta = TimeDelta::minutes(1);
const RESEND_DELAY: TimeDelta = TimeDelta::minutes(2);
/// Caps the backoff of a message that fails after acceptance. The cap for an offer is lower, as its seat stays empty.
const MAX_DELAY_AFTER_REPORT: TimeDelta = TimeDelta::minutes(30);
const MAX_OFFER_DELAY_AFTER_REPORT: TimeDelta = TimeDelta::minutes(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FailureAction {
    /// The message was not sent, so the attempt is repeated without limit.
    Retry { at: Instant, pauses_deadline: bool },
    /// The message was sent and did not arrive. It is sent again, at most `text_resends` times.
    Resend { at: Instant, due_at: Instant, pauses_deadline: bool },
    /// The recipient cannot be reached, so the deadline runs.
    FailPermanently(TextStatus),
    /// The failure may affect every recipient, so the deadline is paused until it is attributed.
    AwaitAttribution,
}

/// For a message that the provider did not accept.
pub(super) fn decide_after_rejection(
    text: &TextMessage,
    cause: FailureCause,
    settings: &Settings,
    now: Instant,
) -> FailureAction {
    match cause {
        FailureCause::Handset | FailureCause::Sender => {
            FailureAction::Retry { at: calculate_retry_at(text, now), pauses_deadline: may_have_running_deadline(text) }
        }
        FailureCause::InvalidNumber => FailureAction::FailPermanently(TextStatus::Unreachable),
        FailureCause::Content => decide_after_filtering(text, settings, now),
        FailureCause::Unknown => FailureAction::AwaitAttribution,
    }
}

/// For a message that the provider accepted, and later reported as failed.
pub(super) fn decide_after_report(
    text: &TextMessage,
    cause: FailureCause,
    settings: &Settings,
    now: Instant,
) -> FailureAction {
    match cause {
        FailureCause::Handset if text.resends < settings.text_resends => {
            let at = now + RESEND_DELAY;
            // A resend that falls in the night pause keeps its old `due_at`, which defers it to the morning.
            let due_at = if settings.find_night_at(at).is_some() { text.due_at } else { at };
            FailureAction::Resend { at, due_at, pauses_deadline: false }
        }
        FailureCause::Handset => FailureAction::FailPermanently(TextStatus::Undelivered),
        FailureCause::Sender => {
            let max_delay =
                if text.kind == TextKind::Offer { MAX_OFFER_DELAY_AFTER_REPORT } else { MAX_DELAY_AFTER_REPORT };
            let delay = calculate_backoff(TimeDelta::seconds(30), text.tries, max_delay);
            FailureAction::Retry { at: now + delay, pauses_deadline: true }
        }
        FailureCause::InvalidNumber => FailureAction::FailPermanently(TextStatus::Unreachable),
        FailureCause::Content => decide_after_filtering(text, settings, now),
        FailureCause::Unknown => FailureAction::AwaitAttribution,
    }
}

pub(super) fn calculate_retry_at(text: &TextMessage, now: Instant) -> Instant {
    now + calculate_backoff(TimeDelta::seconds(1), text.tries, MAX_RETRY_DELAY)
}

/// The lookup interval grows with the time since the unacknowledged attempt at `tried_at`.
pub(super) fn calculate_lookup_at(tried_at: Instant, now: Instant) -> Instant {
    now + (now - tried_at).clamp(MIN_LOOKUP_DELAY, MAX_RETRY_DELAY)
}

/// For a message that is about to be sent. An offer's deadline is running then only on a resend.
pub(super) fn may_have_running_deadline(text: &TextMessage) -> bool {
    text.kind != TextKind::Offer || text.resends > 0
}

fn decide_after_filtering(text: &TextMessage, settings: &Settings, now: Instant) -> FailureAction {
    if text.resends < settings.text_resends {
        FailureAction::Resend { at: now + RESEND_DELAY, due_at: text.due_at, pauses_deadline: true }
    } else {
        FailureAction::AwaitAttribution
    }
}

/// Returns `initial_delay` after one attempt, doubled for each further attempt, up to `max_delay`.
fn calculate_backoff(initial_delay: TimeDelta, attempt_count: i32, max_delay: TimeDelta) -> TimeDelta {
    (initial_delay * (1 << (attempt_count - 1).clamp(0, 16))).min(max_delay)
}

#[cfg(test)]
mod tests {
    use super::{FailureAction::*, *};
    use crate::{kernel::NightPause, test_rows::parse_seoul_time};

    fn parse_time(time: &str) -> Instant {
        parse_seoul_time(&format!("2027-08-31 {time}"))
    }

    /// Returns a message that was due at 09:00, after its first attempt.
    fn build_text(kind: TextKind) -> TextMessage {
        TextMessage {
            studio_id: StudioId::generate(),
            id: TextId::generate(),
            kind,
            person_id: PersonId::generate(),
            lesson_id: None,
            subject_id: None,
            status: TextStatus::Requested,
            due_at: parse_time("09:00"),
            try_at: None,
            unanswered_at: None,
            named_deadline: None,
            tries: 1,
            tried_at: Some(parse_time("09:00")),
            resends: 0,
            provider: None,
            provider_id: None,
            failure_code: None,
            taken_at: None,
            check_at: None,
        }
    }

    #[test]
    fn rejection_is_retried_with_backoff_from_1_to_60_seconds() {
        let (settings, now) = (Settings::default(), parse_time("10:00"));
        for (tries, seconds) in [(1, 1), (2, 2), (6, 32), (7, 60), (i32::MAX, 60)] {
            let text = TextMessage { tries, ..build_text(TextKind::ApprovalRequest) };
            let expected = Retry { at: now + TimeDelta::seconds(seconds), pauses_deadline: true };
            assert_eq!(decide_after_rejection(&text, FailureCause::Sender, &settings, now), expected);
            assert_eq!(decide_after_rejection(&text, FailureCause::Handset, &settings, now), expected);
        }
    }

    #[test]
    fn rejected_offer_pauses_deadline_only_on_resend() {
        let (settings, now) = (Settings::default(), parse_time("10:00"));
        for (resends, pauses_deadline) in [(0, false), (1, true)] {
            let text = TextMessage { resends, ..build_text(TextKind::Offer) };
            let expected = Retry { at: now + TimeDelta::seconds(1), pauses_deadline };
            assert_eq!(decide_after_rejection(&text, FailureCause::Sender, &settings, now), expected);
        }
    }

    #[test]
    fn reported_sender_failure_backs_off_to_30_minutes_or_2_for_an_offer() {
        let (settings, now) = (Settings::default(), parse_time("10:00"));
        for (kind, tries, seconds) in [
            (TextKind::Reminder, 1, 30),
            (TextKind::Reminder, 6, 960),
            (TextKind::Reminder, 7, 1800),
            (TextKind::Offer, 2, 60),
            (TextKind::Offer, 4, 120),
        ] {
            let text = TextMessage { tries, ..build_text(kind) };
            let expected = Retry { at: now + TimeDelta::seconds(seconds), pauses_deadline: true };
            assert_eq!(decide_after_report(&text, FailureCause::Sender, &settings, now), expected);
        }
    }

    #[test]
    fn handset_failure_is_resent_twice_while_deadline_runs() {
        let decide = |resends| {
            let text = TextMessage { resends, ..build_text(TextKind::Offer) };
            decide_after_report(&text, FailureCause::Handset, &Settings::default(), parse_time("10:00"))
        };
        let at = parse_time("10:02");
        assert_eq!(decide(1), Resend { at, due_at: at, pauses_deadline: false });
        assert_eq!(decide(2), FailPermanently(TextStatus::Undelivered));
    }

    #[test]
    fn resend_in_night_pause_keeps_due_at() {
        let night_pause = Some(NightPause { from: "22:00:00".parse().unwrap(), to: "08:00:00".parse().unwrap() });
        let (settings, text) = (Settings { night_pause, ..Settings::default() }, build_text(TextKind::Reminder));
        for (now, at, due_at) in [("21:57", "21:59", "21:59"), ("21:58", "22:00", "09:00")] {
            let expected = Resend { at: parse_time(at), due_at: parse_time(due_at), pauses_deadline: false };
            assert_eq!(decide_after_report(&text, FailureCause::Handset, &settings, parse_time(now)), expected);
        }
    }

    #[test]
    fn other_causes_have_same_action_before_and_after_acceptance() {
        let (settings, now) = (Settings::default(), parse_time("10:00"));
        let resend = Resend { at: parse_time("10:02"), due_at: parse_time("09:00"), pauses_deadline: true };
        for (cause, resends, expected) in [
            (FailureCause::Content, 1, resend),
            (FailureCause::Content, 2, AwaitAttribution),
            (FailureCause::Unknown, 0, AwaitAttribution),
            (FailureCause::InvalidNumber, 0, FailPermanently(TextStatus::Unreachable)),
        ] {
            let text = TextMessage { resends, ..build_text(TextKind::Offer) };
            assert_eq!(decide_after_rejection(&text, cause, &settings, now), expected);
            assert_eq!(decide_after_report(&text, cause, &settings, now), expected);
        }
    }

    #[test]
    fn lookup_delay_is_elapsed_time_between_10_and_60_seconds() {
        let now = parse_time("10:00");
        for (elapsed_seconds, expected_seconds) in [(0, 10), (25, 25), (61, 60)] {
            let lookup_at = calculate_lookup_at(now - TimeDelta::seconds(elapsed_seconds), now);
            assert_eq!((lookup_at - now).num_seconds(), expected_seconds);
        }
    }
}
