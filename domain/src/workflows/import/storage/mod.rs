//! Matches parsed rows against the roster, and stores those that are new.

mod catalog_matching;
pub(super) mod insertion;
mod member_matching;
pub(super) mod outcome;
mod pass_matching;
