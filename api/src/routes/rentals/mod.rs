mod calendar;
mod flash;
pub(crate) mod json;
pub(crate) mod member_rentals;
pub(crate) mod owner_rental_type;
pub(crate) mod owner_rentals;
pub(crate) mod rental_actions;
