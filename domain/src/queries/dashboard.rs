//! Today at the studio: its lessons, and the figures that call for action. The number of queries is fixed.

use super::{
    reports::{EndingPasses, Takings, get_ending_passes, get_takings},
    roster::{Roster, load_rosters},
};
use crate::{
    booking::{LessonState, approval::count_pending_decisions},
    prelude::*,
};

/// Older lessons are left out, so that a studio that does not mark attendance is not reminded of its whole history.
const UNMARKED_WINDOW: TimeDelta = TimeDelta::days(7);

/// A part is null if the caller lacks the permission to see it.
#[derive(Clone, Debug, Serialize, Object)]
pub struct Dashboard {
    /// Today, in the studio's time zone.
    pub day: NaiveDate,
    /// Today's classes and private lessons, by start time.
    pub lessons: Vec<Roster>,
    /// The lesson that started last, until it has ended and its attendance is marked.
    pub current_lesson_id: Option<ClassId>,
    /// The next lesson to start today.
    pub next_lesson_id: Option<ClassId>,
    /// The lessons of the last 7 days that have ended with attendance still to mark, the newest first.
    pub unmarked_lessons: Vec<UnmarkedLesson>,
    /// The approvals, late cancellations, owed uses and erasure requests that the caller may decide.
    pub decision_count: Option<i64>,
    pub takings: Option<Takings>,
    pub ending_passes: Option<EndingPasses>,
    pub owed_uses: Option<OwedUses>,
}

#[derive(Clone, Debug, Serialize, Object, FromRow)]
pub struct UnmarkedLesson {
    pub id: ClassId,
    pub name: String,
    pub starts_at: Instant,
    pub instructor: Option<String>,
    /// The number of confirmed bookings without an attendance mark.
    pub unmarked_count: i64,
}

/// The bookings that no pass has paid for.
#[derive(Clone, Debug, Serialize, Object, FromRow)]
pub struct OwedUses {
    pub use_count: i64,
    pub member_count: i64,
}

pub async fn get_dashboard(tx: &mut StudioTx, staff: Authorized<ViewSchedule>) -> Result<Dashboard> {
    let (day, now) = (tx.today(), tx.now());
    let lessons = list_day_rosters(tx, staff, day).await?;
    let held: Vec<_> = lessons.iter().filter(|roster| !roster.class.facts.is_cancelled).map(Progress::from).collect();
    let mut dashboard = Dashboard {
        day,
        lessons,
        current_lesson_id: find_current_lesson(&held, now),
        next_lesson_id: held.iter().find(|lesson| lesson.starts_at > now).map(|lesson| lesson.id),
        unmarked_lessons: list_unmarked_lessons(tx).await?,
        decision_count: None,
        takings: None,
        ending_passes: None,
        owed_uses: None,
    };
    if let Ok(staff) = staff.authorize() {
        dashboard.decision_count = Some(count_pending_decisions(tx, staff).await?);
    }
    if let Ok(staff) = staff.authorize() {
        dashboard.takings = Some(get_takings(tx, staff).await?);
    }
    if let Ok(staff) = staff.authorize() {
        dashboard.ending_passes = Some(get_ending_passes(tx, staff).await?);
        dashboard.owed_uses = Some(count_owed_uses(tx, staff).await?);
    }
    Ok(dashboard)
}

/// Lists the rosters of the classes and of the booked private lessons on `day`, by start time and then largest first.
pub async fn list_day_rosters(
    tx: &mut StudioTx,
    staff: Authorized<ViewSchedule>,
    day: NaiveDate,
) -> Result<Vec<Roster>> {
    let (now, calendar) = (tx.now(), tx.calendar());
    let lessons = lesson::Entity::find()
        .filter(lesson::Column::IsListed.into_expr())
        .filter(lesson::Column::StartsAt.gte(calendar.start_of_day(day)))
        .filter(lesson::Column::StartsAt.lt(calendar.end_of_day(day)))
        .order_by_asc(lesson::Column::StartsAt)
        .order_by_desc(lesson::Column::Capacity)
        .order_by_asc(lesson::Column::Id);
    let lessons = tx.fetch_all(lessons).await?;
    let states = LessonState::load_snapshots(tx, lessons, now).await?;
    let mut rosters = load_rosters(tx, staff.into(), &states).await?;
    rosters.retain(|roster| roster.class.service_id.is_none() || roster.class.confirmed > 0);
    Ok(rosters)
}

