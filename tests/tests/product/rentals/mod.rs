mod changes;
mod concurrency;
pub mod lifecycle;
mod renewals;
