## Plans and statements

billing = Plan and statements
billing-about = Your plan, what you use and what you owe
won-a-month = ₩{ $sum } a month
plan-texts = { $included } texts included, then ₩{ $price } each
plan-caps = Caps: { $day } a day, { $month } a month, { $codes } codes a day
statements = Statements
no-statements = The first statement comes on the 1st of next month.
paid = Paid
unpaid = Unpaid
extra-texts = { $count } extra texts
usage = Usage
usage-line = Members { $members } · Bookings { $bookings } · Texts { $texts }
usage-members = Members
usage-bookings = Bookings this month
usage-texts = Texts this month
chart-members = Members by day
chart-bookings = Bookings by day of class
chart-texts = Texts by day
chart-top = Highest { $count }
