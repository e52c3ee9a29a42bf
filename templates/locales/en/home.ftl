## The staff's home page

home-current = Now
home-ended = Ended
home-next = Next
home-lessons = Today's lessons
home-no-lessons = No lessons on this day.
home-marked = Attendance taken
home-has-caution = Has a caution:
home-bookings = Booked today
home-people = { $count ->
    [one] 1 person
   *[other] { $count } people
}
home-lesson-count = { $count ->
    [one] 1 lesson
   *[other] { $count } lessons
}
home-lesson-total = { $count }
home-use-total = { $count }
home-owing-members = { $count ->
    [one] 1 member
   *[other] { $count } members
}
home-takings = Today's takings
home-takings-counts = { $sales } sold · { $refunds } refunded
home-no-takings = Today's passes and rentals will be listed here.
home-unpriced = No price
home-unmarked = Unmarked lessons
home-unmarked-hint = In the last 7 days
home-ending = Passes ending
home-ending-hint = 14 days or 2 uses left
home-other-decisions = Choose “See all” to decide them.
home-more-rows = { $count } more
