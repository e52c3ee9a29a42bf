//! Which times of a service can be booked: as a new lesson, or as a free seat in an existing one.

use super::{free_slots::calculate_free_slots, schedule::Schedule, violations::SLOT_NOT_FREE};
use crate::{
    kernel::Span,
    prelude::*,
    schedule::{Absences, ConcurrencyProfile, Occupancy, list_resource_ids, violations::ROOM_TAKEN},
};

/// The hours and lessons of a set of resources over a date range, from which the free slots of `service` are computed.
pub(super) struct Availability {
    pub schedule: Schedule,
    pub occupancy: Occupancy,
    /// The requested resource, or else the sorted ids of the resources that offer the service.
    pub resource_ids: Vec<ResourceId>,
    service: service::Model,
    /// Those of `resource_ids` that also need the room of `service`.
    room_user_ids: Vec<ResourceId>,
    /// The lessons of `service` that have both a booking and a free seat.
    open_lessons: Vec<lesson::Model>,
    pub absences: Absences,
    days: DateRange,
}

/// The lesson in which a request gets its seats.
pub(super) enum Claim {
    Create(lesson::Model),
    /// An unlocked snapshot of an existing lesson.
    Join(lesson::Model),
}

impl Availability {
    /// For a lesson whose length, room or seats are not the service's, override those fields of `service`.
    pub async fn load(
        tx: &mut StudioTx,
        service: &service::Model,
        resource_filter: Option<ResourceId>,
        days: DateRange,
    ) -> Result<Self> {
        let schedule_ids = resource_filter.map(|id| service.room_id.into_iter().chain([id]).collect());
        let schedule = Schedule::load(tx, schedule_ids, days.from, days.through).await?;
        let resource_ids = resource_filter.map_or_else(|| schedule.list_resources_offering(service.id), |id| vec![id]);
        let calendar = tx.calendar();
        let span = Span { starts_at: calendar.start_of_day(days.from), ends_at: calendar.end_of_day(days.through) };
        let occupied_ids: Vec<_> = resource_ids.iter().copied().chain(service.room_id).collect();
        Ok(Self {
            occupancy: Occupancy::load_for_resources(tx, &occupied_ids, span).await?,
            room_user_ids: load_room_user_ids(tx, service, &resource_ids).await?,
            open_lessons: load_open_lessons(tx, service, span).await?,
            absences: Absences::load(tx, &resource_ids, span).await?,
            service: service.clone(),
            schedule,
            resource_ids,
            days,
        })
    }

    /// Returns the slots of resource `id` that start after `now` and have `seat_count` free seats, in order.
    pub fn list_free_slots(&self, id: ResourceId, seat_count: i32, now: Instant) -> Vec<Span> {
        let days = self.days.from.iter_days().take_while(|day| *day <= self.days.through);
        let open_bands = days.flat_map(|day| self.schedule.list_open_bands(id, day));
        let mut slots = calculate_free_slots(&self.service, open_bands, self.occupancy.get_reservations(id), now);
        if let Some(room_id) = self.service.room_id.filter(|_| self.room_user_ids.contains(&id)) {
            let profile = self.build_profile(room_id);
            slots.retain(|slot| profile.get_peak(*slot) < self.schedule.get_concurrency_limit(room_id, *slot).into());
        }

        let is_listed =
            |slot: &Span| now < slot.starts_at && self.schedule.find_band(id, self.service.id, *slot).is_some();
        slots.extend(self.list_open_lessons(id, seat_count).map(Span::from).filter(is_listed));
        slots.retain(|slot| !self.absences.overlaps(id, *slot));
        slots.sort_unstable_by_key(|slot| slot.starts_at);
        slots.dedup();
        slots
    }

    /// Returns the lesson of resource `id` at exactly `slot` that `seat_count` more members can join.
    pub fn find_open_lesson(&self, id: ResourceId, slot: Span, seat_count: i32) -> Option<&lesson::Model> {
        self.list_open_lessons(id, seat_count).find(|lesson| Span::from(*lesson) == slot)
    }

