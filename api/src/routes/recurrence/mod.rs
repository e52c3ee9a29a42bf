pub(crate) mod json;
pub(crate) mod owner_holidays;
pub(crate) mod owner_standing;
pub(crate) mod owner_weekly;
