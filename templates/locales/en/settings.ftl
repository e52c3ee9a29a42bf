## Page sections

settings-section = { $section ->
   *[booking] Booking
    [waitlist] Waitlist
    [classes] Classes
    [lessons] Private lessons
    [rentals] Rentals
    [texts] Texts
    [general] General
}
settings-help = Deadlines that members have already been given do not move.
settings-off = Off
done-settings_saved = Saved the settings under “{ settings-section }”.

## Labels

field-text_resends = Resends of a text
hint-text_resends = How often a text is sent again if the phone was off.
field-uses_appointments = Take private lessons
field-lesson_notice_minutes = Notice to book (min)
hint-lesson_notice_minutes = Members cannot book this close to the start. Leave it empty for no limit.
field-lesson_horizon_days = Days ahead
hint-lesson_horizon_days = Members can book up to this many days after today. Leave it empty for no limit.
field-sends_lesson_texts = Text me when a member books or cancels a lesson
hint-opens_days_ahead = Choose this or the weekday below. With neither, a class opens when it is made.
hint-opens_weekly_on = All of next week's classes open together on this day.
hint-opens_at = The time of day at which booking opens.
hint-closes_minutes = If empty, members can book until the class starts.
hint-rental_pending_hours = A request that is not confirmed by then lapses.
field-opens_days_ahead = Opens this many days ahead
field-opens_weekly_on = Next week opens each
field-opens_at = Opens at
field-closes_minutes = Closes (minutes before)
field-max_waits = Waitlists a member may be on
hint-max_waits = Empty for no limit.
field-max_queue = Length of a waitlist
hint-max_queue = Empty for no limit.
field-standing_percent = Share for standing bookings (%)
hint-standing_percent = How much of a class they may take. 50 by default.
field-sends_reminders = Text a reminder before the free deadline (18:00, one a day)
field-offers_accept_for_me = Let waiters choose "accept for me"
field-privacy_contact = Privacy contact
hint-privacy_contact = It is shown in the privacy notice: a name, and a number or an address.
field-keep_notes_days = Keep cancellation notes (days)
hint-keep_notes_days = 365 by default. Empty keeps them.
field-uses_rentals = Rent things by the day
field-rental_pending_hours = Hours to confirm a rental
field-free_cancel_hours = Free to cancel until (hours before)
hint-free_cancel_hours = After this you charge or waive each cancellation. Usually 12.
field-cancel_grace_minutes = Also free just after booking (minutes)
hint-cancel_grace_minutes = Time to undo a slip. We suggest 10. Empty is off.
field-cancelled_class_days = A returned use lasts at least (open days)
hint-cancelled_class_days = After a cancelled class or a waiver. Closed dates and holds are not counted.
field-offer_minutes = Time to answer (minutes)
hint-offer_minutes = Then the seat goes to the next in line. Usually 60.
field-short_notice_minutes = Short notice starts (minutes before)
hint-short_notice_minutes = From here the shorter time below applies. Usually 120.
field-short_offer_minutes = Time to answer at short notice (minutes)
hint-short_offer_minutes = Usually 10.
field-offer_cutoff_minutes = Stop offering (minutes before)
hint-offer_cutoff_minutes = From here a free seat is anyone’s.
field-auto_approve_minutes = Approve by itself after (minutes)
hint-auto_approve_minutes = Only with a usable pass. We suggest 10, for while you teach. 0 is at once; empty is off.
field-release_hold_minutes = Release an undecided seat after (minutes)
hint-release_hold_minutes = It then goes to the next in line. Empty holds it until the class starts.
field-min_capacity = Smallest class
hint-min_capacity = It catches a slip when you add a class.
field-max_capacity = Largest class
hint-max_capacity = Classes that exist keep their size.
field-weeks_ahead = Make weekly classes ahead (weeks)
hint-weeks_ahead = Members can book as far as classes are made.
field-pauses_at_night = Send no texts at night
hint-night_pause = Time to answer stands still too. Sign-in codes, and seats in an early class, go at once.
night-from = From
night-to = Until
field-timezone = Time zone
hint-timezone = Coming lessons keep their times of day if you change it. You see them first.

## Changing the time zone

timezone-change = Time zone: { $before } → { $after }
timezone-keeps-times = { $lessons } coming lessons, with { $bookings } bookings, keep the times shown below, now in { $after }. Nobody is texted.
timezone-more-lessons = And { $count } more.
