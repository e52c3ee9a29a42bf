pub(crate) mod corrections;
pub(crate) mod files;
pub(crate) mod privacy;
pub(crate) mod setup;
pub(crate) mod staff;
pub(crate) mod studio;
pub(crate) mod substitutions;
