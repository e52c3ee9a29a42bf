## Why a request failed, by its code

failure-title = That did not work
failure-not_found = There is nothing here. Check the address.
failure-signed_out = Sign in first.
failure-wrong_role = This account cannot do that.
failure-foreign_origin = A request sent from another site is refused.
failure-too_slow = The connection was too slow for all of it to arrive. Please send it again.
failure-too_large = It is too large. The limit is 10 MB for a file and 64 KB for anything else.
failure-method_not_allowed = This address does not take that method.
failure-too_many_requests = Try again in { $seconds } seconds.
failure-wait_minutes = That was too many tries. Try again in { $minutes } minutes.
failure-wait_hours = That is the limit for one day. Try again in about { $hours } h.
failure-busy = We are busy just now. Try again in a moment.
failure-internal = Something went wrong on our side. Try again in a moment.
failure-already_booked = There is already a booking in this class.
failure-already_decided = That has already been decided.
failure-already_shown = This was already done, and shown once. Ask afresh if you need it again.
failure-already_waiting = You are already on the waitlist.
failure-booking_closed = This class is not taking bookings.
failure-booking_ended = That booking has already ended.
failure-capacity_below_taken = It cannot be lower than the seats that are confirmed, held or offered.
failure-class_full = The class is full.
failure-class_not_full = There is a free seat, so there is no need to wait.
failure-class_started = The class has already started.
failure-idempotency_key_reused = This was already sent once with other contents. Check it and send it as a new request.
failure-move_has_conflicts = The new time does not suit some members. Review them and save again.
failure-no_longer_free = The free deadline has just passed. Nothing is cancelled yet: please check again.
failure-no_usable_pass = There is no usable pass for this class.
failure-not_waiting = You are not on this waitlist.
failure-offer_ended = This offer has ended.
failure-overlapping_booking = There is another booking at the same time.
failure-pass_used_up = That pass has no uses left.
failure-phone_taken = This number is already on the roster.
failure-rejected_from_class = You were not approved for this class. Please ask the studio.
failure-slug_taken = That address is taken.
failure-waitlist_closed = The class is full, and its waitlist is closed.
failure-wrong_code = The code is wrong or has expired. After 5 wrong tries, ask for a new one.

## What is wrong with a field

problem-required = This is required.
problem-malformed = This is not in the right form.
problem-too_long = Use { $max } characters at most.
problem-out_of_range = This must be from { $min } to { $max }.
problem-year_out_of_range = The year must be from { $min } to { $max }.
problem-control_characters = Line breaks and control characters are not allowed.
problem-not_a_phone = This is not a mobile number.
problem-not_a_code = Enter the 6 digits.
problem-not_a_slug = Use up to 63 letters and digits, with single hyphens between them.
problem-no_such_time = Daylight saving skips this time on that day.
problem-before_start = This must come after the start.
problem-in_the_past = This time has already passed.
problem-longer_than_a_day = A class lasts 24 hours at most.
problem-unlimited_with_total = An unlimited pass has no number of uses.
problem-unknown = This is not one that we know.

## Fields, as pages label them

field-phone = Mobile number
field-code = Code
field-name = Name
field-day = Day
field-starts_at = Starts at
field-minutes = Minutes
field-capacity = Capacity
field-instructor = Instructor (optional)
field-room = Room (optional)
field-booking_open = Take bookings
field-waitlist_open = Keep a waitlist
field-accept_conflicts = I have seen this; move it anyway
field-reason = Reason
field-note = Note (optional)
field-total = Uses
field-price = Won paid (optional)
field-unlimited = Unlimited uses
field-starts_on = First day
field-ends_on = Last day
field-pass_id = Pass
field-in_place_of = Booking to give up

## Refusals at the owner's desk

failure-already_marked = This booking already has that attendance mark.
failure-changed_since = This has changed in the meantime. Check how it stands now and try again.
failure-class_cancelled = This class is cancelled.
failure-class_not_started = Attendance can be marked once the class has started.
failure-has_upcoming_places = She is still booked or waiting. Cancel those first.
failure-holiday_exists = That day is already a holiday.
failure-is_an_owner = This cannot be done to an owner. Only she can change her number.
failure-last_owner = A studio needs at least one owner.
failure-member_inactive = She is deactivated. Reactivate her first.
failure-name_taken = That name is already in use.
failure-no_phone = She has no number.
failure-not_confirmed = This booking is not confirmed.
failure-nothing_to_decide = This booking has no charge to decide on.
failure-not_weekly = This class is not from the weekly template.
failure-seat_already_charged = She is already charged for this class, and one seat is never charged twice.
problem-in_the_future = This must be earlier than now, and than her present place.
problem-unchanged = That is what it already is.
field-memo = Private notes
field-remove_phone = Remove her number
field-kind = Good for
field-days = Days
field-time = Starts at
field-from = From
field-requested_at = Time she asked
field-after = { right-count }
field-and_later = Apply to every later week too
field-skips_holidays = Skips holidays
field-mon = Mon
field-tue = Tue
field-wed = Wed
field-thu = Thu
field-fri = Fri
field-sat = Sat
field-sun = Sun
field-q = Search
failure-template_full = The template holds 500 weekly classes at most.
failure-terms_unknown = It was imported without its total or its first day. Issue a new pass instead.

## The console and texts

failure-studio_suspended = Online booking is paused here. Your bookings and your places on waitlists are kept.
failure-already_suspended = This studio is already suspended.
failure-not_suspended = This studio is not suspended.
failure-nothing_to_resend = Only a text that has failed can be sent again.
failure-too_many_plans = At most 100 plans can be on sale.
failure-wrong_credentials = The name, password or code is wrong. Five wrong tries close sign-in for 15 minutes.
problem-reserved_slug = That name is reserved for the service.
problem-not_the_same = That is not the studio's address.
problem-wrong_length = Use { $min } to { $max } characters.
failure-already_standing = She has a standing booking in this class already.
failure-daily_limit = The pass allows no more bookings on that day.
failure-weekly_limit = The pass allows no more bookings in that week.
failure-has_bookings_inside = There are bookings inside these dates. Look at them, and agree to cancel them.
failure-has_unsettled = She has a charge that is not settled. Decide it first.
failure-not_offered = This studio does not offer that.
failure-not_open_yet = Booking has not opened yet.
failure-pass_closed = This pass has been refunded, or moved to another record.
failure-queue_full = The waitlist is full.
failure-standing_full = Standing bookings have taken their share of the class.
failure-too_many_waits = That is more waitlists than a member may be on. Leave another one first.
problem-overlapping_holds = It overlaps another hold.
problem-outside_pass = It must be a day on which the pass is valid.
problem-one_or_the_other = Set either days ahead or a weekday, not both.
failure-has_bookings_beyond = Ending the hold brings the last day forward, and she has bookings after it. They would be cancelled free.
place-in-list = Place in the list
