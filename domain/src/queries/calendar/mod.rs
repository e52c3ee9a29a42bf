//! The classes and private lessons of a range of dates, for staff.

mod bookings;
mod days;
mod view;

pub use days::CalendarDay;
pub use view::{CalendarEntry, CalendarFilter, CalendarResource, CalendarView, get_calendar};
