use crate::kernel::rule_violations;

rule_violations! {
    INSTRUCTOR_TAKEN = "instructor_taken", field "instructor";
    ROOM_TAKEN = "room_taken", field "room";
}
