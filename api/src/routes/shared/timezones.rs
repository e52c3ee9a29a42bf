/// Returns the IANA names that a time zone field offers. Those without a region are legacy aliases.
pub(crate) fn list_timezone_names() -> Vec<&'static str> {
    chrono_tz::TZ_VARIANTS.iter().map(|zone| zone.name()).filter(|name| name.contains('/')).collect()
}
