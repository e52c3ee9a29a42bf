//! Member records.

mod assignment;
mod enrollment;
mod scope;
mod search;
mod view;

pub(crate) use assignment::{assign_instructor, load_instructor};
pub use enrollment::{NewMember, add_member, reveal_phone_number, set_language};
pub(crate) use enrollment::{add_guest, build_person, enrol_member};
pub(crate) use scope::{ensure_member_bookable, filter_ids_in_scope, load_member_in_scope};
pub(crate) use search::{extract_initials, search_person_ids};
pub use search::{list_bookable_members, list_members, list_own_members};
pub use view::{MemberView, get_member};
pub(crate) use view::{NameLookup, ensure_member_exists, load_member};
