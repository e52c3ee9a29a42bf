//! The sample studio with staff: an owner, a front desk, four instructors, 180 members and a year of history.

mod catalog;
mod current_week;
mod desk_tasks;
mod history;
mod personas;
mod seed;
mod timetable;

pub(super) use seed::{STUDIO_AGE_DAYS, seed_forest};
