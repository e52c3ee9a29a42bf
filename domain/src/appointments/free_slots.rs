//! The rule that derives one resource's free slots from its bands and its lessons.

use std::iter::successors;

use super::bands::Band;
use crate::{
    kernel::{Span, minutes},
    prelude::*,
    schedule::{ConcurrencyProfile, Reservation},
};

/// Returns the free slots for `service` that start after `now`. `open_bands` pairs each band with its span on one
/// date, and the slots follow its order.
pub(super) fn calculate_free_slots<'a>(
    service: &service::Model,
    open_bands: impl IntoIterator<Item = (&'a Band, Span)>,
    reservations: &[Reservation],
    now: Instant,
) -> Vec<Span> {
    let (profile, length) = (ConcurrencyProfile::from_reservations(reservations), minutes(service.minutes));
    let appointments = reservations.iter().filter(|reservation| !reservation.is_class);
    let mut appointment_ends: Vec<_> = appointments.map(|appointment| appointment.span.ends_at).collect();
    appointment_ends.sort_unstable();

    let mut free_slots = Vec::new();
    for (band, band_span) in open_bands.into_iter().filter(|(band, _)| band.service_ids.contains(&service.id)) {
        for starts_at in list_candidate_starts(band, band_span, length, &appointment_ends) {
            let span = Span::from_duration(starts_at, length);
            if now < starts_at && profile.get_peak(span) < band.concurrent.into() {
                free_slots.push(span);
            }
        }
    }
    free_slots
}

/// Returns, in order, the starts from which a lesson of `length` ends within `band_span`. `appointment_ends` is sorted.
fn list_candidate_starts(
    band: &Band,
    band_span: Span,
    length: TimeDelta,
    appointment_ends: &[Instant],
) -> Vec<Instant> {
    let step = band.step_minutes.map_or(length, minutes);
    let step_starts = successors(Some(band_span.starts_at), |start| Some(*start + step));
    // A slot can also start where an appointment ends, so that short and long lessons pack without gaps.
    let first_index = appointment_ends.partition_point(|end| *end < band_span.starts_at);
    let adjacent_starts = appointment_ends[first_index..].iter().copied();

    let ends_in_band = |start: &Instant| *start + length <= band_span.ends_at;
    let mut starts: Vec<_> =
        step_starts.take_while(ends_in_band).chain(adjacent_starts.take_while(ends_in_band)).collect();
    starts.sort_unstable();
    starts.dedup();
    starts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        appointments::bands::BandDay,
        kernel::TimeOfDay,
        test_rows::{build_service, parse_date, parse_seoul_time},
    };

    const DATE: &str = "2027-08-31";
    const SERVICE_ID: ServiceId = ServiceId(uuid::Uuid::from_u128(1));

    fn parse_time(time: &str) -> Instant {
        parse_seoul_time(&format!("{DATE} {time}"))
    }

    fn build_band(from: &str, to: &str) -> Band {
        let [from, to] = [from, to].map(|time| TimeOfDay::try_from(time.to_owned()).unwrap());
        Band { day: BandDay::Tue, from, to, service_ids: vec![SERVICE_ID], concurrent: 1, step_minutes: None }
    }

    fn build_appointment(from: &str, to: &str) -> Reservation {
        Reservation {
            resource_id: ResourceId::generate(),
            lesson_id: Some(ClassId::generate()),
            slot_id: None,
            is_class: false,
            span: Span { starts_at: parse_time(from), ends_at: parse_time(to) },
        }
    }

    /// Returns the free slots of a 60-minute service.
    fn list_slots(bands: &[Band], reservations: &[Reservation], now: &str) -> Vec<Span> {
        let service = service::Model { id: SERVICE_ID, minutes: 60, ..build_service() };
        let to_instant = |time: TimeOfDay| time.to_instant(parse_date(DATE), Settings::default().calendar());
        let open_bands =
            bands.iter().map(|band| (band, Span { starts_at: to_instant(band.from), ends_at: to_instant(band.to) }));
        calculate_free_slots(&service, open_bands, reservations, parse_time(now))
    }

    fn list_starts(bands: &[Band], reservations: &[Reservation], now: &str) -> Vec<String> {
        let format_start = |slot: Span| Settings::default().calendar().to_local(slot.starts_at).format("%H:%M");
        list_slots(bands, reservations, now).into_iter().map(|slot| format_start(slot).to_string()).collect()
    }

    #[test]
    fn step_defaults_to_service_length() {
        assert_eq!(list_starts(&[build_band("09:00", "12:00")], &[], "08:00"), ["09:00", "10:00", "11:00"]);
    }

    #[test]
    fn step_minutes_sets_interval_between_starts() {
        let band = Band { step_minutes: Some(20), ..build_band("09:00", "10:55") };
        assert_eq!(list_starts(&[band], &[], "08:00"), ["09:00", "09:20", "09:40"]);
    }

    #[test]
    fn slot_does_not_extend_into_adjacent_band() {
        let bands = [build_band("09:00", "10:30"), build_band("10:30", "12:00")];
        assert_eq!(list_starts(&bands, &[], "08:00"), ["09:00", "10:30"]);
    }

    #[test]
    fn band_without_the_service_has_no_slots() {
        let band = Band { service_ids: vec![ServiceId::generate()], ..build_band("09:00", "12:00") };
        assert!(list_slots(&[band], &[], "08:00").is_empty());
    }

    #[test]
    fn slot_must_start_after_now() {
        let bands = [build_band("09:00", "12:00")];
        assert_eq!(list_starts(&bands, &[], "09:59"), ["10:00", "11:00"]);
        assert_eq!(list_starts(&bands, &[], "10:00"), ["11:00"]);
    }

    #[test]
    fn appointment_end_is_a_start_if_the_slot_fits_in_the_band() {
        let bands = [build_band("09:00", "12:00")];
        for (from, to, expected_starts) in [
            ("09:00", "09:30", &["09:30", "10:00", "11:00"][..]),
            ("09:00", "10:00", &["10:00", "11:00"]),
            ("08:00", "08:55", &["09:00", "10:00", "11:00"]),
            ("11:00", "11:05", &["09:00", "10:00"]),
        ] {
            assert_eq!(list_starts(&bands, &[build_appointment(from, to)], "07:00"), expected_starts, "{from} to {to}");
        }
    }

    #[test]
    fn slot_is_free_while_peak_concurrency_is_below_limit() {
        let bands = [Band { concurrent: 2, ..build_band("10:00", "11:00") }];
        let consecutive = [build_appointment("10:00", "10:30"), build_appointment("10:30", "11:00")];
        assert_eq!(list_starts(&bands, &consecutive, "08:00"), ["10:00"]);

        let overlapping = [build_appointment("10:00", "10:35"), build_appointment("10:30", "11:00")];
        assert!(list_slots(&bands, &overlapping, "08:00").is_empty());
    }

    #[test]
    fn class_blocks_slot_at_any_limit_and_its_end_is_not_a_start() {
        let band = Band { concurrent: 50, ..build_band("09:00", "12:00") };
        let class = Reservation { is_class: true, ..build_appointment("09:00", "09:50") };
        assert_eq!(list_starts(&[band], &[class], "08:00"), ["10:00", "11:00"]);
    }
}
