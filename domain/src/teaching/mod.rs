//! What is personal to a login that teaches: its lessons, and their calendar feed.

mod feed;
mod lessons;
pub mod violations;

pub use feed::{TeachingEvent, TeachingFeed, get_teaching_feed, list_teaching_events, reset_teaching_feed};
pub use lessons::list_own_rosters;
