use crate::kernel::rule_violations;

rule_violations! {
    NOT_TEACHING = "not_teaching";
}
