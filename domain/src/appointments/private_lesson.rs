//! The lesson row of an appointment.

use crate::{
    kernel::{Span, minutes},
    prelude::*,
    schedule::build_default_lesson,
};

/// Returns the time of a lesson of `service` from `starts_at`.
pub(super) fn parse_slot(service: &service::Model, starts_at: Instant) -> Result<Span> {
    Ok(Span::from_duration(validation::check_instant("starts_at", starts_at)?, minutes(service.minutes)))
}

/// Builds a lesson without a resource. It is closed to class bookings and to the waitlist.
pub(super) fn build_private_lesson(
    tx: &StudioTx,
    service: &service::Model,
    slot: Span,
    channel: Channel,
) -> lesson::Model {
    lesson::Model {
        kind: LessonKind::Private,
        service_id: Some(service.id),
        category_id: service.category_id,
        channel: Some(channel),
        capacity: service.seat_count,
        booking_open: false,
        waitlist_open: false,
        ..build_default_lesson(tx, service.name.clone(), slot.starts_at, slot.ends_at)
    }
}
