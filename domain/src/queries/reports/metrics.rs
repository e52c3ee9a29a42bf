use std::collections::BTreeMap;

use super::{
    month::{PassTotals, Passes, ReportMonth, RowKind},
    rows::{LessonRow, RefillRow},
};
use crate::prelude::*;

/// The metrics of one month, up to the current time.
#[derive(Clone, Debug, Serialize, Object)]
pub struct Report {
    /// The first day of the month.
    pub month: NaiveDate,
    /// The totals of the month's classes, excluding appointments.
    pub classes: LessonTotals,
    /// The class totals for each weekday and hour that had a class.
    pub hours: Vec<Hour>,
    /// The totals of classes and appointments per instructor, by lesson count descending.
    pub instructors: Vec<Instructor>,
    /// Seats that were confirmed from the waitlist.
    pub refills: usize,
    /// The median time from the release of a seat to the approval of its new booking.
    pub median_minutes_to_refill: Option<i64>,
    pub sales: Passes,
    pub refunds: Passes,
    /// The uses that were paid for and not yet booked when the month ended. Unlimited passes have none.
    pub unused: Passes,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Object)]
#[oai(rename = "Tally")]
pub struct LessonTotals {
    pub lessons: i64,
    pub seats: i64,
    pub booked: i64,
    pub attended: i64,
    pub no_shows: i64,
    /// The number of members still on the waitlist when the lesson started.
    pub left_waiting: i64,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct Hour {
    /// From 1 for Monday to 7.
    pub weekday: u32,
    pub hour: u32,
    pub tally: LessonTotals,
    /// Whether `left_waiting` would, on average, have filled half of another such class.
    pub wants_another_class: bool,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct Instructor {
    pub id: ResourceId,
    pub name: String,
    pub tally: LessonTotals,
}

/// Returns the report for the month that contains `day`.
pub async fn get_monthly_report(tx: &mut StudioTx, _: Authorized<ViewReports>, day: NaiveDate) -> Result<Report> {
    let month = ReportMonth::from_date(tx, day)?;
    let (mut classes, mut hours, mut instructors) =
        (LessonTotals::default(), BTreeMap::<_, LessonTotals>::new(), BTreeMap::<_, LessonTotals>::new());
    for lesson in month.load_rows::<LessonRow>(tx, RowKind::Lessons).await? {
        if lesson.is_class {
            classes.add(&lesson);
            hours.entry(lesson.get_weekday_and_hour(tx)).or_default().add(&lesson);
        }
        if let Some(instructor) = lesson.instructor.clone().zip(lesson.instructor_id) {
            instructors.entry(instructor).or_default().add(&lesson);
        }
    }
    let to_hour = |((weekday, hour), tally): (_, LessonTotals)| Hour {
        weekday,
        hour,
        tally,
        wants_another_class: 2 * tally.left_waiting >= tally.seats,
    };
    let mut instructors: Vec<_> =
        instructors.into_iter().map(|((name, id), tally)| Instructor { id, name, tally }).collect();
    instructors.sort_by_key(|instructor| -instructor.tally.lessons);
    let mut minutes: Vec<_> =
        month.load_rows::<RefillRow>(tx, RowKind::Refills).await?.iter().map(|refill| refill.minutes).collect();
    minutes.sort_unstable();
    let PassTotals { sales, refunds, unused } = month.load_totals(tx).await?;

    Ok(Report {
        month: month.first_day,
        classes,
        hours: hours.into_iter().map(to_hour).collect(),
        instructors,
        refills: minutes.len(),
        median_minutes_to_refill: calculate_median(&minutes),
        sales,
        refunds,
        unused,
    })
}

/// For an even count, the mean of the two middle values, rounded down.
fn calculate_median(sorted_values: &[i64]) -> Option<i64> {
    let upper = *sorted_values.get(sorted_values.len() / 2)?;
    Some(upper.midpoint(sorted_values[(sorted_values.len() - 1) / 2]))
}

impl LessonTotals {
    fn add(&mut self, lesson: &LessonRow) {
        self.lessons += 1;
        self.seats += lesson.capacity;
        self.booked += lesson.booked;
        self.attended += lesson.attended;
        self.no_shows += lesson.no_shows;
        self.left_waiting += lesson.left_waiting;
    }
}
