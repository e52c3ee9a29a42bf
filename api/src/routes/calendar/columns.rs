//! Arranges a [`CalendarView`] in columns. A week has about 100 lessons, so each carries only what its box shows.

use binjari_domain::{
    appointments::{Agenda, ScheduleConflict},
    kernel::{Calendar, TimeOfDay},
    queries::calendar::{CalendarDay, CalendarEntry, CalendarResource, CalendarView},
    schedule::arrange_in_lanes,
};
use binjari_entity::{Channel, Instant, ResourceId, ResourceKind};

use super::{
    axis::{Minutes, TimeAxis, format_lane, is_overflowing, to_drawn_interval},
    query::{CalendarQuery, View},
};
use crate::routes::page_prelude::*;

#[derive(Serialize)]
pub(super) struct Grid {
    axis: TimeAxis,
    columns: Vec<Column>,
}

#[derive(Serialize)]
struct Column {
    date: CalendarDay,
    /// In the day view. `None` for the lessons that have no instructor, or no room.
    resource: Option<CalendarResource>,
    lessons: Vec<LessonBox>,
    overflow_count: usize,
    /// The position classes of the resource's hours for private lessons.
    bands: Vec<String>,
    /// The position classes of the current time.
    now: Option<String>,
}

#[derive(Serialize)]
struct LessonBox {
    id: ClassId,
    /// Its position, colour and state.
    classes: String,
    title: String,
    from: TimeOfDay,
    to: TimeOfDay,
    /// The service, instructor and room.
    details: String,
    /// Empty for a private lesson with one seat.
    seats: String,
    flags: Vec<Flag>,
}

/// A variant is the Fluent message `flag-KEY`.
#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum Flag {
    Cancelled,
    NeedsSubstitute,
    Decisions { count: i32 },
    Unmarked { count: i32 },
    AtRisk,
    OutsideHours,
    Substitute,
    Duet { count: i32 },
    Waiting { count: i32 },
    Online,
}

pub(super) struct GridBuilder<'a> {
    pub query: CalendarQuery,
    pub day: NaiveDate,
    pub view: &'a CalendarView,
    /// Empty except in the day view.
    pub agendas: &'a [Agenda],
    pub calendar: Calendar,
    pub now: Instant,
}

/// An entry with its local times. One that ends after midnight is drawn until then.
struct TimedEntry<'a> {
    entry: &'a CalendarEntry,
    day: NaiveDate,
    interval: Minutes,
}

impl<'a> GridBuilder<'a> {
    pub fn build_grid(&self) -> Grid {
        let is_day_view = self.query.get_view() == View::Day;
        let is_shown = |day: NaiveDate| !is_day_view || day == self.day;
        let entries = self.view.items.iter().map(|entry| self.add_local_times(entry));
        let entries: Vec<_> = entries.filter(|timed| is_shown(timed.day)).collect();
        let bands = self.agendas.iter().flat_map(list_band_intervals);
        let axis = TimeAxis::containing(entries.iter().map(|timed| timed.interval.clone()).chain(bands));

        let resources = if is_day_view { self.list_column_resources(&entries) } else { vec![None] };
        let mut columns = Vec::new();
        for date in self.view.days.iter().filter(|date| is_shown(date.day)) {
            for resource in &resources {
                let is_in_column = |timed: &&TimedEntry| {
                    timed.day == date.day
                        && (!is_day_view || self.get_group_id(timed.entry) == resource.map(|resource| resource.id))
                };
                columns.push(self.build_column(
                    axis,
                    date,
                    *resource,
                    &Vec::from_iter(entries.iter().filter(is_in_column)),
                ));
            }
        }
        Grid { axis, columns }
    }

    fn add_local_times(&self, entry: &'a CalendarEntry) -> TimedEntry<'a> {
        let facts = &entry.class.facts;
        let day = self.calendar.to_local_date(facts.starts_at);
        let [from, to] = [facts.starts_at, facts.ends_at].map(|at| TimeOfDay::from_instant(at, day, self.calendar));
        TimedEntry { entry, day, interval: to_drawn_interval(from, to) }
    }

    /// A resource has a column if it has a lesson in the week or hours on the day, so former instructors have none.
    fn list_column_resources(&self, entries: &[TimedEntry]) -> Vec<Option<&'a CalendarResource>> {
        let kind = self.query.get_grouping();
        let has_column = |resource: &&CalendarResource| match self.query.get_filter(kind) {
            Some(id) => resource.id == id,
            None => resource.kind == kind && (resource.has_lessons || self.find_agenda(resource.id).is_some()),
        };
        let mut resources: Vec<_> = self.view.resources.iter().filter(has_column).map(Some).collect();
        if resources.is_empty() || entries.iter().any(|timed| self.get_group_id(timed.entry).is_none()) {
            resources.push(None);
        }
        resources
    }

