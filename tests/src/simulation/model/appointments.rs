//! Private lessons: hours, free slots, booking and moving (docs/concepts/appointments.md).

use std::collections::BTreeSet;

use super::{
    Booking, Charge, Class, Exception, Interval, MINUTE, Model, NewClass, Outcome, Status, check_rules,
    recurrence::Occupant,
};

pub const INSTRUCTOR_COUNT: usize = 2;
/// Indexed by service.
pub const SERVICE_MINUTES: [i64; 2] = [30, 50];
pub const SERVICE_SEAT_COUNTS: [usize; 2] = [1, 2];

/// An instructor's template. It has the same bands on every weekday, each with every service, and none on holidays.
#[derive(Clone, Debug, Default)]
pub struct Hours {
    pub version: usize,
    pub bands: Vec<Band>,
}

/// Times are in minutes from midnight.
#[derive(Clone, Copy, Debug)]
pub struct Band {
    pub from: i64,
    pub to: i64,
    pub concurrent: usize,
    pub step_minutes: Option<i64>,
}

#[derive(Clone, Copy, Debug)]
pub struct NewAppointment {
    pub member: usize,
    pub service: usize,
    /// `None` is "Anyone", which only a member can choose.
    pub instructor: Option<usize>,
    pub starts_at: i64,
}

#[derive(Clone, Copy, Debug)]
pub struct DeskOptions {
    pub partner: Option<usize>,
    /// Its pass is the first member's.
    pub exception: Exception,
    pub pays_at_desk: bool,
    pub accept_closed: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct AppointmentMove {
    pub instructor: usize,
    pub starts_at: i64,
    pub accept_conflicts: bool,
    pub accept_closed: bool,
}

impl NewAppointment {
    fn get_interval(&self) -> Interval {
        Interval::new(self.starts_at, SERVICE_MINUTES[self.service])
    }
}

/// Returns true if no class overlaps `interval`, and fewer than `limit` private lessons run at each instant of it.
fn has_capacity(occupants: &[Occupant], interval: Interval, limit: usize) -> bool {
    let overlapping: Vec<_> = occupants.iter().filter(|occupant| occupant.interval.overlaps(interval)).collect();
    overlapping.iter().all(|occupant| {
        let instant = occupant.interval.starts_at.max(interval.starts_at);
        let running =
            overlapping.iter().filter(|other| (other.interval.starts_at..other.interval.ends_at).contains(&instant));
        occupant.is_private && running.count() < limit
    })
}

impl Model {
    pub(super) fn save_hours(&mut self, instructor: usize, hours: &Hours) -> Outcome {
        check_rules([(hours.version != self.hours[instructor].version, "stale_version")])?;
        self.hours[instructor] = Hours { version: hours.version + 1, bands: hours.bands.clone() };
        Ok(())
    }

    fn list_bands(&self, instructor: usize, day: i64) -> Vec<(Interval, Band)> {
        let is_open = !self.is_closed_on(day) && !self.holidays.contains(&day);
        let to_interval =
            |band: &Band| (Interval::new(self.get_midnight(day) + band.from * MINUTE, band.to - band.from), *band);
        self.hours[instructor].bands.iter().filter(|_| is_open).map(to_interval).collect()
    }

    fn list_instructor_occupants(&self, instructor: usize) -> Vec<Occupant> {
        self.list_occupants().into_iter().filter(|occupant| occupant.instructor == Some(instructor)).collect()
    }

    /// The starts of the free slots, as the owner sees them.
    pub fn list_slots(&self, service: usize, instructor: usize, day: i64) -> BTreeSet<i64> {
        let (occupants, minutes) = (self.list_instructor_occupants(instructor), SERVICE_MINUTES[service]);
        let mut slots = BTreeSet::new();
        for (hours, band) in self.list_bands(instructor, day) {
            let steps =
                (hours.starts_at..hours.ends_at).step_by((band.step_minutes.unwrap_or(minutes) * MINUTE) as usize);
            let lesson_ends = occupants.iter().filter(|it| it.is_private).map(|occupant| occupant.interval.ends_at);
            slots.extend(steps.chain(lesson_ends).filter(|&starts_at| {
                let slot = Interval::new(starts_at, minutes);
                self.now < starts_at
                    && hours.starts_at <= starts_at
                    && slot.ends_at <= hours.ends_at
                    && has_capacity(&occupants, slot, band.concurrent)
            }));
            let open_lessons =
                self.list_open_lessons(service, instructor, 1).map(|class| self.classes[class].get_interval());
            let is_listed = |slot: &Interval| {
                self.now < slot.starts_at && hours.starts_at <= slot.starts_at && slot.ends_at <= hours.ends_at
            };
            slots.extend(open_lessons.filter(is_listed).map(|slot| slot.starts_at));
        }
        slots
    }

