//! Parses the text of one cell: a value or a column label. Every stage uses it.

pub(super) mod dates;
pub(super) mod fields;
pub(super) mod headers;
pub(super) mod names;
pub(super) mod numbers;
pub(super) mod phones;
pub(super) mod terms;
pub(super) mod text;