    fn build_column(
        &self,
        axis: TimeAxis,
        date: &CalendarDay,
        resource: Option<&CalendarResource>,
        entries: &[&TimedEntry],
    ) -> Column {
        let positions = arrange_in_lanes(&Vec::from_iter(entries.iter().map(|timed| timed.interval.clone())));
        let lessons = entries.iter().zip(&positions).map(|(timed, position)| {
            self.build_lesson_box(
                timed.entry,
                format!("{} {}", axis.format_interval(&timed.interval), format_lane(*position)),
            )
        });
        let agenda = resource
            .filter(|resource| !date.absent_instructor_ids.contains(&resource.id))
            .and_then(|resource| self.find_agenda(resource.id));
        let is_today = self.calendar.to_local_date(self.now) == date.day;
        Column {
            date: date.clone(),
            resource: resource.cloned(),
            lessons: lessons.collect(),
            overflow_count: positions.iter().filter(|position| is_overflowing(**position)).count(),
            bands: agenda.into_iter().flat_map(list_band_intervals).map(|band| axis.format_interval(&band)).collect(),
            now: axis.format_offset(self.to_time_of_day(self.now).minutes()).filter(|_| is_today),
        }
    }

    fn build_lesson_box(&self, entry: &CalendarEntry, mut classes: String) -> LessonBox {
        let (class, facts) = (&entry.class, &entry.class.facts);
        let (is_private, flags) = (class.service_id.is_some(), self.list_flags(entry));
        let resource = self.view.resources.iter().find(|resource| Some(resource.id) == self.get_group_id(entry));
        classes.extend(resource.map(|resource| format!(" colour-{}", resource.colour)));
        let states = [
            (" private", is_private),
            (" cancelled", is_cancelled(entry)),
            (" attention", flags.iter().any(Flag::needs_attention)),
        ];
        classes.extend(states.into_iter().filter_map(|(state, applies)| applies.then_some(state)));

        let details = [facts.instructor.as_deref(), facts.room.as_deref(), is_private.then_some(facts.name.as_str())];
        let has_seats = !is_cancelled(entry) && (!is_private || facts.capacity > 1);
        LessonBox {
            id: facts.id,
            classes,
            title: if is_private { entry.member_names.join(", ") } else { facts.name.clone() },
            from: self.to_time_of_day(facts.starts_at),
            to: self.to_time_of_day(facts.ends_at),
            details: Vec::from_iter(details.into_iter().flatten()).join(" · "),
            seats: if has_seats { format!("{}/{}", class.confirmed, facts.capacity) } else { String::new() },
            flags,
        }
    }

    /// In order of importance, since a narrow box clips the later ones.
    fn list_flags(&self, entry: &CalendarEntry) -> Vec<Flag> {
        let (class, facts) = (&entry.class, &entry.class.facts);
        let is_outside_hours =
            !facts.has_started && self.find_conflict(facts.id) == Some(ScheduleConflict::OutsideHours);
        let flags = [
            (is_cancelled(entry), Flag::Cancelled),
            (entry.needs_substitute, Flag::NeedsSubstitute),
            (entry.decision_count > 0, Flag::Decisions { count: entry.decision_count }),
            (entry.unmarked_count > 0, Flag::Unmarked { count: entry.unmarked_count }),
            (class.is_at_risk, Flag::AtRisk),
            (facts.regular_instructor.is_some(), Flag::Substitute),
            (class.service_id.is_some() && facts.capacity > 1, Flag::Duet { count: facts.capacity }),
            (facts.waiting > 0, Flag::Waiting { count: facts.waiting }),
            (is_outside_hours, Flag::OutsideHours),
            (self.query.get_view() == View::Day && class.channel == Some(Channel::Online), Flag::Online),
        ];
        flags.into_iter().filter_map(|(applies, flag)| applies.then_some(flag)).collect()
    }

    fn get_group_id(&self, entry: &CalendarEntry) -> Option<ResourceId> {
        match self.query.get_grouping() {
            ResourceKind::Instructor => entry.class.instructor_id,
            ResourceKind::Room => entry.class.room_id,
        }
    }

    fn find_agenda(&self, id: ResourceId) -> Option<&'a Agenda> {
        self.agendas.iter().find(|agenda| agenda.resource.id == id)
    }

    fn find_conflict(&self, id: ClassId) -> Option<ScheduleConflict> {
        let mut blocks = self.agendas.iter().flat_map(|agenda| &agenda.blocks);
        blocks.find(|block| block.class.id == id)?.appointment.as_ref()?.misfit
    }

    fn to_time_of_day(&self, instant: Instant) -> TimeOfDay {
        TimeOfDay::from_instant(instant, self.calendar.to_local_date(instant), self.calendar)
    }
}

impl Flag {
    fn needs_attention(&self) -> bool {
        matches!(self, Self::NeedsSubstitute | Self::Decisions { .. } | Self::Unmarked { .. } | Self::AtRisk)
    }
}

fn is_cancelled(entry: &CalendarEntry) -> bool {
    entry.class.facts.is_cancelled || (entry.class.service_id.is_some() && entry.class.confirmed == 0)
}

fn list_band_intervals(agenda: &Agenda) -> impl Iterator<Item = Minutes> {
    agenda.bands.iter().map(|band| band.from.minutes()..band.to.minutes())
}
