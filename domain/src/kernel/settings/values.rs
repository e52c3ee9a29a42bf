use binjari_entity::*;
use chrono::TimeDelta;
use poem_openapi::Object;
use serde::{Deserialize, Serialize};

use super::night_pause::NightPause;
use crate::kernel::{
    calendar::{Calendar, Zone},
    error::{Result, ValidationErrorKind},
    time_of_day::TimeOfDay,
    validation,
};

const MINUTES_PER_DAY: i32 = 24 * 60;
const MAX_CAPACITY: i32 = 200;

/// A studio's rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Object)]
#[serde(default)]
#[oai(default)]
pub struct Settings {
    /// The IANA zone of the studio's days and times.
    pub timezone: Zone,
    pub min_capacity: i32,
    pub max_capacity: i32,
    /// Cancelling is free until this long before the start.
    pub free_cancel_hours: i32,
    /// Cancelling is also free for this long after a booking is confirmed.
    pub cancel_grace_minutes: Option<i32>,
    /// The time that a member has to respond to an offer.
    pub offer_minutes: i32,
    /// The response time for an offer made less than `short_notice_minutes` before the start.
    pub short_offer_minutes: i32,
    pub short_notice_minutes: i32,
    /// No offer is made this close to the start; any member can then book a free seat.
    pub offer_cutoff_minutes: i32,
    pub night_pause: Option<NightPause>,
    /// An acceptance that is pending this long is approved automatically, if the member has a usable pass.
    pub auto_approve_minutes: Option<i32>,
    /// An acceptance that is pending this long expires, and its seat is released.
    pub release_hold_minutes: Option<i32>,
    /// A pass that was charged for a cancelled class stays valid until at least this many days after it.
    pub cancelled_class_days: i32,
    /// How many weeks ahead classes are generated from the weekly template.
    pub weeks_ahead: i32,
    /// The maximum number of resends of an SMS that did not reach the recipient's phone.
    pub text_resends: i32,
    /// Whether the pages show private lessons. Adding a service enables it.
    pub uses_appointments: bool,
    /// Members cannot book a private lesson this close to its start.
    pub lesson_notice_minutes: Option<i32>,
    /// Members can book a private lesson up to this many days after today.
    pub lesson_horizon_days: Option<i32>,
    /// Whether owners get an SMS when a member books or cancels a private lesson.
    pub sends_lesson_texts: bool,
    /// Whether the pages show rentals. Adding a rental type enables it.
    pub uses_rentals: bool,
    /// An unconfirmed rental request expires after this many hours.
    pub rental_pending_hours: i32,
    /// A class opens for booking this many days before its day, at `opens_at`.
    pub opens_days_ahead: Option<i32>,
    /// Alternatively, a week's classes open together on this weekday of the previous week, from 1 (Monday) to 7.
    pub opens_weekly_on: Option<i32>,
    pub opens_at: TimeOfDay,
    /// Members cannot book a class this close to its start.
    pub closes_minutes: Option<i32>,
    /// A class with fewer members than this is cancelled `head_count_hours` before its start. Null disables the rule.
    pub min_head_count: Option<i32>,
    pub head_count_hours: i32,
    /// The maximum number of waitlists that a member can be on at once.
    pub max_waits: Option<i32>,
    /// The maximum length of a waitlist.
    pub max_queue: Option<i32>,
    /// The maximum percentage of a class's seats that standing bookings can take.
    pub standing_percent: i32,
    /// Whether a waitlisted member can have offers accepted automatically.
    pub offers_accept_for_me: bool,
    /// Whether members get an SMS reminder before their free cancellation deadline.
    pub sends_reminders: bool,
    /// A member's cancellation note is erased after this many days.
    pub keep_notes_days: Option<i32>,
    /// Shown on the members' home page. Up to 500 characters.
    pub notice: Option<String>,
    /// The contact named in the privacy notice.
    pub privacy_contact: Option<String>,
    /// While false, no SMS is sent to members.
    pub is_live: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            timezone: Zone(chrono_tz::Asia::Seoul),
            min_capacity: 5,
            max_capacity: 15,
            free_cancel_hours: 12,
            cancel_grace_minutes: None,
            offer_minutes: 60,
            short_offer_minutes: 10,
            short_notice_minutes: 120,
            offer_cutoff_minutes: 10,
            night_pause: None,
            auto_approve_minutes: None,
            release_hold_minutes: None,
            cancelled_class_days: 7,
            weeks_ahead: 4,
            text_resends: 2,
            uses_appointments: false,
            lesson_notice_minutes: None,
            lesson_horizon_days: None,
            sends_lesson_texts: true,
            uses_rentals: false,
            rental_pending_hours: 24,
            opens_days_ahead: None,
            opens_weekly_on: None,
            opens_at: TimeOfDay::NOON,
            closes_minutes: None,
            min_head_count: None,
            head_count_hours: 12,
            max_waits: None,
            max_queue: None,
            standing_percent: 50,
            offers_accept_for_me: false,
            sends_reminders: false,
            keep_notes_days: Some(365),
            notice: None,
            privacy_contact: None,
            is_live: true,
        }
    }
}