    /// Claims `seat_count` seats in an open lesson with the time and resource of `new_lesson`, or else in `new_lesson`.
    pub fn claim_seats(&self, new_lesson: lesson::Model, seat_count: i32) -> Result<Claim, RuleViolation> {
        let resource_id = list_resource_ids(&new_lesson).next();
        match resource_id.and_then(|id| self.find_open_lesson(id, Span::from(&new_lesson), seat_count)) {
            Some(open_lesson) => Ok(Claim::Join(open_lesson.clone())),
            None => self.claim_time(new_lesson).map(Claim::Create),
        }
    }

    /// Fails unless each resource of `lesson` is below its concurrency limit. Returns `lesson` with `at_once` set.
    pub fn claim_time(&self, lesson: lesson::Model) -> Result<lesson::Model, RuleViolation> {
        let (slot, mut at_once) = (Span::from(&lesson), 1);
        for (id, violation) in list_resource_ids(&lesson).zip([SLOT_NOT_FREE, ROOM_TAKEN]) {
            let limit = self.schedule.get_concurrency_limit(id, slot);
            if self.build_profile(id).get_peak(slot) >= limit.into() {
                return Err(violation);
            }
            at_once = at_once.max(limit);
        }
        Ok(lesson::Model { at_once, ..lesson })
    }

    fn list_open_lessons(&self, id: ResourceId, seat_count: i32) -> impl Iterator<Item = &lesson::Model> {
        self.open_lessons.iter().filter(move |lesson| {
            list_resource_ids(lesson).next() == Some(id) && seat_count <= count_open_seats(lesson, &self.service)
        })
    }

    fn build_profile(&self, id: ResourceId) -> ConcurrencyProfile {
        ConcurrencyProfile::from_reservations(self.occupancy.get_reservations(id))
    }
}

/// Returns how many more members can join `lesson` by booking `service`. After an edit of the service, a lesson gains no
/// seats, and nobody gets another length or more partners than the service now states.
fn count_open_seats(lesson: &lesson::Model, service: &service::Model) -> i32 {
    let has_service_length = (lesson.ends_at - lesson.starts_at).num_minutes() == i64::from(service.minutes);
    if has_service_length { (lesson.capacity.min(service.seat_count) - lesson.confirmed).max(0) } else { 0 }
}

async fn load_room_user_ids(
    tx: &mut StudioTx,
    service: &service::Model,
    ids: &[ResourceId],
) -> Result<Vec<ResourceId>> {
    if service.room_id.is_none() {
        return Ok(Vec::new());
    }
    let instructors = resource::Entity::find().filter(resource::Column::Kind.eq(ResourceKind::Instructor));
    Ok(tx.fetch_by_ids(instructors, resource::Column::Id, ids.to_vec()).await?.iter().map(|row| row.id).collect())
}

async fn load_open_lessons(tx: &mut StudioTx, service: &service::Model, span: Span) -> Result<Vec<lesson::Model>> {
    use lesson::{Column, Entity};
    if service.seat_count == 1 {
        return Ok(Vec::new());
    }
    let open_lessons = Entity::find()
        .filter(Column::StartsAt.between(span.starts_at, span.ends_at))
        .filter(Column::ServiceId.eq(service.id))
        .filter(Column::Confirmed.between(1, service.seat_count - 1));
    tx.fetch_all(open_lessons.order_by_asc(Column::Id)).await
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_rows::{build_lesson, build_service};

    #[test]
    fn open_seats_are_limited_by_both_the_lesson_and_its_service() {
        for (capacity, confirmed, seat_count, minutes, expected) in
            [(2, 1, 2, 50, 1), (3, 1, 3, 50, 2), (2, 2, 2, 50, 0), (1, 1, 2, 50, 0), (3, 3, 2, 50, 0), (2, 1, 2, 55, 0)]
        {
            let lesson = lesson::Model { capacity, confirmed, ..build_lesson("2027-08-31 19:00") };
            let service = service::Model { seat_count, minutes, ..build_service() };
            assert_eq!(count_open_seats(&lesson, &service), expected, "{confirmed} of {capacity}, {service:?}");
        }
    }
}
