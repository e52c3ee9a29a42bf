mod axis;
mod columns;
pub(crate) mod json;
pub(crate) mod owner_calendar;
mod query;
