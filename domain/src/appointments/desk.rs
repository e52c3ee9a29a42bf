//! Booking an appointment for one or more members, by the desk or by its instructor.

use poem_openapi::types::MaybeUndefined;

use super::{
    availability::Availability,
    grid::check_aligned_start,
    private_lesson::{build_private_lesson, parse_slot},
    resources::{ResourceRequest, get_additional_room_id},
    seats::book_claim,
    services::get_bookable_service,
    violations::STUDIO_CLOSED,
};
use crate::{
    booking::{BookingResult, Exception, NewSeat, PaymentSource},
    identity::members::{add_guest, ensure_member_bookable},
    kernel::{Span, count_rows},
    prelude::*,
};

/// Set `member_id`, or `guest_name` for a walk-in.
///
/// An instructor cannot set `guest_name`, `pays_at_desk`, `reason` or `pass_id`, or book a closed date or a past time.
#[derive(Clone, Debug, Deserialize, Object)]
pub struct AtDesk {
    pub resource_id: ResourceId,
    /// The room of a lesson with an instructor. Defaults to the service's, and null takes none.
    #[serde(default)]
    pub room_id: MaybeUndefined<ResourceId>,
    pub service_id: ServiceId,
    /// Any multiple of 5 minutes, including outside the resource's hours.
    pub starts_at: Instant,
    pub member_id: Option<PersonId>,
    pub guest_name: Option<String>,
    /// The members for the lesson's other seats. Each is charged separately.
    #[serde(default)]
    #[oai(default)]
    pub partner_ids: Vec<PersonId>,
    /// If true, no pass is charged for any seat. Implied for a walk-in's seat.
    #[serde(default)]
    #[oai(default)]
    pub pays_at_desk: bool,
    /// Required if a member has no usable pass.
    pub reason: Option<String>,
    /// A pass of `member_id`.
    pub pass_id: Option<PassId>,
    /// Books the appointment even if the studio is closed on that date.
    #[serde(default)]
    #[oai(default)]
    pub accept_closed: bool,
}

/// A validated and authorized [`AtDesk`].
pub(super) struct DeskBooking {
    /// Its `room_id` is the additional room of `lesson`.
    pub service: service::Model,
    pub lesson: lesson::Model,
    pub seats: Vec<NewSeat>,
}

/// Books a seat for each member of `request`, all or none. They join a lesson of the same service, time and resource
/// that has enough free seats. The first result is that of `member_id` or the walk-in.
pub async fn book_appointment_at_desk(
    tx: &mut StudioTx,
    staff: Scoped<ManageBookings>,
    request: &AtDesk,
) -> Result<Vec<BookingResult>> {
    let DeskBooking { service, lesson, seats } = DeskBooking::resolve(tx, staff, request).await?;
    lock::lesson_time(tx, &lesson).await?;
    let days = get_local_dates(tx, Span::from(&lesson));
    let availability = Availability::load(tx, &service, Some(request.resource_id), days).await?;
    if availability.schedule.is_closed(days.from) && !(request.accept_closed && staff.instructor_id().is_none()) {
        return Err(STUDIO_CLOSED.into());
    }
    let claim = availability.claim_seats(lesson, count_rows(&seats))?;
    book_claim(tx, claim, &seats).await
}

pub(super) fn get_local_dates(tx: &StudioTx, span: Span) -> DateRange {
    DateRange { from: tx.calendar().to_local_date(span.starts_at), through: tx.calendar().to_local_date(span.ends_at) }
}

impl DeskBooking {
    pub async fn resolve(tx: &mut StudioTx, staff: Scoped<ManageBookings>, request: &AtDesk) -> Result<Self> {
        let service = get_bookable_service(tx, request.service_id).await?;
        let slot = parse_slot(&service, request.starts_at)?;
        let AtDesk { resource_id, room_id, .. } = *request;
        let resources = ResourceRequest { resource_id, room_id, default_room_id: service.room_id };
        let lesson = resources.resolve(tx).await?.apply_to(build_private_lesson(tx, &service, slot, Channel::Desk));
        staff.ensure_lesson(&lesson)?;
        if staff.instructor_id().is_some() {
            request.check_instructor_limits(tx.now())?;
        }
        check_aligned_start(slot.starts_at)?;
        request.check_partners(service.seat_count)?;

        let seats = resolve_seats(tx, staff, request).await?;
        Ok(Self { service: service::Model { room_id: get_additional_room_id(&lesson), ..service }, lesson, seats })
    }
}

impl AtDesk {
    fn check_instructor_limits(&self, now: Instant) -> Result<()> {
        if self.guest_name.is_some() || self.pays_at_desk || self.reason.is_some() || self.pass_id.is_some() {
            Err(Error::Forbidden)
        } else if self.starts_at <= now {
            Err(ValidationErrorKind::InThePast.at("starts_at"))
        } else {
            Ok(())
        }
    }

    fn check_partners(&self, seat_count: i32) -> Result<()> {
        let is_duplicate =
            |(index, id): (usize, &PersonId)| self.member_id == Some(*id) || self.partner_ids[..index].contains(id);
        if count_rows(&self.partner_ids) >= seat_count {
            Err(ValidationErrorKind::TooFewSeats.at("partner_ids"))
        } else if self.partner_ids.iter().enumerate().any(is_duplicate) {
            Err(ValidationErrorKind::DuplicateMember.at("partner_ids"))
        } else {
            Ok(())
        }
    }
}

async fn resolve_seats(tx: &mut StudioTx, staff: Scoped<ManageBookings>, request: &AtDesk) -> Result<Vec<NewSeat>> {
    let guest_name = validation::parse_optional_name("guest_name", request.guest_name.as_deref())?;
    let reason = validation::parse_note("reason", request.reason.as_deref())?;
    for &member_id in request.member_id.iter().chain(&request.partner_ids) {
        ensure_member_bookable(tx, staff, member_id).await?;
    }
    let build_seat = |member_id, pass_id| {
        let exception = Exception { reason: reason.clone(), pass_id };
        let payment_source = if request.pays_at_desk { PaymentSource::AtDesk } else { PaymentSource::Pass(exception) };
        NewSeat::new(staff.on_behalf_of(member_id), payment_source)
    };
    let first_seat = match (request.member_id, guest_name) {
        (Some(id), None) => build_seat(id, request.pass_id),
        (None, Some(name)) => NewSeat::new(staff.on_behalf_of(add_guest(tx, &name)), PaymentSource::AtDesk),
        (None, None) => return Err(ValidationErrorKind::Required.at("member_id")),
        (Some(_), Some(_)) => return Err(ValidationErrorKind::Unknown.at("guest_name")),
    };
    Ok([first_seat].into_iter().chain(request.partner_ids.iter().map(|id| build_seat(*id, None))).collect())
}
