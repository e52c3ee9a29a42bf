//! Classes with their seat counts, and what creating, editing or cancelling one does to its bookings.

mod affected;
mod cancel;
mod edit;
mod head_count;
mod lesson_bookings;
mod lookup;
mod reschedule;
mod view;

pub use affected::AffectedMember;
pub(crate) use affected::{LessonChange, list_affected_members, lock_booked_members};
pub(crate) use cancel::cancel_lesson;
pub use cancel::{ClassCancellation, cancel_class};
pub use edit::{ClassChanges, NewClass, create_class, validate_class_duration};
pub(crate) use edit::{update_appointment_lesson, update_lesson, validate_capacity};
pub use head_count::{list_classes_at_risk, reconcile_lesson};
pub use lookup::{
    DateFilter, get_class, get_member_class, get_owner_class, list_classes, list_member_classes, list_owner_classes,
};
pub(crate) use lookup::{load_class_page, load_lesson_page, load_visible_class, select_lessons};
pub(crate) use reschedule::reschedule_texts;
pub use view::{ClassFacts, ClassView, MemberClass, OwnerClass};
pub(crate) use view::{load_owner_view, load_owner_views};
