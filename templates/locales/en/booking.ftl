## The timetable

opens-at = Opens { $when }
timetable = Timetable
no-pass-yet = You have no pass yet. Ask the studio for one.
no-classes = No classes.
no-more-classes = No more classes.
seats = Seats
seats-free = { $count } free
seats-of = { $free ->
        [0] All { $capacity } taken
       *[other] { $free } of { $capacity } free
    }
full-with-queue = { $count ->
        [0] Full
       *[other] Full · { $count } waiting
    }
closed = Closed
my-position = No. { $position } in line
position-of = No. { $position } of { $count }
cancelling = Cancelling
book = Book (1 use)
book-unlimited = Book

## The member's bookings

my-bookings = My bookings
upcoming = Coming up
waiting-for = Waiting for
no-bookings = You have nothing booked.
find-class = See the timetable
past = Past classes
no-past = Your classes appear here once they have started.
mine-confirmed = Your seat is confirmed.
mine-awaiting_approval = Not confirmed yet: the owner still has to approve.

## Cancellation

cancel-confirmed = Cancel booking
cancel-awaiting_approval = Withdraw
why-cancel = Why are you cancelling?
note-hint = No medical details, please
withdraw-terms = It is not approved yet, so withdrawing is free.

## Swaps

swap = Move to another class
swap-free = Your booking is cancelled free, and only if you get the new one.
swap-confirm = Move to this class
field-class_id = Class
swap-is-late = The free deadline has passed, so this booking is cancelled late, and the new one is paid for separately.
swap-target-is-late = Past its free deadline
no-swap-option = This week has no class that you can move to: each is full, overlaps a booking, or is not covered by your pass.

## States of bookings and offers

booking-awaiting_approval = Awaiting approval
booking-confirmed = Confirmed
booking-cancelled = Cancelled
booking-late_cancelled = Cancelled late
booking-rejected = Not approved
booking-lapsed = Lapsed
offer-open = Offered
offer-needs-answer = Answer now
offer-accepted = Accepted
offer-declined = Declined
offer-expired = Expired
offer-withdrawn = Withdrawn
reason-late = Running late
reason-health = Health
reason-personal = Personal
reason-other = Other
free-until = Free to cancel until { $deadline }.
queue-length = { $count } waiting
ended-bookings = Cancelled or not approved

## Outcomes. $cost is one_use, unlimited, owed_use, at_desk or none.

paid-with = { $cost ->
       *[one_use] It takes one use of { $pass }.
        [unlimited] It is covered by { $pass }.
        [owed_use] One use is owed for it.
        [at_desk] It is paid at the desk.
        [none] Nothing is charged.
    }
rebooking-is-free = Booking it again is free: the charge for the late cancellation pays for it.
book-again = Book again (free)
free-for-grace = { $count ->
        [one] Free to cancel for 1 minute after it is confirmed.
       *[other] Free to cancel for { $count } minutes after it is confirmed.
    }
past-free-deadline = { $cost ->
        [one_use] The free deadline has passed: cancelling does not give the use back.
       *[other] The free deadline has passed: a cancellation is recorded as late.
    }
cancelling-free = Cancelling now is free (until { $deadline }).
cancelling-late = The free deadline ({ $deadline }) has passed.
effect-free = { $cost ->
       *[one_use] The use goes back to { $pass }.
        [unlimited] The pass is unlimited, so it does not change.
        [owed_use] The use that was owed is cleared.
        [at_desk] It is paid at the desk, so no pass changes.
        [none] Nothing is charged.
    }
effect-late = { $cost ->
       *[one_use] The use stays taken unless the owner waives it.
        [unlimited] It is recorded as late. The pass is unlimited, so it does not change.
        [owed_use] One use stays owed unless the owner waives it.
        [at_desk] It is recorded as late. It is paid at the desk, so no pass changes.
        [none] It is recorded as late, and nothing is charged.
    }
cancel-late-button = { $cost ->
        [one_use] Cancel, and lose the use
       *[other] Cancel late
    }
replaced-free = { $class } on { $when } is cancelled, free.
replaced-late = { $class } on { $when } is cancelled late.
cancelled-on = Cancelled on { $when }
approve-from-pass = Approve, using { $pass }
approve-as-owed = Approve, one use owed

## Success messages

done-class_booked = You are booked: { $class }.
done-cancelled_free = { $class } is cancelled, free. { effect-free }
done-cancelled_late = { $class } is cancelled, after the free deadline. { effect-late }
done-withdrawn = You have withdrawn from { $class }. Nothing was charged.
done-booking_swapped = Your booking has moved from { $old_class } to { $class }.
done-member_approved = Approved: { $name }, { $class }.
done-member_rejected = Rejected: { $name }, { $class }.
done-member_charged = Charged: { $name }, { $class }.
done-member_waived = Waived: { $name }, { $class }.
done-member_booked = { $name } is booked for { $class }.
done-member_cancelled = { $name }’s booking of { $class } is cancelled.
done-member_queued = { $name } is at the back of the waitlist for { $class }.
done-member_unqueued = { $name } is off the waitlist for { $class }.
done-member_accepted = The seat in { $class } is accepted for { $name }.
done-member_corrected = { $name }’s record for { $class } is corrected.
