pub(crate) mod feed;
pub(crate) mod json;
pub(crate) mod owner_lessons;
pub(crate) mod owner_members;
