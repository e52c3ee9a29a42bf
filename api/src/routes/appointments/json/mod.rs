pub(crate) mod appointments;
pub(crate) mod hours;
pub(crate) mod series;
