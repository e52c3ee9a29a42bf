## The calendar

calendar-today = Today
calendar-go = Go
previous-day = Previous day
next-day = Next day
calendar-view = View
calendar-view-day = Day
calendar-view-week = Week
calendar-view-list = List
calendar-grouping = Colours and columns
calendar-by-instructor = By instructor
calendar-by-room = By room
calendar-filter = Filter by instructor or room
calendar-all = All
calendar-without-instructor = No instructor
calendar-without-room = No room
calendar-away = Away
calendar-away-names = Away: { $names }
calendar-closed = Closed: { $reason }
calendar-overflow = +{ $count } more
calendar-no-lessons = No lessons.
calendar-to-roster = Skip to the roster
calendar-close = Close
calendar-open-lesson = Full page
calendar-new-lesson = New lesson

## The flags on a lesson

flag-cancelled = Cancelled
flag-needs_substitute = Needs a substitute
flag-decisions = { $count } to decide
flag-unmarked = { $count } unmarked
flag-at_risk = Too few
flag-outside_hours = Outside hours
flag-substitute = Substitute
flag-duet = { $count ->
        [2] Duet
       *[other] Trio
    }
flag-waiting = { $count } waiting
flag-online = Online
