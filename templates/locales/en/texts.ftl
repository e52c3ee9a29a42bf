## SMS bodies. Every message in this file keeps to characters that a Korean SMS can carry.

text-sign_in_code = [binjari] Your code is { $code }. It lasts 5 minutes.
text-trial = This is a trial text. Members book at this address.
text-staff_invited = You are invited to the staff. Sign in with this number at this address.

## Classes

text-class_moved-from = It was on { $when }.
text-offer = A seat is free in the class that you are waiting for.
text-offer-deadline = Accept by { $deadline }. The owner then confirms it.
text-offer_unreachable = An offer text cannot reach { $member }.
text-offer_unreachable-deadline = Please contact them by { $deadline }.
text-approval_request = { $member } has accepted a seat. Please decide.
text-approval_reminder = { $member } is still waiting for your decision.
text-approved = Your seat is confirmed.
text-rejected = Your booking was not approved. Nothing was charged.
text-hold_lapsed = Your booking was not approved in time. Nothing was charged.
text-class_moved = A class of yours has moved. Its new time is below.
text-class_moved-terms = If you are booked, you can cancel free until it starts.
text-cancelled_by_owner = The studio has cancelled your booking.
text-cancelled-late = It was past the free deadline.
text-not-charged = Nothing is charged.
text-class_cancelled = This class is cancelled. Any use taken for it has been given back.
text-gave-up-cancelled = { $class } on { $when } is cancelled, free.
text-gave-up-late_cancelled = { $class } on { $when } is cancelled late.
text-closed = The studio is closed on these dates. Your bookings and waits are cancelled, and any uses are given back.
text-instructor_changed = The instructor of your lesson has changed. Its time has not.
text-instructor_changed-later = It also affects { $count } more of your bookings.
text-reminder = A reminder of your booking.

## Appointments

text-lesson_booked = { $member } has booked a private lesson.
text-lesson_cancelled = { $member } has cancelled a private lesson.
text-lesson_reassigned = The instructor or room of your lesson has changed. Its time has not.
text-series_booked = Your weekly lessons are booked. The first is below.
text-series_cancelled = The studio has cancelled your weekly lessons, from the one below.
text-series-dates = { $count } in all, through { $last }.
text-series-late = Past the free deadline: { $count }. Any use taken for those stays taken.
lesson-instructor = Instructor: { $name }
lesson-room = Room: { $name }

## Rentals

text-rental-merged = It continues your rental, for { $sum } won more.
text-rental_requested = { $member } has requested a rental.
text-rental_confirmed = Your rental is confirmed.
text-rental_ended = Your rental is cancelled.
text-rental-dates = { $from }, back on { $to }
text-rental-pending = Please confirm it once { $sum } won is paid.
text-rental-confirmed = The price is { $sum } won.
text-rental-cancelled = The studio has cancelled it.
text-rental-lapsed = It was not confirmed in time.
