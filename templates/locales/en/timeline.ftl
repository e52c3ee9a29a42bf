## A member's timeline

timeline = Timeline
nobody-ahead = nobody was ahead
those-ahead = ahead:

## Events

event-attendance_noted = Attendance note
event-rental_requested = Requested a rental
event-rental_confirmed = Rental confirmed
event-rental_extended = Rental extended
event-rental_cancelled = Rental cancelled
event-rental_lapsed = Rental request lapsed
event-checked_in = Rental checked in
event-checked_out = Rental returned
event-check_out_undone = Rental check-out undone
event-rental_renewed = Rental renewed
event-rental_refunded = Rental refund recorded
event-owner_added = Made an owner
event-owner_removed = No longer an owner
event-front_desk_added = Made front desk
event-instructor_added = Made an instructor
event-staff_edited = Staff details changed
event-grants_changed = Extra permissions changed
event-staff_removed = No longer on the staff
event-member_added = Added to the roster
event-member_edited = Details edited
event-number_changed = Number changed
event-number_revealed = Number shown
event-code_issued = Sign-in code issued
event-deactivated = Deactivated
event-reactivated = Reactivated
event-pass_extended = Pass extended for a use that was given back
event-class_cancelled = Class cancelled
event-booked = Booked
event-cancelled = Cancelled
event-cancelled_late = Cancelled late
event-joined_queue = Joined the waitlist
event-left_queue = Left the waitlist
event-queue_closed = Waitlist closed
event-offer_made = Offered a seat
event-offer_accepted = Accepted
event-offer_declined = Declined
event-offer_expired = Offer expired
event-offer_withdrawn = Offer withdrawn
event-acceptance_withdrawn = Acceptance withdrawn
event-approved = Approved
event-rejected = Rejected
event-hold_lapsed = Held seat lapsed
event-charged = Charge upheld
event-waived = Charge waived
event-marked_attended = Attended
event-marked_late = Came late
event-marked_no_show = No-show
event-marked_on_hold = Attendance undecided
event-corrected = Corrected
event-standing_added = Standing booking added
event-standing_ended = Standing booking ended
event-merged = Records merged
event-number_discarded = Number discarded in a merge
event-exported = Downloaded own data
event-erasure_asked = Asked to be erased
event-erasure_withdrawn = Took back the request for erasure
event-erased = Erased

## Text messages

sent-lesson_booked = Notice of a booked lesson
sent-lesson_cancelled = Notice of a cancelled lesson
sent-lesson_reassigned = New instructor or room
sent-series_booked = Weekly lessons booked
sent-series_cancelled = Weekly lessons cancelled
sent-rental_requested = Notice of a rental request
sent-rental_confirmed = Rental confirmation
sent-rental_ended = Rental cancellation
sent-closed = Closed dates
sent-reminder = Reminder
sent-trial = Trial text
sent-staff_invited = Staff invitation
sent-sign_in_code = Text: sign-in code
sent-offer = Text: offer
sent-approved = Text: confirmed
sent-rejected = Text: not approved
sent-hold_lapsed = Text: held seat lapsed
sent-cancelled_by_owner = Text: booking cancelled
sent-class_moved = Text: class moved
sent-class_cancelled = Text: class cancelled
sending-requested = Waiting to go
sending-taken = Sent
sending-unreachable = Number unreachable
sending-dropped = Not needed
sent-offer_unreachable = Notice of an unreachable number
sent-approval_request = Request for approval
sent-approval_reminder = Reminder to approve
sending-delivered = Delivered
sending-undelivered = Not received
sending-failed = Failed

## The final state of an earlier waitlist entry

entry-waiting = offered another seat
entry-accepted = accepted
entry-declined = declined
entry-expired = did not answer
entry-left = left
entry-booked = booked
entry-closed = closed
