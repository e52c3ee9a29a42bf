//! The past year: members join, buy passes and attend their usual lessons.

use std::collections::HashMap;

use binjari_domain::{
    Result,
    identity::{members, members::NewMember},
    kernel::{Calendar, Clock, StudioTx},
    workflows::{
        sample_history,
        sample_history::{SampleHistory, SampleLesson, SampleSale, SampleSeat},
    },
};
use binjari_entity::{DateRange, Instant, PersonId};
use chrono::{NaiveDate, TimeDelta};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::{
    catalog::{Catalog, format_service_name},
    personas::{Persona, Program, build_personas, format_name},
    timetable::{CLASSES, LESSON_MINUTES, OPENING_HOUR, WeeklyTime, to_time},
};
use crate::demo::samples::FOREST;

/// Returns the personas as they are after `days`.
pub(super) async fn seed_history(
    tx: &mut StudioTx,
    catalog: &Catalog,
    clock: &Clock,
    days: DateRange,
) -> Result<Vec<Persona>> {
    let mut simulation = Simulation {
        catalog,
        calendar: tx.studio().settings.calendar(),
        rng: StdRng::seed_from_u64(0),
        history: SampleHistory::default(),
        lesson_indexes: HashMap::new(),
        current_sale_indexes: HashMap::new(),
    };
    let mut personas = build_personas(days);
    for day in days.from.iter_days().take_while(|day| days.contains(*day)) {
        clock.advance_to(simulation.to_instant(day, OPENING_HOUR));
        for persona in personas.iter_mut().filter(|persona| persona.joins_on <= day) {
            if persona.joins_on == day {
                enroll(tx, catalog, persona).await?;
                simulation.sell_pass(persona, day);
            }
            simulation.attend_usual_lesson(persona, day);
        }
    }
    sample_history::record_history(tx, catalog.desk.authorize()?, &simulation.history).await?;
    Ok(personas)
}

async fn enroll(tx: &mut StudioTx, catalog: &Catalog, persona: &mut Persona) -> Result<()> {
    let instructor_id =
        (persona.program != Program::Group).then_some(catalog.instructors[persona.instructor_index].resource_id);
    for person_index in persona.person_indexes.clone() {
        let (name, phone) = (format_name(person_index), Some(FOREST.format_phone(person_index)));
        let member = NewMember { name, phone, instructor_id };
        persona.member_ids.push(members::add_member(tx, catalog.desk.authorize()?, &member).await?.id);
    }
    Ok(())
}

struct Simulation<'a> {
    catalog: &'a Catalog,
    calendar: Calendar,
    rng: StdRng,
    history: SampleHistory,
    /// Keyed by the instructor's index and the start.
    lesson_indexes: HashMap<(usize, Instant), usize>,
    current_sale_indexes: HashMap<PersonId, usize>,
}

impl Simulation<'_> {
    fn to_instant(&self, day: NaiveDate, hour: i64) -> Instant {
        self.calendar.to_instant(day, to_time(hour))
    }

    fn sell_pass(&mut self, persona: &mut Persona, day: NaiveDate) {
        let product = self.catalog.get_product(persona.program);
        let (pass_type_id, sold_at) = (product.pass_type_id, self.to_instant(day, OPENING_HOUR));
        for &member_id in &persona.member_ids {
            self.current_sale_indexes.insert(member_id, self.history.sales.len());
            self.history.sales.push(SampleSale { member_id, pass_type_id, sold_at, seats: Vec::new() });
        }
        persona.remaining_uses = product.terms.use_count;
        persona.pass_ends_on = day + TimeDelta::days((product.terms.day_count - 1).into());
    }

    fn attend_usual_lesson(&mut self, persona: &mut Persona, day: NaiveDate) {
        let Some(&time) = persona.usual_times.iter().find(|time| **time == WeeklyTime::on(day, time.hour)) else {
            return;
        };
        if !persona.can_book(day) && day < persona.stops_renewing_on {
            self.sell_pass(persona, day);
        }
        if !persona.can_book(day) || self.rng.random_ratio(1, 5) {
            return;
        }
        let lesson_index = self.find_or_add_lesson(persona, day, time.hour);
        let (booked_at, is_no_show) = (self.to_instant(day, OPENING_HOUR), self.rng.random_ratio(1, 25));
        let lesson = &mut self.history.lessons[lesson_index];
        if lesson.taken_seat_count == lesson.capacity {
            return;
        }
        persona.remaining_uses -= 1;
        for member_id in &persona.member_ids {
            lesson.taken_seat_count += 1;
            let sale = &mut self.history.sales[self.current_sale_indexes[member_id]];
            sale.seats.push(SampleSeat { lesson_index, booked_at, is_no_show });
        }
    }

    /// Returns the index of the class at `hour` or, at another hour, of `persona`'s private lesson.
    fn find_or_add_lesson(&mut self, persona: &Persona, day: NaiveDate, hour: i64) -> usize {
        let (product, starts_at) = (self.catalog.get_product(persona.program), self.to_instant(day, hour));
        let (name, instructor_index) = match CLASSES.iter().find(|class| class.hour == hour) {
            Some(class) => (class.name.into(), class.instructor_index),
            None => (format_service_name(product.terms), persona.instructor_index),
        };
        *self.lesson_indexes.entry((instructor_index, starts_at)).or_insert_with(|| {
            self.history.lessons.push(SampleLesson {
                name,
                starts_at,
                ends_at: starts_at + TimeDelta::minutes(LESSON_MINUTES.into()),
                capacity: product.terms.seat_count,
                taken_seat_count: 0,
                category_id: product.category_id,
                service_id: product.service_id,
                instructor_id: self.catalog.instructors[instructor_index].resource_id,
                room_id: product.room_id,
            });
            self.history.lessons.len() - 1
        })
    }
}
