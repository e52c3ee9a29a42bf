//! Generates hours and private lessons.

use rand::{RngExt, seq::IteratorRandom};

use super::{Generator, choose_one};
use crate::simulation::{
    HOUR, MINUTE, Operation,
    model::{
        AppointmentMove, Band, DeskOptions, Hours, INSTRUCTOR_COUNT, NewAppointment, SERVICE_MINUTES,
        SERVICE_SEAT_COUNTS, Status,
    },
    operation::Exception,
};

/// Each entry is one day's bands, in hours. The second has two adjacent bands.
const OPENING_HOURS: [&[(i64, i64)]; 3] = [&[(0, 24)], &[(6, 12), (12, 22)], &[(9, 11), (18, 20)]];

impl Generator<'_> {
    pub(super) fn choose_appointment_operation(&mut self, member: usize) -> Option<Operation> {
        let (model, instructor) = (self.model, self.rng.random_range(0..INSTRUCTOR_COUNT));
        let service = self.rng.random_range(0..SERVICE_MINUTES.len());
        let day = model.get_today() + choose_one(self.rng, &[0, 0, 0, 1, 1, 2]);
        if model.hours[instructor].bands.is_empty() || self.one_in(25) {
            return Some(Operation::SaveHours { instructor, hours: self.choose_hours(instructor) });
        }
        let named_instructor = self.one_in(2).then_some(instructor);
        Some(match self.rng.random_range(0..23) {
            0..3 => Operation::ListSlots { member, service, instructor, day },
            3..8 => {
                let slot = model.list_slots(service, instructor, day).into_iter().take(6).choose(self.rng);
                let starts_at = slot.filter(|_| !self.one_in(6)).unwrap_or(self.choose_lesson_start());
                Operation::BookAppointment(NewAppointment { member, service, instructor: named_instructor, starts_at })
            }
            8..10 => {
                let booking = model.bookings[self.choose_private_booking(Status::LateCancelled)?];
                let (member, lesson) = (model.resolve_member(booking.member), &model.classes[booking.class]);
                let (service, starts_at) = (lesson.service?, lesson.starts_at);
                Operation::BookAppointment(NewAppointment { member, service, instructor: named_instructor, starts_at })
            }
            10..14 => {
                let (starts_at, pays_at_desk) = (self.choose_lesson_start(), self.one_in(5));
                let has_partner = self.one_in(if SERVICE_SEAT_COUNTS[service] > 1 { 2 } else { 20 });
                let partner =
                    has_partner.then(|| model.resolve_member(self.rng.random_range(0..model.is_active.len())));
                let exception = if pays_at_desk { Exception::default() } else { self.choose_exception(member) };
                Operation::BookDeskAppointment(
                    NewAppointment { member, service, instructor: Some(instructor), starts_at },
                    DeskOptions { partner, exception, pays_at_desk, accept_closed: self.one_in(2) },
                )
            }
            14..17 => {
                let booking = self.choose_private_booking(Status::Confirmed)?;
                Operation::Cancel { booking, by_owner: self.one_in(4), expect_free: false }
            }
            17..20 => {
                let booking = self.choose_private_booking(Status::Confirmed)?;
                let lesson = &model.classes[model.bookings[booking].class];
                let keeps_start = lesson.instructor != Some(instructor) && self.one_in(3);
                let starts_at = if keeps_start { lesson.starts_at } else { self.choose_lesson_start() };
                let (accept_conflicts, accept_closed) = (self.one_in(2), self.one_in(2));
                let destination = AppointmentMove { instructor, starts_at, accept_conflicts, accept_closed };
                (self.now < starts_at && (keeps_start || starts_at != lesson.starts_at))
                    .then_some(Operation::MoveAppointment { booking, destination })?
            }
            _ => self.choose_joining_operation(member)?,
        })
    }

    /// Books the service, time and instructor of a recent duet, which may be full.
    fn choose_joining_operation(&mut self, member: usize) -> Option<Operation> {
        let duets = self.model.classes.iter().rev().filter(|class| class.service.is_some() && class.capacity > 1);
        let duet = duets.take(3).choose(self.rng)?;
        let appointment =
            NewAppointment { member, service: duet.service?, instructor: duet.instructor, starts_at: duet.starts_at };
        Some(match self.rng.random_range(0..3) {
            0 => Operation::BookAppointment(appointment),
            1 => Operation::BookAppointment(NewAppointment { instructor: None, ..appointment }),
            _ => {
                let exception = self.choose_exception(member);
                let options = DeskOptions { partner: None, exception, pays_at_desk: false, accept_closed: true };
                Operation::BookDeskAppointment(appointment, options)
            }
        })
    }

    fn choose_hours(&mut self, instructor: usize) -> Hours {
        let version = self.model.hours[instructor].version + usize::from(self.one_in(8));
        let bands = choose_one(self.rng, &OPENING_HOURS).iter().map(|(from, to)| Band {
            from: from * 60,
            to: to * 60,
            concurrent: self.rng.random_range(1..=2),
            step_minutes: choose_one(self.rng, &[None, Some(20), Some(60)]),
        });
        Hours { version, bands: bands.collect() }
    }

    /// Often within minutes of another lesson, and sometimes in the past.
    fn choose_lesson_start(&mut self) -> i64 {
        let neighbour =
            self.model.classes.iter().rev().filter(|class| class.instructor.is_some()).take(5).choose(self.rng);
        match neighbour.filter(|class| self.now - HOUR < class.starts_at && self.one_in(2)) {
            Some(class) => class.starts_at + choose_one(self.rng, &[-30, -10, 0, 25, 30, 50]) * MINUTE,
            None => self.choose_start_time() - choose_one(self.rng, &[0, 0, 0, 3 * HOUR]),
        }
    }

    fn choose_private_booking(&mut self, status: Status) -> Option<usize> {
        let model = self.model;
        let bookings = model.filter_bookings(|it| it.status == status && model.classes[it.class].service.is_some());
        bookings.into_iter().rev().take(3).choose(self.rng)
    }
}
