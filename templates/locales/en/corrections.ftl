## Corrections

corrections = Corrections
corrections-about = Who corrected what, and why
no-corrections = None yet. You correct a booking, a pass or a waitlist on its own page.
correct = Correct a mistake
correct-help = The old records stay, and the correction is added beside them.
correction-duplicate_booking = Duplicate or mistaken booking
correction-wrong_pass = Wrong pass
correction-wrong_count = Wrong count
correction-wrong_attendance = Wrong attendance
correction-missed_place = Missed place
correction-typo = Entered by mistake
correction-twice = Booked twice
correction-asked-in-person = Asked by phone or in person
duplicate-help = It is cancelled and the use given back, whatever the deadline. The seat goes to the waitlist.
correct-count = Correct the count
right-count = Correct number of uses left
correct-place = Correct the position
correct-place-help = The member is placed by the time of the request. No open offer is taken away, and those behind can see that you corrected the waitlist.
asked-on = Day of the request
place-corrected = Corrected
no-place = No place
done-corrected = Corrected, and recorded.

## Merging two records

merge = Merge a duplicate
merge-help = The chosen record's passes, coming bookings and standing bookings move to { $name }. You see the result before anything is saved.
merge-use-duplicate-phone = Use the chosen record's number in place of { $phone }
merge-summary = { $duplicate } is merged into { $name }.
merge-kept-phone = Sign-in and texts use { $phone }.
merge-discarded-phone = { $phone } is discarded, and can no longer sign in.
merge-moved-passes = Passes that move
merge-moved-bookings = Bookings that move
merge-cancelled-bookings = Bookings that are cancelled free
merge-cause-conflict = Already booked at that time.
merge-cause-acceptance_replaced = This request for approval gives way to a confirmed seat.
merge-cause-charged_twice = Both records were charged, so one charge is returned.
merge-confirm = Merge, for good
was-merged = Merged into another record
field-duplicate_id = Duplicate
field-use_duplicate_phone = Number
done-merged = { $duplicate } is merged into { $name }.