impl Settings {
    /// Returns the free cancellation deadline, ignoring `cancel_grace_minutes`.
    pub(crate) fn get_free_cancel_deadline(&self, starts_at: Instant) -> Instant {
        starts_at - TimeDelta::hours(self.free_cancel_hours.into())
    }

    pub fn calendar(&self) -> Calendar {
        Calendar(self.timezone.0)
    }

    pub(super) fn validate(&self) -> Result<()> {
        for (field, value, bounds) in [
            ("min_capacity", Some(self.min_capacity), 1..=MAX_CAPACITY),
            ("max_capacity", Some(self.max_capacity), self.min_capacity..=MAX_CAPACITY),
            ("free_cancel_hours", Some(self.free_cancel_hours), 0..=7 * 24),
            ("cancel_grace_minutes", self.cancel_grace_minutes, 1..=MINUTES_PER_DAY),
            ("offer_minutes", Some(self.offer_minutes), 1..=MINUTES_PER_DAY / 2),
            ("short_offer_minutes", Some(self.short_offer_minutes), 1..=self.offer_minutes),
            ("short_notice_minutes", Some(self.short_notice_minutes), 0..=MINUTES_PER_DAY),
            ("offer_cutoff_minutes", Some(self.offer_cutoff_minutes), 0..=MINUTES_PER_DAY),
            ("auto_approve_minutes", self.auto_approve_minutes, 0..=MINUTES_PER_DAY),
            ("release_hold_minutes", self.release_hold_minutes, 1..=MINUTES_PER_DAY),
            ("cancelled_class_days", Some(self.cancelled_class_days), 0..=90),
            ("weeks_ahead", Some(self.weeks_ahead), 1..=12),
            ("text_resends", Some(self.text_resends), 0..=5),
            ("lesson_notice_minutes", self.lesson_notice_minutes, 1..=7 * MINUTES_PER_DAY),
            ("lesson_horizon_days", self.lesson_horizon_days, 0..=366),
            ("rental_pending_hours", Some(self.rental_pending_hours), 1..=7 * 24),
            ("opens_days_ahead", self.opens_days_ahead, 0..=84),
            ("opens_weekly_on", self.opens_weekly_on, 1..=7),
            ("closes_minutes", self.closes_minutes, 1..=MINUTES_PER_DAY),
            ("min_head_count", self.min_head_count, 1..=MAX_CAPACITY),
            ("head_count_hours", Some(self.head_count_hours), 1..=7 * 24),
            ("max_waits", self.max_waits, 1..=100),
            ("max_queue", self.max_queue, 1..=MAX_CAPACITY),
            ("standing_percent", Some(self.standing_percent), 1..=100),
            ("keep_notes_days", self.keep_notes_days, 1..=3660),
        ] {
            value.map(|value| validation::check_range(field, value, bounds)).transpose()?;
        }
        if self.opens_days_ahead.and(self.opens_weekly_on).is_some() {
            return Err(ValidationErrorKind::OneOrTheOther.at("opens_weekly_on"));
        }
        let Some(pause) = self.night_pause else { return Ok(()) };
        if validation::check_time_of_day("night_pause.from", pause.from)?
            == validation::check_time_of_day("night_pause.to", pause.to)?
        {
            return Err(ValidationErrorKind::BeforeStart.at("night_pause.to"));
        }
        Ok(())
    }
}
