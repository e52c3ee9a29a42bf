//! The monthly report, its rows, and the lists of members to contact.

mod follow_up;
mod metrics;
mod month;
mod rows;
mod takings;

pub(crate) use follow_up::get_ending_passes;
pub use follow_up::{EndingPasses, FollowUpList, FollowUpMember, list_follow_up_members};
pub use metrics::{Hour, Instructor, LessonTotals, Report, get_monthly_report};
pub use month::{Passes, RowKind};
pub use rows::{ReportFilter, ReportTable, get_report_table, record_report_export};
pub(crate) use takings::get_takings;
pub use takings::{Taking, Takings};
