mod import_form;
pub(crate) mod json;
pub(crate) mod owner_corrections;
pub(crate) mod owner_erasure;
pub(crate) mod owner_import;
pub(crate) mod owner_merge;
pub(crate) mod owner_settings;
pub(crate) mod owner_setup;
pub(crate) mod roster_import;
