//! The fictional members: when each joins and leaves, and which lessons each attends.

use std::ops::Range;

use binjari_entity::{DateRange, PersonId};
use chrono::{NaiveDate, TimeDelta};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::timetable::{CLASSES, FIRST_INSTRUCTOR_PERSON_INDEX, INSTRUCTOR_COUNT, WeeklyTime};
use crate::demo::samples::FOREST;

const FIRST_PERSON_INDEX: usize = FIRST_INSTRUCTOR_PERSON_INDEX + INSTRUCTOR_COUNT;
const GROUP_COUNT: usize = 144;
const SOLO_COUNT: usize = 24;
const DUET_COUNT: usize = 6;

/// The two lists have coprime lengths, so indexing both with one number gives distinct names.
const SURNAMES: &str = "김 이 박 최 정 강 조 윤 장 임 오 서 신 권 황";
const PLANTS: &str = "도토리 민들레 제비꽃 수선화 라일락 채송화 봉선화 패랭이 은방울 나팔꽃 물망초 백일홍 튤립 수국 목련 \
    동백 억새 이끼 고사리 밤송이 솔방울 산딸기 다래 머루 오디 개나리 철쭉 냉이 달래 쑥갓 박하";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Program {
    Group,
    Solo,
    Duet,
}

/// One member, or two who take duets together, and the state of their current pass.
#[derive(Clone)]
pub(super) struct Persona {
    pub person_indexes: Range<usize>,
    pub program: Program,
    pub instructor_index: usize,
    pub usual_times: Vec<WeeklyTime>,
    pub joins_on: NaiveDate,
    /// From this date on, a pass that ends is not renewed.
    pub stops_renewing_on: NaiveDate,
    /// Empty until `joins_on`.
    pub member_ids: Vec<PersonId>,
    pub remaining_uses: i32,
    pub pass_ends_on: NaiveDate,
}

impl Persona {
    pub fn can_book(&self, day: NaiveDate) -> bool {
        self.remaining_uses > 0 && day <= self.pass_ends_on
    }
}

pub(super) fn format_name(person_index: usize) -> String {
    let pick = |words: &'static str| words.split_whitespace().cycle().nth(person_index).unwrap_or_default();
    FOREST.people.get(person_index).map_or_else(|| [pick(SURNAMES), pick(PLANTS)].concat(), |name| (*name).into())
}

pub(super) fn build_personas(days: DateRange) -> Vec<Persona> {
    let (first_day, day_count) = (days.from, days.day_count());
    let mut rng = StdRng::seed_from_u64(0);
    let programs = [(Program::Group, GROUP_COUNT), (Program::Solo, SOLO_COUNT), (Program::Duet, DUET_COUNT)];
    let mut next_person_index = FIRST_PERSON_INDEX;
    let build_persona = |(program, index): (Program, usize)| {
        let first_person_index = next_person_index;
        next_person_index += if program == Program::Duet { 2 } else { 1 };
        // The first persona, as whom the guide signs in, is an early member who stays.
        let latest_joining_offset = if index % 5 < 2 { 30 } else { day_count };
        let joins_on = first_day + TimeDelta::days(rng.random_range(0..latest_joining_offset));
        let renewal_days = if index % 2 == 1 { rng.random_range(1..240) } else { day_count };
        Persona {
            person_indexes: first_person_index..next_person_index,
            program,
            instructor_index: index % INSTRUCTOR_COUNT,
            usual_times: choose_usual_times(program, index, &mut rng),
            joins_on,
            stops_renewing_on: joins_on + TimeDelta::days(renewal_days),
            member_ids: Vec::new(),
            remaining_uses: 0,
            pass_ends_on: first_day,
        }
    };
    let entries = programs.into_iter().flat_map(|(program, count)| (0..count).map(move |index| (program, index)));
    entries.map(build_persona).collect()
}

/// No two private lessons clash: up to `index` 27, the pair of instructor and weekday is distinct.
fn choose_usual_times(program: Program, index: usize, rng: &mut StdRng) -> Vec<WeeklyTime> {
    match program {
        Program::Solo => vec![WeeklyTime { weekday: index % 7, hour: rng.random_range(13..17) }],
        Program::Duet => vec![WeeklyTime { weekday: 6 - index % 7, hour: 17 }],
        Program::Group => {
            let weekdays = [index % 7, (index + 3) % 7];
            let choose_class = |weekday| {
                let classes: Vec<_> = CLASSES.iter().filter(|class| weekday < class.day_count).collect();
                classes.choose(rng).map(|class| WeeklyTime { weekday, hour: class.hour })
            };
            weekdays.into_iter().filter_map(choose_class).collect()
        }
    }
}
