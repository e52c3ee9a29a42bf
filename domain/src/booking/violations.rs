use crate::kernel::rule_violations;

rule_violations! {
    ALREADY_BOOKED = "already_booked";
    ALREADY_MARKED = "already_marked";
    ALREADY_WAITING = "already_waiting";
    BOOKING_CLOSED = "booking_closed";
    BOOKING_ENDED = "booking_ended";
    CAPACITY_BELOW_TAKEN = "capacity_below_taken", field "capacity";
    CLASS_CANCELLED = "class_cancelled";
    CLASS_ENDED = "class_ended";
    CLASS_FULL = "class_full";
    CLASS_NOT_FULL = "class_not_full";
    CLASS_NOT_STARTED = "class_not_started";
    CLASS_STARTED = "class_started";
    DAILY_LIMIT = "daily_limit";
    MOVE_HAS_CONFLICTS = "move_has_conflicts";
    NO_LONGER_FREE = "no_longer_free";
    NO_USABLE_PASS = "no_usable_pass";
    NOT_CONFIRMED = "not_confirmed";
    NOT_OFFERED = "not_offered";
    NOT_OPEN_YET = "not_open_yet";
    NOTHING_TO_DECIDE = "nothing_to_decide";
    NOT_WAITING = "not_waiting";
    OFFER_ENDED = "offer_ended";
    OVERLAPPING_BOOKING = "overlapping_booking";
    QUEUE_FULL = "queue_full";
    REJECTED_FROM_CLASS = "rejected_from_class";
    SEAT_ALREADY_CHARGED = "seat_already_charged";
    TOO_MANY_WAITS = "too_many_waits";
    WAITLIST_CLOSED = "waitlist_closed";
    WEEKLY_LIMIT = "weekly_limit";
}
