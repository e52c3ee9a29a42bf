//! A substitute for one lesson, or for an instructor's lessons on a range of dates.

use crate::pass::DateRange;
crate::table::table!("substitution", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: SubstitutionId,
    /// The instructor who is replaced. For one lesson, that is its regular instructor.
    pub instructor_id: ResourceId,
    pub substitute_id: ResourceId,
    /// Either `lesson_id` or both dates are set.
    pub lesson_id: Option<ClassId>,
    pub starts_on: Option<Date>,
    pub ends_on: Option<Date>,
    pub is_removed: bool,
});

impl Model {
    pub fn get_dates(&self) -> Option<DateRange> {
        Some(DateRange { from: self.starts_on?, through: self.ends_on? })
    }
}
