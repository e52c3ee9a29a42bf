//! Booking the same appointment in consecutive weeks.

use poem_openapi::types::MaybeUndefined;

use super::dates::{SeriesDate, SkipReason, claim_date, list_weekly_slots};
use crate::{
    appointments::{
        availability::{Availability, Claim},
        desk::{AtDesk, DeskBooking, get_local_dates},
        seats::{create_bookings, lock_members, lock_unchanged_lesson, reuse_late_cancelled_lesson},
        violations::SERIES_HAS_CONFLICTS,
    },
    booking::{BookingView, NewSeat, check_seat},
    kernel::{
        Span, count_rows,
        outbox::{self, SendTiming},
    },
    prelude::*,
    schedule::list_resource_ids,
};

pub const MAX_WEEK_COUNT: i32 = 52;

/// An instructor cannot set `pays_at_desk` or `reason`.
#[derive(Clone, Debug, Deserialize, Object)]
pub struct NewSeries {
    pub resource_id: ResourceId,
    /// The room of a lesson with an instructor. Defaults to the service's, and null takes none.
    #[serde(default)]
    pub room_id: MaybeUndefined<ResourceId>,
    pub service_id: ServiceId,
    /// The first start, which must be in the future. Later ones have the same local time.
    pub starts_at: Instant,
    /// 2 to 52, including the first week and those that are skipped.
    pub week_count: i32,
    pub member_id: PersonId,
    /// The members for each lesson's other seats.
    #[serde(default)]
    #[oai(default)]
    pub partner_ids: Vec<PersonId>,
    /// If true, no pass is charged.
    #[serde(default)]
    #[oai(default)]
    pub pays_at_desk: bool,
    /// Also books the dates for which a member has no usable pass, or exceeds its limit.
    pub reason: Option<String>,
    /// Books the other dates if some must be skipped. Otherwise the request then fails with `series_has_conflicts`.
    #[serde(default)]
    #[oai(default)]
    pub accept_skips: bool,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct BookedSeries {
    /// One for each week.
    pub dates: Vec<SeriesDate>,
    /// By start time.
    pub bookings: Vec<BookingView>,
}

/// A date of which only the members remain to be checked.
enum ClaimedDate {
    Create(lesson::Model),
    /// An empty lesson that one of the members cancelled late.
    Reuse(Locked<lesson::Model>),
    Join(Locked<lesson::Model>),
}

/// Books each date in order, so a pass pays for the earliest ones. A date is booked for all the members, or skipped.
/// Each member gets one SMS.
pub async fn book_series(
    tx: &mut StudioTx,
    staff: Scoped<ManageBookings>,
    request: &NewSeries,
) -> Result<BookedSeries> {
    let DeskBooking { service, lesson, mut seats } = DeskBooking::resolve(tx, staff, &request.into()).await?;
    let week_count = validation::check_range("week_count", request.week_count, 2..=MAX_WEEK_COUNT)?;
    if lesson.starts_at <= tx.now() {
        return Err(ValidationErrorKind::InThePast.at("starts_at"));
    }
    let slots = list_weekly_slots(tx.calendar(), Span::from(&lesson), week_count);
    let total_span = slots.iter().copied().fold(Span::from(&lesson), Span::merge);
    validation::check_instant("week_count", total_span.ends_at)?;

    // Exclusive locks, since the time cells of a whole series could exhaust Postgres's lock table.
    lock::resources(tx, list_resource_ids(&lesson).collect()).await?;
    let days = get_local_dates(tx, total_span);
    let availability = Availability::load(tx, &service, Some(request.resource_id), days).await?;
    let mut claimed_dates = Vec::new();
    for &Span { starts_at, ends_at } in &slots {
        let new_lesson = lesson::Model { id: ClassId::generate(), starts_at, ends_at, ..lesson.clone() };
        claimed_dates.push(match claim_date(tx.calendar(), &availability, new_lesson, count_rows(&seats)) {
            Ok(Claim::Create(lesson)) => {
                let reused_lesson = reuse_late_cancelled_lesson(tx, &lesson, &seats).await?;
                Ok(reused_lesson.map_or(ClaimedDate::Create(lesson), ClaimedDate::Reuse))
            }
            Ok(Claim::Join(snapshot)) => Ok(ClaimedDate::Join(lock_unchanged_lesson(tx, &snapshot).await?)),
            Err(skip_reason) => Err(skip_reason),
        });
    }
    let members = lock_members(tx, &seats).await?;

    let series_id = SeriesId::generate();
    seats.iter_mut().for_each(|seat| seat.series_id = Some(series_id));
    let mut series = BookedSeries { dates: Vec::new(), bookings: Vec::new() };
    for (slot, claimed_date) in slots.iter().zip(claimed_dates) {
        match claimed_date {
            Ok(claimed_date) => series.book_date(tx, claimed_date, &members, &seats).await?,
            Err(skip_reason) => series.dates.push(SeriesDate::new_skipped(slot.starts_at, skip_reason, None)),
        }
    }
    if !request.accept_skips && series.dates.iter().any(|date| date.skip_reason.is_some()) {
        return Err(SERIES_HAS_CONFLICTS.into());
    }

    for booking in series.bookings.iter().take(seats.len()) {
        let first_lesson = lesson::Model { starts_at: booking.class.starts_at, ..lesson.clone() };
        let timing = SendTiming::BeforeLesson(&first_lesson);
        outbox::enqueue_notice_sms(tx, TextKind::SeriesBooked, booking.member_id, booking.id, timing);
    }
    Ok(series)
}

impl BookedSeries {
    async fn book_date(
        &mut self,
        tx: &mut StudioTx,
        claimed_date: ClaimedDate,
        members: &[Locked<person::Model>],
        seats: &[NewSeat],
    ) -> Result<()> {
        let (lesson, is_joined) = match &claimed_date {
            ClaimedDate::Create(lesson) => (lesson, false),
            ClaimedDate::Reuse(lesson) => (&**lesson, false),
            ClaimedDate::Join(lesson) => (&**lesson, true),
        };
        let starts_at = lesson.starts_at;
        for seat in seats {
            if let Err(error) = check_seat(tx, lesson, seat).await {
                let skip_reason = SkipReason::from_error(&error).ok_or(error)?;
                self.dates.push(SeriesDate::new_skipped(starts_at, skip_reason, Some(seat.principal.member_id)));
                return Ok(());
            }
        }

        let lesson = match claimed_date {
            ClaimedDate::Create(lesson) => tx.insert(lesson),
            ClaimedDate::Reuse(lesson) | ClaimedDate::Join(lesson) => lesson,
        };
        let results = create_bookings(tx, lesson, members, seats).await?.into_iter();
        let (bookings, outcomes): (Vec<_>, _) = results.map(|result| (result.booking, result.outcome)).unzip();
        self.bookings.extend(bookings);
        self.dates.push(SeriesDate { starts_at, skip_reason: None, member_id: None, is_joined, outcomes });
        Ok(())
    }
}

impl From<&NewSeries> for AtDesk {
    /// Returns the request for the first lesson.
    fn from(series: &NewSeries) -> Self {
        Self {
            resource_id: series.resource_id,
            room_id: series.room_id,
            service_id: series.service_id,
            starts_at: series.starts_at,
            member_id: Some(series.member_id),
            guest_name: None,
            partner_ids: series.partner_ids.clone(),
            pays_at_desk: series.pays_at_desk,
            reason: series.reason.clone(),
            pass_id: None,
            accept_closed: false,
        }
    }
}
