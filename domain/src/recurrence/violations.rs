use crate::kernel::rule_violations;

rule_violations! {
    ALREADY_STANDING = "already_standing";
    NOT_WEEKLY = "not_weekly";
    SERIES_OVERLAP = "series_overlap", field "starts_at";
    STANDING_FULL = "standing_full";
    TEMPLATE_FULL = "template_full";
    TIMEZONE_SKIPS_LESSON = "timezone_skips_lesson", field "timezone";
}
