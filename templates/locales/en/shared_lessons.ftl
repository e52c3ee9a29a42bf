## Duets and rooms

field-seat_count = Members in a lesson
field-room_id = Room
field-partner_id = Second member (duet)
field-partner_q = Second member (duet)
field-partner_ids = Other members
field-third_id = Third member
field-third_q = Third member
seat-count = { $count ->
        [1] 1 (one to one)
        [2] 2 (duet)
       *[other] { $count }
    }
seat-count-tag = { $count }:1
seat-count-hint = Each member's own pass is charged. Lessons already booked keep their seats.
shared-lesson = Up to { $count }. Another member may book the same lesson.
service-room = Default room
service-room-hint = A lesson with an instructor also takes this room.
additional-room = Room to use
room-default = The lesson's default room
room-none = No room
add-partner = Add a member
seat-already-booked = Already booked in this lesson.
seats-left-open = { $count ->
        [one] 1 seat stays free, for the desk or another member to book.
       *[other] { $count } seats stay free, for the desk or other members to book.
    }

## Weekly lessons

weekly-lessons = Weekly lessons
field-week_count = Repeat for (weeks)
week-count-hint = Leave it blank for one lesson. Up to { $max } weeks, at the same time.
series-totals = { $skipped ->
        [0] All { $count } dates can be booked.
       *[other] { $count } to book, { $skipped } to skip.
    }
series-no-dates = None of the dates can be booked.
series-free = Free
series-skipped = Skipped
series-joins = Joins a lesson that has a free seat.
skip-closed = The studio is closed.
skip-holiday = It is a holiday.
skip-resource_taken = Another class or lesson is at that time.
skip-instructor_away = The instructor is away, and a substitute covers that time.
skip-room_taken = The room is taken.
skip-member_busy = { $name } has a booking at that time.
skip-no_pass = { $name } has no pass for that day.
skip-pass_limit = The pass of { $name } has reached its limit.
book-series = { $count ->
        [one] Book 1 lesson
       *[other] Book { $count } lessons
    }
done-series_booked = Weekly lessons are booked for { $name }: { $count }.
series-dates = Dates
series-none = This lesson was not booked weekly.
series-everyone = Everyone
series-nothing-left = No booking is left to cancel from this date on.
cancel-series = Cancel this and later
cancel-series-from = Cancels the bookings from { $when } on.
cancel-series-help = To start from another date, choose it in the list.
series-cancel-totals = { $count } to cancel, { $free } of them free.
done-series_cancelled = Bookings are cancelled for { $name }: { $count }.
