use crate::kernel::rule_violations;

rule_violations! {
    HAS_UNSETTLED = "has_unsettled";
    HAS_UPCOMING_PLACES = "has_upcoming_places";
    INSTRUCTOR_UNAVAILABLE = "instructor_unavailable", field "substitute_id";
    NO_INSTRUCTOR = "no_instructor";
    NO_CURRENT_PASS = "no_current_pass";
}
