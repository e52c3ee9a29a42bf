mod booking_model;
mod rental_model;
