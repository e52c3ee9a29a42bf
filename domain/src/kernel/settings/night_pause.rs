use chrono::NaiveTime;
use poem_openapi::Object;
use serde::{Deserialize, Serialize};

use crate::kernel::calendar::serialize_hours_and_minutes;

/// The quiet hours, in which no SMS is sent and offer deadlines are paused.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Object)]
pub struct NightPause {
    #[serde(serialize_with = "serialize_hours_and_minutes")]
    pub from: NaiveTime,
    #[serde(serialize_with = "serialize_hours_and_minutes")]
    pub to: NaiveTime,
}
