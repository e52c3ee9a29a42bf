pub(crate) mod categories;
pub(crate) mod classes;
pub(crate) mod closures;
