//! Weekly appointments. A series is the bookings that one request made, and each is otherwise an ordinary booking.

mod book;
mod cancel;
mod dates;
mod view;

pub use book::{BookedSeries, MAX_WEEK_COUNT, NewSeries, book_series};
pub use cancel::{CancelledSeat, SeriesCancellation, cancel_series};
pub use dates::{SeriesDate, SkipReason};
pub use view::{SeriesLesson, SeriesSeat, list_series_lessons};
