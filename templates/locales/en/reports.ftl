## The monthly report

report = Monthly report
report-about = How full, waitlists, instructors and sales
rows-lessons = Lessons
rows-lessons-full = Seats booked
rows-refills = Refilled from waitlists
rows-sales = Passes sold
rows-refunds = Refunds
rows-unused = Value of unused lessons
classes-held = { $booked } of { $seats } seats in { $count } { $count ->
        [one] class
       *[other] classes
    }
refilled-in = Confirmed in a median of { $count } min
passes-and-uses = Passes: { $passes } · uses: { $uses }
unpriced = { $count } of unknown price
no-lessons-that-month = No lessons were held in this month.
how-full = How full, by weekday and hour (%)
wants-another-class = Where another class could fill
queue-at = { $day } at { $hour }:00: { $count } left waiting in { $lessons } { $lessons ->
        [one] class
       *[other] classes
    }.
no-long-queues = No time had a waitlist as long as half its class.
per-instructor = Lessons and attendance by instructor
instructor-line = Lessons { $lessons } · booked { $booked } · attended { $attended } · no-shows { $no_shows }
export-has-all = These are the first { $count } rows. The file has all of them.
no-rows = There are no rows.
column-capacity = Seats
column-booked = Booked
column-attended = Attended
column-no_shows = No-shows
column-left_waiting = Left waiting
column-minutes_to_refill = Minutes to refill
column-day = Day
column-refund = Refund
column-value = Value (won)

## Follow-up lists

lists = Members to contact
lists-about = Passes ending, absences, no-shows and uses owed
list-ending = Ending
list-absent = Absent
list-unreliable = No-shows
list-owing = Owing
list-ending-help = Members whose passes end within 14 days, or have 2 uses or fewer left.
list-absent-help = Members with a usable pass who have not come for 30 days, and have nothing booked.
list-unreliable-help = Members with two or more no-shows and late cancellations in 90 days.
list-owing-help = Members who have had lessons that no pass has paid for.
listed-ending = Until { $day }
listed-absent = Last came on { $day }
listed-unreliable = The last on { $day }
listed-owing = Since { $day }
never-came = Has not come yet
times-count = { $count }×
nobody-listed = Nobody is on this list.