/// What decides whether a lesson is the current one.
struct Progress {
    id: ClassId,
    starts_at: Instant,
    ends_at: Instant,
    is_marked: bool,
}

impl From<&Roster> for Progress {
    fn from(roster: &Roster) -> Self {
        let facts = &roster.class.facts;
        Self { id: facts.id, starts_at: facts.starts_at, ends_at: facts.ends_at, is_marked: roster.unmarked == 0 }
    }
}

/// Marking a lesson never makes another one current, so a second tap on "all attended" cannot mark a different lesson.
/// `lessons` is sorted by start time.
fn find_current_lesson(lessons: &[Progress], now: Instant) -> Option<ClassId> {
    let started = lessons.iter().rev().filter(|lesson| lesson.starts_at <= now);
    let current = started.max_by_key(|lesson| (now < lesson.ends_at, lesson.starts_at))?;
    (now < current.ends_at || !current.is_marked).then_some(current.id)
}

async fn list_unmarked_lessons(tx: &mut StudioTx) -> Result<Vec<UnmarkedLesson>> {
    let statement = sql!(
        "select l.id, l.name, l.starts_at, r.name as instructor, count(*) as unmarked_count
         from lesson l join booking b on b.studio_id = $1 and b.lesson_id = l.id
         left join resource r on r.studio_id = $1 and r.id = l.instructor_id
         where l.studio_id = $1 and l.starts_at >= $2 and l.starts_at < $3 and l.ends_at <= $3
           and b.status = 'confirmed' and b.attendance is null
         group by l.id, l.name, l.starts_at, r.name order by l.starts_at desc, l.id"
    )
    .bind([tx.studio_id().into(), (tx.now() - UNMARKED_WINDOW).into(), tx.now().into()]);
    tx.query(statement).await
}

async fn count_owed_uses(tx: &mut StudioTx, _: Authorized<ViewMembers>) -> Result<OwedUses> {
    let statement = sql!(
        "select count(*) as use_count, count(distinct member_id) as member_count
         from booking where studio_id = $1 and charge = 'owed'"
    )
    .bind([tx.studio_id().into()]);
    tx.query::<OwedUses>(statement).await?.into_single("owed use counts")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse_time(time: &str) -> Instant {
        format!("2027-08-31T{time}:00Z").parse().unwrap()
    }

    fn build_progress(starts_at: &str, ends_at: &str, is_marked: bool) -> Progress {
        Progress { id: ClassId::generate(), starts_at: parse_time(starts_at), ends_at: parse_time(ends_at), is_marked }
    }

    #[test]
    fn lesson_in_progress_takes_precedence_over_one_that_started_later_and_ended() {
        let lessons = [build_progress("09:00", "11:00", true), build_progress("09:30", "10:00", false)];
        for (time, expected_index) in [("08:59", None), ("09:00", Some(0)), ("09:30", Some(1)), ("10:00", Some(0))] {
            let expected = expected_index.map(|index: usize| lessons[index].id);
            assert_eq!(find_current_lesson(&lessons, parse_time(time)), expected, "{time}");
        }
    }

    #[test]
    fn ended_lesson_is_current_until_marked_and_has_no_successor() {
        let mut lessons = [build_progress("09:00", "09:50", false), build_progress("09:00", "09:50", false)];
        assert_eq!(find_current_lesson(&lessons, parse_time("12:00")), Some(lessons[0].id));
        lessons[0].is_marked = true;
        assert_eq!(find_current_lesson(&lessons, parse_time("12:00")), None);
    }
}
