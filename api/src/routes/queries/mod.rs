pub(crate) mod downloads;
pub(crate) mod json;
pub(crate) mod owner_export;
pub(crate) mod owner_home;
pub(crate) mod owner_reports;
