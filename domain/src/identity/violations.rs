use crate::kernel::rule_violations;

rule_violations! {
    IS_AN_OWNER = "is_an_owner";
    IS_STAFF = "is_staff";
    LAST_OWNER = "last_owner";
    NO_PHONE = "no_phone";
    RESOURCE_LINKED = "resource_linked", field "resource_id";
    STAFF_PHONE = "staff_phone", field "phone";
    WRONG_CODE = "wrong_code", field "code";
}
