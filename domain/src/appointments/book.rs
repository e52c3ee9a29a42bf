//! A member's booking of an appointment.
//!
//! A request takes a shared lock on its resources and locks its own time cells, so only overlapping requests block it.

use chrono::Datelike;
use poem_openapi::types::MaybeUndefined;

use super::{
    availability::{Availability, Claim},
    late_cancellation::load_late_cancelled_resources,
    private_lesson::{build_private_lesson, parse_slot},
    resources::ResourceRequest,
    seats::book_claim,
    services::get_bookable_service,
    violations::SLOT_NOT_FREE,
    window::BookingWindow,
};
use crate::{
    booking::{
        BookingOutcome, BookingResult, BookingTerms, Exception, LessonState, NewSeat, PaymentSource, load_booking_terms,
    },
    kernel::{Span, outbox},
    passes::PassView,
    prelude::*,
    schedule::ClassBrief,
};

#[derive(Clone, Copy, Debug, Deserialize, Object)]
pub struct NewAppointment {
    /// If omitted, any resource that is free at `starts_at`.
    pub resource_id: Option<ResourceId>,
    pub service_id: ServiceId,
    pub starts_at: Instant,
}

/// The terms that would apply if the member booked the slot now.
#[derive(Clone, Debug, Serialize, Object)]
pub struct SlotTerms {
    pub class: ClassBrief,
    /// Above 1, other members can book the same lesson.
    pub seat_count: i32,
    /// The pass that would be charged, before the deduction.
    pub pass: Option<PassView>,
    /// If no pass would pay: the member's passes that are valid on that day, but for another kind or category.
    pub mismatched_passes: Vec<PassView>,
    pub free_cancel_until: Instant,
    /// True if `free_cancel_until` is in the future.
    pub can_cancel_free: bool,
    pub outcome: BookingOutcome,
}

/// Books an appointment for `member`, who can book only a listed slot. It joins a lesson that has a free seat.
pub async fn book_appointment(tx: &mut StudioTx, member: Member, request: &NewAppointment) -> Result<BookingResult> {
    let service = get_bookable_service(tx, request.service_id).await?;
    let slot = parse_slot(&service, request.starts_at)?;
    if tx.now() < slot.starts_at {
        BookingWindow::new(tx.settings(), tx.now()).check_start(slot.starts_at)?;
    }
    let day = tx.calendar().to_local_date(slot.starts_at);
    let days = DateRange { from: day, through: day };
    let candidate_ids = match request.resource_id {
        Some(id) => vec![id],
        None => list_candidate_resources(tx, member, &service, slot, days).await?,
    };

    for resource_id in candidate_ids {
        let resources =
            ResourceRequest { resource_id, room_id: MaybeUndefined::Undefined, default_room_id: service.room_id };
        let lesson = resources.resolve(tx).await?.apply_to(build_private_lesson(tx, &service, slot, Channel::Online));
        lock::lesson_time(tx, &lesson).await?;
        let availability = Availability::load(tx, &service, Some(resource_id), days).await?;
        if availability.list_free_slots(resource_id, 1, tx.now()).contains(&slot) {
            let claim = availability.claim_seats(lesson, 1)?;
            return book_own_seat(tx, member, claim).await;
        }
    }
    Err(SLOT_NOT_FREE.into())
}

pub async fn get_slot_terms(tx: &mut StudioTx, member: Member, request: &NewAppointment) -> Result<SlotTerms> {
    let service = get_bookable_service(tx, request.service_id).await?;
    let slot = parse_slot(&service, request.starts_at)?;
    let mut lesson = build_private_lesson(tx, &service, slot, Channel::Online);
    // An existing lesson keeps its category when the service's category changes.
    if let Some(joinable_lesson) = find_joinable_lesson(tx, member, &service, slot, request.resource_id).await? {
        lesson.category_id = joinable_lesson.category_id;
    }
    let class = LessonState::load_snapshots(tx, vec![lesson], tx.now()).await?.into_single("lesson snapshots")?;
    let BookingTerms { pass, mismatched_passes, free_cancel_until, outcome, .. } =
        load_booking_terms(tx, member, &class).await?;
    Ok(SlotTerms {
        class: (&class.lesson).into(),
        seat_count: service.seat_count,
        pass,
        mismatched_passes,
        free_cancel_until,
        can_cancel_free: class.now < free_cancel_until,
        outcome,
    })
}

/// Returns the lesson that [`book_appointment`] would join at `slot`. It takes no lock.
async fn find_joinable_lesson(
    tx: &mut StudioTx,
    member: Member,
    service: &service::Model,
    slot: Span,
    requested_resource_id: Option<ResourceId>,
) -> Result<Option<lesson::Model>> {
    if service.seat_count == 1 {
        return Ok(None);
    }
    let day = tx.calendar().to_local_date(slot.starts_at);
    let days = DateRange { from: day, through: day };
    let candidate_ids = match requested_resource_id {
        Some(id) => vec![id],
        None => list_candidate_resources(tx, member, service, slot, days).await?,
    };
    let Some(resource_id) = candidate_ids.into_iter().next() else { return Ok(None) };
    let availability = Availability::load(tx, service, Some(resource_id), days).await?;
    Ok(availability.find_open_lesson(resource_id, slot, 1).cloned())
}

/// Returns the resources that are free at `slot`, in the order in which to try them. It takes no lock.
async fn list_candidate_resources(
    tx: &mut StudioTx,
    member: Member,
    service: &service::Model,
    slot: Span,
    days: DateRange,
) -> Result<Vec<ResourceId>> {
    let availability = Availability::load(tx, service, None, days).await?;
    let mut ids = availability.resource_ids.clone();
    // Rotate the first candidate daily. All requests for one day use the same lock order, so they cannot deadlock.
    ids.rotate_left(days.from.ordinal() as usize % availability.resource_ids.len().max(1));
    ids.retain(|id| availability.list_free_slots(*id, 1, tx.now()).contains(&slot));
    // A member who rebooks gets the same instructor back, and otherwise a free seat is filled before a lesson is added.
    // If this order does deadlock, the transaction is retried.
    let preferred_ids = load_late_cancelled_resources(tx, member, service, slot).await?;
    ids.sort_by_key(|id| (!preferred_ids.contains(id), availability.find_open_lesson(*id, slot, 1).is_none()));
    Ok(ids)
}

async fn book_own_seat(tx: &mut StudioTx, member: Member, claim: Claim) -> Result<BookingResult> {
    let seat = NewSeat::new(member.as_self(), PaymentSource::Pass(Exception::default()));
    let booked = book_claim(tx, claim, &[seat]).await?.into_single("booked seats")?;
    if tx.settings().sends_lesson_texts {
        let lesson = tx.get(lesson::Entity, booked.booking.class_id).await?;
        outbox::enqueue_owner_sms(tx, TextKind::LessonBooked, &lesson, booked.booking.id, &[tx.now()]).await?;
    }
    Ok(booked)
}
