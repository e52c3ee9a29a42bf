pub mod fixture;
mod generation;
mod migration;
mod rescheduling;
mod series_edits;
pub mod standing_bookings;
mod timezone;
