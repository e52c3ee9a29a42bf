//! Private lessons: services, working hours, free slots and bookings.

mod agenda;
mod availability;
mod bands;
mod book;
mod desk;
mod free_slots;
mod grid;
mod hours;
mod late_cancellation;
mod private_lesson;
mod reschedule;
mod resources;
mod schedule;
mod schedule_conflict;
mod seats;
mod series;
mod services;
mod slots;
mod summary;
pub mod violations;
mod window;

pub use agenda::{
    Agenda, Appointment, AppointmentSeat, Block, is_studio_closed, list_agendas, list_conflicting_appointments,
};
pub use bands::{Band, BandDay};
pub use book::{NewAppointment, SlotTerms, book_appointment, get_slot_terms};
pub use desk::{AtDesk, book_appointment_at_desk};
pub use hours::{HoursChange, HoursView, SavedHours, get_hours, save_hours};
pub use reschedule::{Move, move_appointment};
pub use resources::{ResourceChoices, list_resource_choices};
pub use schedule_conflict::ScheduleConflict;
pub use series::{
    BookedSeries, CancelledSeat, MAX_WEEK_COUNT, NewSeries, SeriesCancellation, SeriesDate, SeriesLesson, SeriesSeat,
    SkipReason, book_series, cancel_series, list_series_lessons,
};
pub use services::{
    NewService, NoSlotsCause, ServiceChanges, ServiceView, ServiceWithoutSlots, add_service, list_retired_services,
    list_services, list_services_without_slots, update_service,
};
pub use slots::{
    DeskSlotQuery, MoveSlotQuery, Slot, SlotQuery, list_desk_slots, list_free_slots, list_move_slots,
    list_service_resources,
};
pub use summary::{AppointmentSummary, SeatedMember, summarize_appointment};
pub use window::BookingWindow;
