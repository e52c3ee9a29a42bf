//! Offer deadlines.

use crate::{
    kernel::{minutes, round_up_to_minute},
    prelude::*,
};

/// On the night before an early class, an offer lasts until this long before the start.
const EARLY_CLASS_LEAD_TIME: TimeDelta = TimeDelta::minutes(90);

/// The status and time with which an open offer ends if the member does not respond.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OfferExpiry {
    pub status: OfferStatus,
    pub at: Instant,
}

impl OfferExpiry {
    pub fn from_offer(offer: &offer::Model, lesson: &lesson::Model, settings: &Settings) -> Self {
        match offer.delivery {
            // The member cannot respond to an unsent SMS, so an outage must not expire the waitlist entry.
            Delivery::Unsent => {
                Self { status: OfferStatus::Withdrawn, at: calculate_offer_cutoff(lesson, settings).max(offer.made_at) }
            }
            // The class may have been rescheduled since the SMS stated the deadline.
            Delivery::Sent | Delivery::Unreachable => {
                Self { status: OfferStatus::Expired, at: offer.deadline.min(lesson.starts_at) }
            }
        }
    }
}

/// Returns the instant from which no offer is created, and any member can book a free seat.
pub(super) fn calculate_offer_cutoff(lesson: &lesson::Model, settings: &Settings) -> Instant {
    lesson.starts_at - minutes(settings.offer_cutoff_minutes)
}

/// `made_at` determines the length of the response window, and `sent_at` starts it.
pub(crate) fn calculate_offer_deadline(
    settings: &Settings,
    starts_at: Instant,
    made_at: Instant,
    sent_at: Instant,
) -> Instant {
    let is_short_notice = starts_at - made_at < minutes(settings.short_notice_minutes);
    let window = minutes(if is_short_notice { settings.short_offer_minutes } else { settings.offer_minutes });
    let (default_deadline, reaches_last_night) =
        settings.add_excluding_nights(sent_at, window, |night| night.is_last_before(starts_at));
    // At most one offer expires per night, and the next waitlisted member still has time to attend.
    let deadline =
        if reaches_last_night { default_deadline.max(starts_at - EARLY_CLASS_LEAD_TIME) } else { default_deadline };
    round_up_to_minute(deadline).min(starts_at)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::NightPause;

    fn parse_seoul_time(day_and_time: &str) -> Instant {
        format!("2026-09-{day_and_time}+09:00").replace(' ', "T").parse().unwrap()
    }

    fn calculate_deadline(settings: &Settings, starts_at: &str, made_at: &str) -> Instant {
        calculate_offer_deadline(
            settings,
            parse_seoul_time(starts_at),
            parse_seoul_time(made_at),
            parse_seoul_time(made_at),
        )
    }

    fn build_night_pause_settings() -> Settings {
        let pause = NightPause { from: "22:00".parse().unwrap(), to: "07:00".parse().unwrap() };
        Settings { night_pause: Some(pause), ..Settings::default() }
    }

    #[test]
    fn offer_window_is_shorter_within_two_hours_of_start() {
        let settings = Settings::default();
        assert_eq!(calculate_deadline(&settings, "01 19:00:00", "01 17:00:00"), parse_seoul_time("01 18:00:00"));
        assert_eq!(calculate_deadline(&settings, "01 19:00:00", "01 17:00:01"), parse_seoul_time("01 17:11:00"));
    }

    #[test]
    fn delayed_sms_delays_deadline_up_to_class_start() {
        let deadline_if_sent_at = |sent_at| {
            calculate_offer_deadline(
                &Settings::default(),
                parse_seoul_time("01 19:00:00"),
                parse_seoul_time("01 09:00:00"),
                parse_seoul_time(sent_at),
            )
        };
        assert_eq!(deadline_if_sent_at("01 12:00:00"), parse_seoul_time("01 13:00:00"));
        assert_eq!(deadline_if_sent_at("01 18:30:00"), parse_seoul_time("01 19:00:00"));
    }

    #[test]
    fn offer_window_excludes_night_pause() {
        let settings = build_night_pause_settings();
        assert_eq!(calculate_deadline(&settings, "02 19:00:00", "01 21:00:00"), parse_seoul_time("01 22:00:00"));
        assert_eq!(calculate_deadline(&settings, "02 19:00:00", "01 21:40:00"), parse_seoul_time("02 07:40:00"));
        assert_eq!(calculate_deadline(&settings, "02 09:00:00", "01 23:00:00"), parse_seoul_time("02 08:00:00"));
    }

    #[test]
    fn one_offer_expires_in_night_before_early_class() {
        let settings = build_night_pause_settings();
        assert_eq!(calculate_deadline(&settings, "02 07:30:00", "01 21:40:00"), parse_seoul_time("02 06:00:00"));
        assert_eq!(calculate_deadline(&settings, "02 07:30:00", "01 23:00:00"), parse_seoul_time("02 06:00:00"));
        assert_eq!(calculate_deadline(&settings, "02 07:30:00", "02 05:20:00"), parse_seoul_time("02 06:20:00"));
        assert_eq!(calculate_deadline(&settings, "02 07:30:00", "02 06:00:00"), parse_seoul_time("02 06:10:00"));
    }
}
