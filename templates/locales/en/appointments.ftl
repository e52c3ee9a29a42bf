## Appointments

lessons = Private lessons
group-classes = Classes
private-lessons = Private
minutes = { $count } min
anyone = Anyone
anyone-free = Whoever is free
no-services-yet = No private lesson can be booked yet.
no-free-times = No time is free.
field-service_id = Lesson
field-service_ids = Lessons offered
field-resource_id = Instructor or room
field-guest_name = Walk-in's name
field-member_id = Member
field-other_time = Another time
field-pays_at_desk = Pays at the desk, without a pass
field-to = To
field-concurrent = At once
field-step_minutes = Starts every (min)
field-bands = Hours
other-time-hint = Used only when no listed time is chosen. Any multiple of 5 minutes, outside the hours too.
use-other-time = The time typed below
which-member = Which member?
guest = Walk-in
guest-hint = Only for somebody who is not a member. No pass is charged.
member-or-none = Name
find-times = Find
book-lesson = Book a lesson
move-lesson = Move the lesson
move-lesson-keeps-time = If you choose no time, the lesson keeps its time of day.
move-lesson-free = The member can cancel free until the new start.
move-lesson-texted = The member will be texted.
move-lesson-conflict = The member has another booking then, or no pass that is valid on that day.
lesson-outside-hours = This is outside the hours for this lesson.
lesson-in-the-past = This time has already passed.
lesson-notice = Booking closes { $count } min before the start.
lesson-horizon = Booking is open through { $day }.
done-lesson_booked = Your lesson is booked: { $name }.
done-desk_lesson_booked = The lesson is booked for { $name }.
done-lesson_moved = The lesson of { $name } is moved.
channel-online = Booked online
channel-desk = Booked at the desk
ruling-at_desk = Pays at the desk
find-other-times = Find free times

## Services and hours

lesson-setup = Services and hours
lesson-setup-about = Private lessons, and when each instructor gives them
set-up-lessons-first = First add a service, and give an instructor or a room some hours.
services = Services
service-example = e.g. Private lesson
add-service = Add a service
stop-offering = Stop offering it
offer-again = Offer it again
no-longer-offered = No longer offered: { $count }
retired-service = { $name } (stopped)
no-slots-no_hours = Members cannot book “{ $name }” yet: nobody's hours offer it. Open an instructor's or a room's hours and add it.
no-slots-bands_too_short = Members cannot book “{ $name }”: it is longer than each stretch of hours that offers it.
add-to-every-band = Offer “{ $name }” in all these hours
done-service_added = “{ $name }” is added.
done-service_saved = “{ $name }” is saved.
done-service_retired = “{ $name }” is no longer offered.
done-hours_saved = The hours of { $name } are saved.
lesson-rules = Booking rules
lesson-no-notice = Members can book until the start.
lesson-no-horizon = Members can book any distance ahead.
lesson-horizon-days = Members can book up to { $count } { $count ->
        [one] day
       *[other] days
    } ahead.
lesson-texts-on = You are texted when a member books or cancels.
lesson-texts-off = You are not texted when a member books or cancels.
hours = Hours
add-resource = Add an instructor or room
every-week = Every week
one-week = One week only
custom-week = Custom
follows-template = As every week
follow-template = Go back to the usual hours
hours-help = Tap a day to add or copy hours, and a bar to change it.
holiday-hours-help = On a holiday, only the last row holds.
add-band = Add hours
edit-band = Change these hours
step-placeholder = Its length
copy-day-onto = Copy { $day } onto
copy-day = Copy
clear-day = Clear this day
versions-differ = The two differ on { $days }.
their-version = As it is saved now
your-version = As you had it
keep-theirs = Keep what is saved
keep-mine = Replace it with mine
lessons-outside = { $count ->
        [one] 1 lesson no longer fits. It stays booked; move it if you wish.
       *[other] { $count } lessons no longer fit. They stay booked; move them if you wish.
    }
misfit-outside_hours = Outside hours
misfit-over_limit = Over the limit
misfit-other_length = Old length
weekday-holiday = Holidays
short-mon = Mon
short-tue = Tue
short-wed = Wed
short-thu = Thu
short-fri = Fri
short-sat = Sat
short-sun = Sun
short-holiday = Hol.

## Public holidays

public-holidays-end = Public holidays are entered only through { $year }.
public-holidays-end-owner = Add the later ones yourself, or classes and lessons will be open on them.
public-holidays-end-operator = Upgrade binjari, or add the next year's.
