use crate::kernel::rule_violations;

rule_violations! {
    NOTHING_TO_RESEND = "nothing_to_resend";
}
