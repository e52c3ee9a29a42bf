use crate::kernel::rule_violations;

rule_violations! {
    CONSENT_NEEDS_OWN_SIGN_IN = "consent_needs_own_sign_in";
    CONSENT_WITHDRAWN = "consent_withdrawn", field "signed_on";
    NO_HEALTH_CONSENT = "no_health_consent";
    NOT_IN_LESSON = "not_in_lesson", field "class_id";
}
