//! The desk's table of members with their passes and last visits, and selections of its rows.

mod cache;
mod filter;
mod options;
mod selection;
mod sort;
mod table;

pub(crate) use cache::rebuild_member_summaries;
pub use cache::refresh_member_summaries;
pub use filter::{MemberFilter, MemberStanding, StatusFilter};
pub use options::{FilterOptions, list_filter_options, list_instructors};
pub use selection::{MAX_SELECTED_MEMBERS, MemberSelection, list_selected_members};
pub use sort::{MemberSort, SortColumn, SortOrder};
pub use table::{MemberTable, MemberTableRow, find_member_row, get_member_table};
