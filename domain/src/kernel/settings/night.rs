//! Time arithmetic around the night pause.

use binjari_entity::*;
use chrono::TimeDelta;

use super::values::Settings;

/// If a class starts less than this long after a pause ends, its offers are not deferred to the morning.
const EARLY_CLASS_THRESHOLD: TimeDelta = TimeDelta::hours(2);

/// One night's pause.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Night {
    pub starts_at: Instant,
    pub ends_at: Instant,
}

impl Settings {
    /// Returns the pause that contains `instant`, or else the next one.
    pub(crate) fn find_current_or_next_night(&self, instant: Instant) -> Option<Night> {
        let (pause, calendar) = (self.night_pause?, self.calendar());
        let crosses_midnight = TimeDelta::days((pause.to <= pause.from).into());
        let yesterday = calendar.to_local_date(instant).pred_opt()?;
        yesterday
            .iter_days()
            .map(|day| Night {
                starts_at: calendar.to_instant(day, pause.from),
                ends_at: calendar.to_instant(day + crosses_midnight, pause.to),
            })
            .find(|night| instant < night.ends_at)
    }

    /// Returns `from + remaining`, excluding night pauses. Skipping stops at the first night for which `is_counted` is
    /// true, and the second value reports whether there was one.
    pub(crate) fn add_excluding_nights(
        &self,
        mut from: Instant,
        mut remaining: TimeDelta,
        is_counted: impl Fn(Night) -> bool,
    ) -> (Instant, bool) {
        while let Some(night) = self.find_current_or_next_night(from).filter(|night| night.starts_at < from + remaining)
        {
            if is_counted(night) {
                return (from + remaining, true);
            }
            remaining -= night.starts_at.max(from) - from;
            from = night.ends_at;
        }
        (from + remaining, false)
    }

    pub(crate) fn find_night_at(&self, instant: Instant) -> Option<Night> {
        self.find_current_or_next_night(instant).filter(|night| night.starts_at <= instant)
    }
}

impl Night {
    pub(crate) fn is_last_before(self, class_starts_at: Instant) -> bool {
        class_starts_at < self.ends_at + EARLY_CLASS_THRESHOLD
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_rows::parse_seoul_time;

    #[test]
    fn duration_skips_a_night_unless_it_is_counted() {
        let settings: Settings =
            serde_json::from_str(r#"{ "night_pause": { "from": "22:00", "to": "07:00" } }"#).unwrap();
        for (from, is_counted, expected) in [
            ("2027-08-30 21:00", false, "2027-08-30 22:00"),
            ("2027-08-30 21:40", false, "2027-08-31 07:40"),
            ("2027-08-31 03:00", false, "2027-08-31 08:00"),
            ("2027-08-30 21:40", true, "2027-08-30 22:40"),
        ] {
            let result = settings.add_excluding_nights(parse_seoul_time(from), TimeDelta::hours(1), |_| is_counted);
            assert_eq!(result, (parse_seoul_time(expected), is_counted), "{from}");
        }
    }
}
