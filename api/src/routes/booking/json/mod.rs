pub(crate) mod approval;
pub(crate) mod bookings;
pub(crate) mod charges;
pub(crate) mod on_behalf;
pub(crate) mod waitlist;
