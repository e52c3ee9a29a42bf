//! Equipment that is lent by the day: types, stock, and each rental's states.

mod availability;
mod context;
mod lapse;
mod overdue;
mod overrides;
mod period;
mod renewal;
mod request;
mod rules;
mod stock;
#[cfg(test)]
mod test_rows;
mod transitions;
mod types;
mod view;
pub mod violations;

pub use availability::{Availability, DayStock, get_rental_availability};
pub use lapse::lapse_rental;
pub(crate) use lapse::set_rental_deadlines_running;
pub use overrides::{DatesChange, update_rental_days};
pub use request::{ExtendedRental, Extension, NewRental, extend_rental, rent_to_member, request_rental};
pub use transitions::{
    RentalConfirmation, RentalRefund, cancel_rental, check_in_rental, check_out_rental, confirm_rental,
    record_rental_refund, undo_rental_check_out,
};
pub use types::{
    NewRentalType, RentalTypeChanges, RentalTypeView, create_rental_type, list_rental_types, list_retired_rental_types,
    update_rental_type,
};
pub use view::{RentalFilter, RentalView, count_pending_rentals, get_rental, list_member_rentals, list_rentals};
pub(crate) use view::{has_active_rental, load_rental_views};
