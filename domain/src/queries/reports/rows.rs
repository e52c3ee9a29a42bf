//! The detail rows from which every monthly metric is aggregated.

use chrono::{Datelike, Timelike};

use super::month::{ReportMonth, RowKind};
use crate::{
    prelude::*,
    queries::export::{Cell, record_export},
};

/// Restricts the lesson rows to those that make up one metric.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct ReportFilter {
    /// From 1 for Monday to 7.
    pub weekday: Option<u32>,
    pub hour: Option<u32>,
    pub instructor_id: Option<ResourceId>,
    /// Whether private lessons are listed with the classes. By default, only for an instructor's totals.
    pub includes_private: Option<bool>,
}

#[derive(Clone, Debug, Serialize)]
pub struct ReportTable {
    /// The message key of each column header.
    pub columns: &'static [&'static str],
    pub rows: Vec<Vec<Cell>>,
}

/// A class or an appointment that has started and was not cancelled.
#[derive(FromRow)]
pub(super) struct LessonRow {
    name: String,
    starts_at: Instant,
    pub instructor_id: Option<ResourceId>,
    pub instructor: Option<String>,
    pub is_class: bool,
    pub capacity: i64,
    pub booked: i64,
    pub attended: i64,
    pub no_shows: i64,
    /// The number of members still on the waitlist when the lesson started.
    pub left_waiting: i64,
}

/// A seat that was confirmed from the waitlist.
#[derive(FromRow)]
pub(super) struct RefillRow {
    class: String,
    starts_at: Instant,
    name: String,
    /// The time from the release of the seat to the approval.
    pub minutes: i64,
}

/// A pass that was sold or refunded, or that has uses left.
#[derive(FromRow)]
struct PassRow {
    name: String,
    pass: String,
    day: NaiveDate,
    uses: Option<i64>,
    won: Option<i64>,
}

impl LessonRow {
    pub fn get_weekday_and_hour(&self, tx: &StudioTx) -> (u32, u32) {
        let local = tx.calendar().to_local(self.starts_at);
        (local.weekday().number_from_monday(), local.hour())
    }
}

/// Returns the detail rows of the month that contains `day`.
pub async fn get_report_table(
    tx: &mut StudioTx,
    _: Authorized<ViewReports>,
    (day, kind): (NaiveDate, RowKind),
    filter: ReportFilter,
) -> Result<ReportTable> {
    let (month, calendar) = (ReportMonth::from_date(tx, day)?, tx.calendar());
    let (to_time_cell, to_number_cell) =
        (|at| Cell::Time(calendar.to_local(at)), |number: Option<i64>| number.map_or(Cell::Empty, Cell::Number));
    Ok(match kind {
        RowKind::Lessons => {
            let mut lessons: Vec<LessonRow> = month.load_rows(tx, kind).await?;
            let is_instructor_metric = filter.instructor_id.is_some() && filter.weekday.is_none();
            let includes_private = filter.includes_private.unwrap_or(is_instructor_metric);
            lessons.retain(|lesson| {
                let (weekday, hour) = lesson.get_weekday_and_hour(tx);
                (lesson.is_class || includes_private)
                    && filter.weekday.is_none_or(|expected| expected == weekday)
                    && filter.hour.is_none_or(|expected| expected == hour)
                    && filter.instructor_id.is_none_or(|expected| Some(expected) == lesson.instructor_id)
            });
            let to_cells = |lesson: LessonRow| {
                let counts = [lesson.capacity, lesson.booked, lesson.attended, lesson.no_shows, lesson.left_waiting]
                    .map(Cell::Number);
                let lesson_cells = [
                    to_time_cell(lesson.starts_at),
                    Cell::Text(lesson.name),
                    lesson.instructor.map_or(Cell::Empty, Cell::Text),
                ];
                lesson_cells.into_iter().chain(counts).collect()
            };
            let columns =
                &["starts_at", "class", "instructor", "capacity", "booked", "attended", "no_shows", "left_waiting"];
            ReportTable { columns, rows: lessons.into_iter().map(to_cells).collect() }
        }
        RowKind::Refills => {
            let to_cells = |refill: RefillRow| {
                vec![
                    to_time_cell(refill.starts_at),
                    Cell::Text(refill.class),
                    Cell::Text(refill.name),
                    Cell::Number(refill.minutes),
                ]
            };
            let rows = month.load_rows(tx, kind).await?.into_iter().map(to_cells).collect();
            ReportTable { columns: &["starts_at", "class", "name", "minutes_to_refill"], rows }
        }
        RowKind::Sales | RowKind::Refunds | RowKind::Unused => {
            let columns: &[_] = match kind {
                RowKind::Sales => &["day", "name", "pass", "total", "price"],
                RowKind::Refunds => &["day", "name", "pass", "remaining", "refund"],
                _ => &["ends_on", "name", "pass", "remaining", "value"],
            };
            let to_cells = |row: PassRow| {
                vec![
                    Cell::Day(row.day),
                    Cell::Text(row.name),
                    Cell::Text(row.pass),
                    to_number_cell(row.uses),
                    to_number_cell(row.won),
                ]
            };
            ReportTable { columns, rows: month.load_rows(tx, kind).await?.into_iter().map(to_cells).collect() }
        }
    })
}

/// Records the report export in the audit log.
pub fn record_report_export(tx: &mut StudioTx, staff: Authorized<ExportData>, kind: RowKind) {
    record_export(tx, staff, format!("report-{}", <&str>::from(kind)));
}
