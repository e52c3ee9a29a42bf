//! The weekly rules, and the bookings from the end of the history onward, through the operations that pages call.

use binjari_domain::{
    Result, appointments,
    appointments::NewSeries,
    booking,
    booking::{timetable, timetable::DateFilter, waitlist},
    kernel::StudioTx,
    recurrence,
    recurrence::{Day, NewSlots},
};
use chrono::{NaiveDate, Timelike};
use poem_openapi::types::MaybeUndefined;

use super::{
    catalog::Catalog,
    personas::{Persona, Program},
    timetable::{
        CLASS_CAPACITY, CLASS_ROOM, CLASSES, FIRST_INSTRUCTOR_PERSON_INDEX, LESSON_MINUTES, WeeklyTime, to_instant,
        to_time,
    },
};
use crate::demo::samples::FOREST;

const BOOKED_DAY_COUNT: usize = 9;
const SERIES_WEEK_COUNT: i32 = 2;

pub(super) async fn seed_current_week(
    tx: &mut StudioTx,
    catalog: &Catalog,
    mut personas: Vec<Persona>,
    first_day: NaiveDate,
) -> Result<()> {
    add_weekly_rules(tx, catalog, first_day).await?;
    for day in first_day.iter_days().take(BOOKED_DAY_COUNT) {
        book_classes(tx, catalog, &mut personas, day).await?;
    }
    for day in first_day.iter_days().take(7) {
        for persona in &personas {
            book_weekly_lessons(tx, catalog, persona, day).await?;
        }
    }
    Ok(())
}

async fn add_weekly_rules(tx: &mut StudioTx, catalog: &Catalog, first_day: NaiveDate) -> Result<()> {
    for class in &CLASSES {
        let slots = NewSlots {
            name: class.name.into(),
            days: Day::ALL[..class.day_count].into(),
            time: to_time(class.hour),
            minutes: LESSON_MINUTES,
            capacity: CLASS_CAPACITY,
            instructor: Some(FOREST.people[FIRST_INSTRUCTOR_PERSON_INDEX + class.instructor_index].into()),
            room: Some(CLASS_ROOM.into()),
            category_id: Some(catalog.get_product(Program::Group).category_id),
            min_head_count: None,
            skips_holidays: false,
            starts_on: Some(first_day),
        };
        recurrence::add_weekly_slots(tx, catalog.owner.authorize()?, &slots).await?;
    }
    Ok(())
}

async fn book_classes(tx: &mut StudioTx, catalog: &Catalog, personas: &mut [Persona], day: NaiveDate) -> Result<()> {
    let filter = DateFilter { from: Some(day), to: Some(day) };
    for class in timetable::list_owner_classes(tx, catalog.owner.authorize()?, filter).await? {
        let hour = tx.studio().settings.calendar().to_local(class.facts.starts_at).hour();
        let time = WeeklyTime::on(day, hour.into());
        let regulars =
            personas.iter_mut().filter(|persona| persona.usual_times.contains(&time) && persona.can_book(day));
        for (persona, seat_index) in regulars.zip(0..) {
            let member = FOREST.load_member(tx, persona.person_indexes.start).await?.as_self();
            if seat_index < CLASS_CAPACITY {
                booking::book_class(tx, member, class.facts.id).await?;
                persona.remaining_uses -= 1;
            } else {
                waitlist::join_waitlist(tx, member, class.facts.id).await?;
            }
        }
    }
    Ok(())
}

/// Books a series if `day` is the weekday of `persona`'s private lesson.
async fn book_weekly_lessons(tx: &mut StudioTx, catalog: &Catalog, persona: &Persona, day: NaiveDate) -> Result<()> {
    let (Some(service_id), [time], [member_id, partner_ids @ ..]) =
        (catalog.get_product(persona.program).service_id, &persona.usual_times[..], &persona.member_ids[..])
    else {
        return Ok(());
    };
    if *time != WeeklyTime::on(day, time.hour) || !persona.can_book(day) {
        return Ok(());
    }
    let series = NewSeries {
        resource_id: catalog.instructors[persona.instructor_index].resource_id,
        room_id: MaybeUndefined::Undefined,
        service_id,
        starts_at: to_instant(tx, day, time.hour),
        week_count: SERIES_WEEK_COUNT,
        member_id: *member_id,
        partner_ids: partner_ids.into(),
        pays_at_desk: false,
        reason: None,
        accept_skips: true,
    };
    appointments::book_series(tx, catalog.desk.authorize_scoped()?, &series).await.map(drop)
}
