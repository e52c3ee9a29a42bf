//! A studio's settings, and the rules that depend on nothing else.

pub(super) mod booking_window;
pub(super) mod night;
pub(super) mod night_pause;
pub(super) mod patch;
pub(super) mod values;
