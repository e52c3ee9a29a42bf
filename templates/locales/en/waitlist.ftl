## Joining and leaving

join-queue = Join the waitlist
wait-terms = You would be number { $position }. Waiting costs nothing, and free seats are offered by text, in order.
wait-promise = We will text you when it is your turn.
leave-queue = Leave the waitlist
leave-queue-warning = If you join again, you start at the back.
leave-queue-confirm = Yes, give up my place
done-joined = You are on the waitlist for { $class }. We will text you when it is your turn.
done-left = You have left the waitlist for { $class }.

## An offer

once-approved = Once it is approved:
offer-needs-replacement = Your pass can pay for this class only in place of another booking. If you keep them all, the owner decides.
offer-is-blocked = This overlaps another of your bookings. Cancel or withdraw that one first.
accept-in-place = Accept in place of this booking
decline-warning = The seat goes to the next in line, and you leave the waitlist.
decline-confirm = Yes, decline
decline-for-warning = The seat goes to the next in line, and { $name } leaves the waitlist.
unqueue-warning = If { $name } joins again, it is at the back.
missed-offers = Offers that expired
offer = Seat offer
offer-title = A seat is free for you
see-offer = See the offer
see-class = See the class
answer-by = Answer by { $deadline }
offer-needs-approval = After you accept, the owner must approve. Nothing is charged before that.
offer-without-pass = You have no usable pass for this class. You can still accept, and the owner decides.
offer-clash = This overlaps { $class } on { $when }, which is cancelled if this is approved.
accept = Accept
decline = Decline
in-place-of = Take it in place of another booking
in-place-of-help = The one that you pick is cancelled when this is approved.
held-help = The seat is held for you, and we will text you the decision. Until then you can withdraw free.
offer-ended-accepted = You accepted on { $when }.
offer-ended-declined = You declined on { $when }.
offer-ended-expired = This offer expired on { $when }.
offer-ended-withdrawn = This offer was withdrawn on { $when }.
offer-not-found = This link does not open for you
offer-not-found-help = An offer opens only for the number that it was texted to.
sign-in-as-other = Sign in with another number

## Automatic acceptance

accept-for-me = Accept for me
accept-for-me-help = If a seat comes before the free deadline and clashes with nothing, it is accepted for you. Your place stays the same.
accept-for-me-on = It will be accepted for you. You are texted once it is approved.
answer-myself = I will answer myself

## Approval

decisions = Decisions
no-decisions = Nothing to decide.
no-decisions-help = Accepted offers and late cancellations are listed here.
see-today = See today’s classes
has-no-pass = No pass
record = Record
record-counts = No-shows { $no_shows } · late { $late } · exceptions { $exceptions }
answered = Accepted
gives-up = Gives up
lapsed-help = The seat is no longer held, but it is still free, so you can still approve.
clash-stops-approval = The member has another booking at this time. It must be cancelled before you can approve.
approve = Approve (1 use)
approve-unlimited = Approve
take-from = Take a use from { $pass }
exception-renewing = Renewing soon
exception-courtesy = A one-time courtesy
reject = Reject
reject-help = The member is texted the reason, and the seat goes to the next in line.
rejection-pass = The pass needs attention
rejection-level = The class is at a different level
rejection-asked = At the member's request
pick-reason = Tap a reason to finish.
typed-reason = Another reason
send-reason = Send

## Waitlist history

waits = My waits
no-waits = You have not waited for a class yet.
wait-waiting = Waiting
wait-accepted = Accepted
wait-declined = Declined
wait-expired = Not answered in time
wait-left = Left the waitlist
wait-booked = Booked
wait-closed = Ended without a seat
step-joined = You joined
step-corrected_ahead = The owner put in somebody who had asked before you
step-ahead_left-accepted = Somebody ahead accepted a seat
step-ahead_left-declined = Somebody ahead declined a seat
step-ahead_left-expired = Somebody ahead did not answer in time
step-ahead_left-left = Somebody ahead left the waitlist
step-ahead_left-booked = Somebody ahead was booked
step-offered = You were offered a seat
offer-lasted = To answer by { $deadline }
receipt-help = Places follow the order of asking, and nothing else.
queue-was-corrected = The owner has corrected the waitlist: a missed request is now ahead of yours.
done-auto_accept_enabled = If a seat opens, it will be accepted for you.
done-auto_accept_disabled = If a seat opens, you will be asked first.
