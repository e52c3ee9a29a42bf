use crate::kernel::rule_violations;

rule_violations! {
    NOT_BACK_YET = "not_back_yet";
    OUTSIDE_RENTAL_DATES = "outside_rental_dates";
    PRICE_CHANGED = "price_changed";
    RENTAL_DAYS_OVER = "rental_days_over";
    SOLD_OUT = "sold_out";
    STOCK_BELOW_RESERVED = "stock_below_reserved", field "stock";
    WRONG_RENTAL_STATE = "wrong_rental_state";
}
