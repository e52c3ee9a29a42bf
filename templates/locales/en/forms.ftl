## Forms

done-saved = Saved.
form-preview = Preview
form-unsaved = Nothing is saved yet. Check the result below, then confirm.
form-changed = Something changed, so nothing was saved. Check the new result, then confirm.
form-undo = Undo

## Field labels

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
field-memo = Private notes
field-remove_phone = Remove the number
field-kind = Good for
field-days = Days
field-time = Starts at
field-from = From
field-requested_at = Time of the request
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
place-in-list = Place in the list
