use crate::kernel::rule_violations;

rule_violations! {
    ALREADY_REVERSED = "already_reversed";
    HAS_BOOKINGS_BEYOND = "has_bookings_beyond";
    HAS_BOOKINGS_INSIDE = "has_bookings_inside";
    HAS_OPEN_CHARGES = "has_open_charges";
    HOLD_WOULD_WAIVE = "hold_would_waive", field "from";
    PASS_CLOSED = "pass_closed";
    PASS_IN_USE = "pass_in_use";
    PASS_USED_UP = "pass_used_up", field "pass_id";
    TERMS_UNKNOWN = "terms_unknown";
    WRONG_PASS_KIND = "wrong_pass_kind";
}
