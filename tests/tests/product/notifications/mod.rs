mod booking_reminders;
mod delivery_failures;
mod message_content;
mod night_pause;
pub mod sms_delivery;
mod sms_language;
mod sms_quotas;