    /// Lists the lessons that have a booking and `seat_count` free seats, oldest first.
    pub fn list_open_lessons(
        &self,
        service: usize,
        instructor: usize,
        seat_count: usize,
    ) -> impl Iterator<Item = usize> {
        (0..self.classes.len()).filter(move |&class| {
            let lesson = &self.classes[class];
            (lesson.service, lesson.instructor) == (Some(service), Some(instructor))
                && (1..=lesson.capacity.saturating_sub(seat_count)).contains(&self.count_taken_seats(class))
        })
    }

    /// Returns every reason for which a free slot is not listed for the member.
    pub fn check_member_slot(&self, appointment: NewAppointment) -> Outcome {
        let NewAppointment { member, starts_at, .. } = appointment;
        let (rules, interval) = (self.rules, appointment.get_interval());
        let has_overlap = self.bookings.iter().any(|booking| {
            booking.member == member
                && self.holds_seat(booking)
                && self.classes[booking.class].get_interval().overlaps(interval)
        });
        check_rules([
            (
                rules.lesson_notice_minutes.is_some_and(|notice| starts_at < self.now + notice * MINUTE),
                "notice_too_short",
            ),
            (
                rules.lesson_horizon_days.is_some_and(|days| self.get_today() + days < self.to_local_day(starts_at)),
                "beyond_horizon",
            ),
            (has_overlap, "overlapping_booking"),
        ])
    }

    pub(super) fn book_appointment(&mut self, appointment: NewAppointment) -> Outcome {
        let NewAppointment { member, service, instructor, starts_at } = appointment;
        let mut instructors: Vec<_> = (0..INSTRUCTOR_COUNT)
            .filter(|candidate| instructor.is_none_or(|named| named == *candidate))
            .filter(|candidate| self.list_slots(service, *candidate, self.to_local_day(starts_at)).contains(&starts_at))
            .collect();
        let mut violations = self.check_member_slot(appointment).err().unwrap_or_default();
        if instructors.is_empty() || !violations.is_empty() {
            violations.extend(violations.contains(&"overlapping_booking").then_some("already_booked"));
            violations.push("slot_not_free");
            return Err(violations);
        }
        let has_cancelled_late_with = |instructor: &usize| {
            self.bookings.iter().any(|booking| {
                let lesson = &self.classes[booking.class];
                (booking.member, booking.status) == (member, Status::LateCancelled)
                    && (lesson.service, lesson.starts_at, lesson.instructor)
                        == (Some(service), starts_at, Some(*instructor))
            })
        };
        let with_instructor = |instructor| NewAppointment { instructor: Some(instructor), ..appointment };
        let get_preference = |instructor: &usize| {
            (has_cancelled_late_with(instructor), self.find_open_lesson(with_instructor(*instructor), 1).is_some())
        };
        let best = instructors.iter().map(get_preference).max();
        instructors.retain(|instructor| Some(get_preference(instructor)) == best);
        // The manual does not give the day's rotation for "Anyone".
        let appointment = with_instructor(instructors[self.choose_unspecified(instructors.len())]);
        let class =
            self.find_open_lesson(appointment, 1).unwrap_or_else(|| self.add_private_lesson(appointment, &[member]));
        self.create_booking(member, class, Exception::default())
    }

