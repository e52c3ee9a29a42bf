mod class_input;
pub(crate) mod json;
pub(crate) mod owner_categories;
pub(crate) mod owner_class_form;
pub(crate) mod owner_closures;
pub(crate) mod owner_resources;
