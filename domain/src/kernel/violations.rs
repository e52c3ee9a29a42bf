//! The violations that several features share, or that a lock or a unique constraint raises.

use super::rule_violation::rule_violations;

rule_violations! {
    ALREADY_DECIDED = "already_decided";
    ALREADY_SHOWN = "already_shown";
    CHANGED_SINCE = "changed_since";
    HOLIDAY_EXISTS = "holiday_exists", field "day";
    IDEMPOTENCY_KEY_REUSED = "idempotency_key_reused";
    IS_AN_APPOINTMENT = "is_an_appointment";
    MEMBER_INACTIVE = "member_inactive";
    NAME_TAKEN = "name_taken", field "name";
    PHONE_TAKEN = "phone_taken", field "phone";
    SLUG_TAKEN = "slug_taken", field "slug";
}