    pub(super) fn book_desk_appointment(&mut self, appointment: NewAppointment, options: DeskOptions) -> Outcome {
        let members: Vec<_> = [appointment.member].into_iter().chain(options.partner).collect();
        let open_lesson = self.find_open_lesson(appointment, members.len());
        let class = open_lesson.unwrap_or_else(|| self.add_private_lesson(appointment, &members));
        let is_seated = |member: &usize| {
            self.bookings.iter().any(|it| (it.member, it.class, it.status) == (*member, class, Status::Confirmed))
        };
        check_rules([
            (
                members.len() > self.classes[class].capacity || options.partner == Some(appointment.member),
                "invalid_input",
            ),
            (members.iter().any(|member| !self.is_active[*member]), "member_inactive"),
            (self.is_closed_on(self.get_class_day(class)) && !options.accept_closed, "studio_closed"),
            (open_lesson.is_none() && !self.has_desk_capacity(class), "slot_not_free"),
            (members.iter().any(is_seated), "already_booked"),
        ])?;
        let exceptions = [options.exception, Exception { pass: None, ..options.exception }];
        for (member, exception) in members.into_iter().zip(exceptions) {
            check_rules([(self.has_overlapping_booking(member, class, None), "overlapping_booking")])?;
            if options.pays_at_desk {
                self.bookings.push(Booking { class, member, is_paid_at_desk: true, ..Booking::default() });
                self.confirm_booking(self.bookings.len() - 1, Charge::None);
            } else {
                self.create_booking(member, class, exception)?;
            }
        }
        Ok(())
    }

    pub(super) fn move_appointment(&mut self, booking: usize, destination: AppointmentMove) -> Outcome {
        let class = self.bookings[booking].class;
        let (before, starts_at) = (self.classes[class].clone(), destination.starts_at);
        self.classes[class].shift(starts_at - before.starts_at);
        self.classes[class].instructor = Some(destination.instructor);
        let (is_moved, day) = (starts_at != before.starts_at, self.to_local_day(starts_at));
        let is_moved_onto_closure = day != self.to_local_day(before.starts_at) && self.is_closed_on(day);
        check_rules([
            (before.is_unscheduled(), "class_cancelled"),
            (self.count_taken_seats(class) == 0, "booking_ended"),
            (before.starts_at <= self.now, "class_started"),
            (is_moved_onto_closure && !destination.accept_closed, "studio_closed"),
            (!self.has_desk_capacity(class), "slot_not_free"),
            (
                is_moved && self.has_member_conflict(class, &before) && !destination.accept_conflicts,
                "move_has_conflicts",
            ),
        ])?;
        self.finish_move(class, before.starts_at);
        Ok(())
    }

    fn find_open_lesson(&self, appointment: NewAppointment, seat_count: usize) -> Option<usize> {
        let mut open_lessons = self.list_open_lessons(appointment.service, appointment.instructor?, seat_count);
        open_lessons.find(|class| self.classes[*class].starts_at == appointment.starts_at)
    }

    /// Reuses an empty lesson that one of `members` cancelled late.
    fn add_private_lesson(&mut self, appointment: NewAppointment, members: &[usize]) -> usize {
        let is_reusable = |booking: &Booking| {
            let lesson = &self.classes[booking.class];
            (booking.status, lesson.service, lesson.starts_at, lesson.instructor)
                == (Status::LateCancelled, Some(appointment.service), appointment.starts_at, appointment.instructor)
                && !lesson.is_unscheduled()
                && self.count_taken_seats(booking.class) == 0
        };
        let find_booking = |member: &usize| self.bookings.iter().find(|it| it.member == *member && is_reusable(it));
        if let Some(booking) = members.iter().find_map(find_booking) {
            return booking.class;
        }
        let lesson = NewClass {
            interval: appointment.get_interval(),
            capacity: SERVICE_SEAT_COUNTS[appointment.service],
            instructor: appointment.instructor,
            category: None,
        };
        self.classes.push(Class { service: Some(appointment.service), ..Class::new(lesson) });
        self.classes.len() - 1
    }

    /// The desk's limit is the lowest `concurrent` of the bands that the lesson touches, or 1.
    fn has_desk_capacity(&self, class: usize) -> bool {
        let (instructor, interval) = (self.classes[class].instructor.unwrap(), self.classes[class].get_interval());
        let days = self.to_local_day(interval.starts_at)..=self.to_local_day(interval.ends_at);
        let bands = days.flat_map(|day| self.list_bands(instructor, day));
        let limit = bands.filter(|(hours, _)| hours.overlaps(interval)).map(|(_, band)| band.concurrent).min();
        let mut others = self.list_instructor_occupants(instructor);
        others.retain(|occupant| occupant.class != Some(class));
        has_capacity(&others, interval, limit.unwrap_or(1))
    }
}
