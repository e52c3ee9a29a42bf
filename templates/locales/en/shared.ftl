## Dates, as strftime patterns

format-time = %H:%M
format-weekday = %a
format-day_number = %-d
format-day = %a %-d %b
format-date = %-d %b %Y
format-moment = %a %-d %b, %H:%M
format-deadline = %-d %b %Y, %H:%M
format-iso_day = %F
format-month = %B %Y

## Every page

product = binjari
tagline = A free seat goes to whoever is next
front-help = Each studio has its own address. Open the one that your studio gave you ({ $example }).
to-start = Back to the start
as-member = Member’s view
as-staff = Staff view
as-owner = Owner’s view
more = Show more
see-all = See all
today = Today
previous-week = Earlier week
next-week = Next week
reason-given = Reason: { $reason }

## A suspended studio

suspended-title = This studio is paused
suspended-for-owner = The service is suspended. Your members, bookings and waitlists are all kept. To reopen, contact the operator.
closing-for-owner = Everything in this studio will be deleted on { $deadline }. Please export it before then.
closing-for-member = This studio no longer takes bookings here. Please ask it about any pass that you hold.
owner-sign-in = Sign in as the owner
