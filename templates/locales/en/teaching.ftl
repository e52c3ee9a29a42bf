## An instructor's lessons

lessons-done = Finished lessons: { $count }
no-lessons-that-day = You have no lesson on this day
no-lessons-that-week = You have no lesson in this week
see-next-day = See the next day
see-rosters = Rosters
teaching-week-of = Week of { $day }
not-teaching = This account teaches no lessons
not-teaching-help = An owner can link it to an instructor on the staff page.
cancel-lesson-of = Cancel for { $name }
late-cancellation-goes-to-owner = The owner decides whether the use is returned. If the cause is on your side, say so in the note, or move the lesson instead.
book-lesson-again = Book again
attendance-unmarked = Unmarked
paid-no-uses-left = Paid · 0 left
clear-mark = Clear the mark
done-mark_cleared = The attendance mark is cleared.
event-attendance_cleared = Attendance mark cleared

## An instructor's members

teaching-members-help = Assigned to you, or booked in your lessons since 90 days ago.
no-teaching-members = Members appear here once they book your lessons
assigned-to-me = Assigned

## An instructor's calendar feed

teaching-feed = In your calendar app
teaching-feed-help = Subscribe to see your lessons in your phone’s calendar. Anyone with the address sees them, with the names in private lessons, so keep it to yourself.
create-teaching-feed = Create an address
done-teaching_feed_reset = A new address is ready. No earlier one works.
event-teaching_feed_reset = Calendar address created
