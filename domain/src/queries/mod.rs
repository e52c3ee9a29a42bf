//! Read-only views that span several features.

pub mod audit;
pub mod calendar;
pub mod dashboard;
pub mod export;
pub mod ledger;
pub mod member_table;
pub mod reports;
pub mod roster;
pub mod timeline;
