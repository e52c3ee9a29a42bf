//! Assigning a substitute to one lesson or to an instructor's dates, and undoing that.

mod creation;
mod handover;
mod impact;
mod removal;
mod view;
mod writer;

pub use creation::{NewSubstitution, create_substitution, preview_substitution};
pub use handover::InstructorConflict;
pub use impact::{LessonHandover, NotifiedMember, SubstitutionImpact};
pub use removal::{SubstitutionRemoval, preview_substitution_removal, remove_substitution};
pub use view::{SubstitutionResult, SubstitutionView, get_substitution, list_substitutions};
