//! Weekly rules, which generate classes, and the standing bookings in them.

mod displaced;
mod edit;
mod exclusions;
mod generation;
mod holidays;
mod locked_change;
mod overlap;
mod plan;
mod plan_writer;
mod preview;
mod slot_view;
mod slots;
pub mod standing;
mod standing_seats;
mod timezone;
pub mod violations;

pub(crate) use displaced::restore_occurrences;
pub use displaced::{DisplacedDecision, decide_displaced_class, list_displaced_classes};
pub use edit::{ClassEdit, edit_class, list_move_conflicts, preview_class_edit};
pub use exclusions::RetainedClasses;
pub use generation::extend_series;
pub(crate) use generation::schedule_series_extensions;
pub use holidays::{
    NewHoliday, add_holiday, apply_holiday, keep_holiday_class, list_holiday_classes, list_holidays, remove_holiday,
};
pub use preview::{ClassPreview, ClassState, ClassStatus, EditPreview};
pub use slot_view::{Day, RuleFields, SlotView, list_weekly_slots};
pub use slots::{NewSlots, SlotEnding, add_weekly_slots, end_weekly_slot};
pub(crate) use timezone::keep_wall_clock_times;
pub use timezone::{ShiftedLesson, TimezonePreview, preview_timezone_change};
