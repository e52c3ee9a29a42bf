//! Dates on which the studio is closed.

use crate::pass::DateRange;
crate::table::table!("closure", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: ClosureId,
    pub starts_on: Date,
    pub ends_on: Date,
    /// The reason shown to members.
    pub note_id: NoteId,
    pub created_at: Instant,
    pub is_lifted: bool,
});

impl Model {
    pub fn dates(&self) -> DateRange {
        DateRange { from: self.starts_on, through: self.ends_on }
    }
}
