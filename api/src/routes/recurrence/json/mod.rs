pub(crate) mod standing;
pub(crate) mod weekly;
