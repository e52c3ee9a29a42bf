//! Lessons, their categories, instructors and rooms, and when these are occupied or closed.

mod absences;
mod categories;
mod category_validation;
mod closures;
mod concurrency;
mod exclusions;
mod head_count;
mod holidays;
mod lessons;
mod names;
mod occupancy;
mod pattern;
mod planned;
mod resources;
mod substitutions;
pub mod violations;

pub(crate) use absences::Absences;
pub use categories::{CategoryChanges, CategoryView, NewCategory, create_category, list_categories, update_category};
pub(crate) use category_validation::{validate_category, validate_coverage};
pub(crate) use closures::{ClosedDates, load_closures_since};
pub(crate) use concurrency::ConcurrencyProfile;
pub(crate) use exclusions::{Exclusion, Exclusions};
pub(crate) use head_count::{reschedule_head_count_checks, schedule_head_count_check, validate_min_head_count};
pub use holidays::HolidayView;
pub(crate) use holidays::load_holidays_between;
pub use lessons::{ClassBrief, list_class_briefs};
pub(crate) use lessons::{LessonLookup, MAX_CLASS_DURATION, build_default_lesson, select_upcoming_lessons};
pub(crate) use names::{ResourceNames, list_named_ids, list_named_rule_ids};
pub(crate) use occupancy::{Occupancy, Reservation, claim_class_resources, list_resource_ids};
pub use pattern::Field;
pub(crate) use pattern::{Pattern, Rule, collect_overrides};
pub(crate) use planned::{build_occurrence, iterate_dates, plan_occurrences};
pub(crate) use resources::find_or_create_resource;
pub use resources::{NewResource, Renaming, ResourceView, add_resource, list_resources, rename_resource};
pub(crate) use substitutions::{Substitutions, assign_substitute, clear_substitute, cover_lessons};
