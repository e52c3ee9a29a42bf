//! The people who work at a studio: their roles, their instructor resources and their grants.

mod change;
mod operations;
mod view;

pub use change::{StaffChange, StaffRole, list_grantable};
pub(super) use operations::assign_role_by_phone;
pub use operations::{NewStaff, add_staff, remove_staff, update_staff};
pub use view::{StaffView, get_staff, list_staff, list_unlinked_instructors};
