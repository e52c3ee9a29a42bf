mod appointment_form;
mod hours_edit;
pub(crate) mod json;
pub(crate) mod member_appointments;
pub(crate) mod owner_appointment_move;
pub(crate) mod owner_appointments;
pub(crate) mod owner_hours;
pub(crate) mod owner_services;
