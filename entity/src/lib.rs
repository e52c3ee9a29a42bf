//! The tables as sea-orm models, with their typed ids and states.
//!
//! Every primary key starts with `studio_id`. The schema itself is in the migration crate.

pub mod admin;
pub mod admin_action;
pub mod admin_login;
pub mod admin_try;
pub mod booking;
pub mod caution;
pub mod closure;
pub mod consent;
pub mod correction;
pub mod history;
pub mod holiday;
pub mod hours;
pub mod ledger_entry;
pub mod lesson;
pub mod lesson_category;
pub mod lesson_note;
pub mod login;
pub mod note;
pub mod offer;
pub mod pass;
pub mod pass_adjustment;
pub mod pass_type;
pub mod person;
pub mod plan;
pub mod rental;
pub mod rental_day;
pub mod rental_type;
pub mod request;
pub mod resource;
pub mod service;
pub mod sign_in_code;
pub mod standing;
pub mod standing_try;
pub mod statement;
pub mod studio;
pub mod substitution;
pub mod teaching_feed;
pub mod text_message;
pub mod text_usage;
pub mod upload;
pub mod waitlist_entry;
pub mod weekly_slot;

mod enums;
mod ids;
mod instant;
mod locking;
mod money;
mod phone;
mod table;

pub use enums::*;
pub use ids::*;
pub use instant::Instant;
pub use locking::{CoveredBy, MemberRow, MemberStatus};
pub use money::Money;
pub use pass::DateRange;
pub use phone::Phone;
