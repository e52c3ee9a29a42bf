use crate::kernel::rule_violations;

rule_violations! {
    ALREADY_SUSPENDED = "already_suspended";
    NO_PLAN_ON_SALE = "no_plan_on_sale";
    NOT_SUSPENDED = "not_suspended";
    TOO_MANY_PLANS = "too_many_plans";
    WRONG_CREDENTIALS = "wrong_credentials";
}
