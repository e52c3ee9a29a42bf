pub(crate) mod layouts;
pub(crate) mod live_updates;
pub(crate) mod member_search;
pub(crate) mod tags;
pub(crate) mod timezones;
pub(crate) mod web_manifest;
pub(crate) mod week;
