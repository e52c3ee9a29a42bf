use crate::kernel::rule_violations;

rule_violations! {
    BEYOND_HORIZON = "beyond_horizon";
    NOTICE_TOO_SHORT = "notice_too_short";
    SERIES_HAS_CONFLICTS = "series_has_conflicts";
    SLOT_NOT_FREE = "slot_not_free";
    STALE_VERSION = "stale_version";
    STUDIO_CLOSED = "studio_closed";
}
