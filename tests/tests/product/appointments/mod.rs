pub mod booking_rules;
mod concurrency;
mod desk_forms;
mod duets;
mod rooms;
mod series;
pub mod slots;
mod slots_property;
