## Weekly rules

weekly-help = Classes are kept made { $weeks } weeks ahead. One that somebody has a place in never disappears by itself.
no-weekly = Enter each regular class once, and it is made every week.
add-weekly = Add a weekly class
add-weekly-instead = Make it a weekly class instead
change-weekly = Change it from the next class
end-weekly = Stop
ends-from = Stops from { $day }
slot-size = { $minutes } min · { $capacity } seats
on-days = Days
weekday-mon = Monday
weekday-tue = Tuesday
weekday-wed = Wednesday
weekday-thu = Thursday
weekday-fri = Friday
weekday-sat = Saturday
weekday-sun = Sunday
classes-kept = Classes that somebody has a place in are still on ({ $count }). To call one off, open it and cancel it.
done-slots_added = { $name } is on the template, and its classes are made.
done-slot_ended = The weekly class is stopped.
stop-from = No longer from

## Editing a class or a weekly series

edit-changes-nothing = Nothing changes.
edit-rule-after = Every later week
edit-keeps-own = Keeps its own: { $fields }
edit-members = Booked or waiting
edit-held-on-closed = The studio is closed on the new date. If you save, this class is held anyway and takes bookings.
edit-cancelled-on-closed = The studio is closed on the new date, so this class is cancelled. Uses go back, and members are texted.
edit-has-conflicts = Check the warnings below. Saving goes ahead despite them.
edit-own-fields = This week differs from the weekly class in: { $fields }. To give every later week the same, tick the box and change nothing else.
edit-field-name = Name
edit-field-date = Day
edit-field-time = Time
edit-field-minutes = Length
edit-field-capacity = Capacity
edit-field-instructor = Instructor
edit-field-room = Room
edit-field-booking_open = Booking
edit-field-waitlist_open = Waitlist
edit-value-minutes = { $minutes } min
edit-value-open = open
edit-value-closed = closed
edit-value-none = none
class-status-scheduled = On the timetable
class-status-ended = Off: the weekly class has stopped
class-status-holiday = Off for a holiday
class-status-closed = Off: the studio is closed
class-status-displaced = Off: its time is taken
class-status-cancelled = Cancelled
conflict-daily_limit = over the pass's daily limit
conflict-weekly_limit = over the pass's weekly limit
class-on-closed-date = The studio is closed on this date ({ $reason }). The class will be held anyway, and takes bookings.
done-class_saved = { $name } is saved.
done-series_saved = { $name } is saved, with every later week.

## Holidays

holiday-classes = { $count ->
    [one] 1 class is still on a holiday
   *[other] { $count } classes are still on holidays
  }
holiday-classes-help = A holiday never cancels a booking. Cancel each class to tell its members, or keep it.
holiday-class-keep = Hold it
done-holiday_class_kept = { $name } will be held on the holiday.
done-holiday_added = { $name } is now a holiday.
done-class_restored = { $name } is back on the timetable.
done-displaced_cancelled = { $name } now shows as cancelled.
holidays-help = Weekly classes that skip holidays are not held on these days.
holiday-example = For example, Summer break
add-holiday = Add a holiday
remove = Remove
done-holiday_removed = { $name } is no longer a holiday.
displaced = Weekly classes left off the timetable: { $count }
displaced-help = The instructor or the room had been given to something else. Change one of the two and put the class back, or leave it cancelled.
displaced-hold = Put it back
displaced-cancel = Leave it cancelled

## Standing bookings

standing = Standing bookings
standing-about = Book a member into the same class each week
standing-help = The member is booked as each class opens. Find a member to add one.
standing-needs-weekly = Make the weekly template first.
standing-failures = Standing bookings that failed
no-standing = No standing bookings yet.
add-standing = Add a standing booking
end-standing = End
field-slot_id = Weekly class
done-standing_added = { $name } has a standing booking.
done-standing_ended = The standing booking of { $name } has ended. Bookings already made stay.
