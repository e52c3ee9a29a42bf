## A class's roster

tally-confirmed = Confirmed
tally-awaiting_approval = To approve
tally-offered = Offered
tally-free = Free
search = Find
search-members = Name or last 4 digits
add-to-class = Add by name or number
nobody-found = Nobody matches. Try fewer letters.
narrow-search = There are more. Type a little more.
already-in = Already in
book-for = Book
queue-for = Add to waitlist
book-owing-help = Give a reason to book anyway. Without a usable pass, one use is owed.
has-memo = Note
is-waiting = Waiting
see-member = See member
accept-for = Accept for member
decline-for = Decline for member
unqueue = Take off waitlist
all-attended = All attended
rest-attended = The other { $count } attended
booking-details = Note, charge and corrections
attendance-note = Attendance note (optional)
done-marked = Attendance is marked.
done-member_marked = { $name } is marked as { $status ->
   *[attended] attended
    [late] late
    [no_show] a no-show
    [on_hold] undecided
}.
cancel-for = Cancel for member
save-attendance-note = Save the note

## Charges

charge = Charge
waive = Waive
seat-refilled = Seat refilled
seat-not-refilled = Not refilled
charge-policy = As the rules say
charge-repeated = It has happened before
charge-settled = Settling the use owed
waive-refilled = The seat was refilled
waive-unavoidable = It could not be helped
waive-courtesy = A one-time courtesy
owed-uses = Uses owed
owes-uses = Owes { $count }
owed-needs-pass = Once the member has a pass, you can take the use from it.

## States of attendance and charges

attendance-attended = Attended
attendance-late = Late
attendance-no_show = No-show
attendance-on_hold = Undecided
ruling-pending = Charged, until the owner decides
ruling-charged = The charge stands
ruling-waived = Waived
charge-none = Not charged
charge-deducted = One use taken
charge-owed = Owes a use
class-cancelled = Class cancelled
