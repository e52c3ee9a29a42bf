## Rentals

rentals = Rentals
my-rentals = My rentals
nothing-to-rent = Nothing can be rented at present.
won-a-day = ₩{ $sum } a day
rental-dates = { $from }, back on { $to }
rental-length = { $count ->
        [one] 1 day
       *[other] { $count } days
    }
rental-pending = Pending
rental-confirmed = Confirmed
rental-checked_in = Checked in
rental-checked_out = Returned
rental-cancelled = Cancelled
rental-lapsed = Lapsed
rental-overdue = Overdue
rental-lapses = It lapses unless it is confirmed by { $deadline }.
earlier-month = Earlier month
later-month = Later month
left-count = { $count } left
sold-out = None
pick-first-day = Tap the first day.
pick-return-day = Now tap the return day, which is not charged.
request-rental = Request it
request-rental-help = You pay at the studio, and the owner then confirms it.
extend-rental = Extend
new-return-day = New return day
rent-longer = Rent it for longer
cancel-rental = Cancel
cancel-rental-confirm = Yes, cancel it
done-rental_requested = You have requested it. We will text you when it is confirmed.
done-rental_extended = It is extended.
done-rental_cancelled = The rental is cancelled.

## The owner's side

rentals-overdue = Overdue
rentals-pending = To confirm
rentals-arriving = Arriving
rentals-due = Due back today
rentals-missed = Never came
rentals-out = Out
rentals-coming = Coming
do-confirmation = Paid: confirm
do-check-in = Check in
do-check-out = Check out
done-rental_confirmed = The rental is confirmed.
done-checked_in = Checked in.
done-checked_out = Checked out.
no-rentals = Nothing is rented. Open a type to rent it to a member.
add-first-rental-type = Add something that you rent by the day, such as a locker or a room.
rental-types = Rental types
add-rental-type = Add a type
change-rental-type = Change its name, usual stock and price
change-dates = Set stock or price for some dates
change-dates-help = What you leave empty stays. Rentals already made keep their price.
rental-example = e.g. Locker
stock-count = { $count } in stock
price-a-day = Won a day
rent-to-member = Find the member
rent-to = Rent it
field-stock = Stock
field-through = Last day
field-uses_rentals = Rent things by the day
field-rental_pending_hours = Hours to confirm a rental
export-rentals = Rentals
column-rental = Rental type
column-returns_on = Return day
column-rental_status = Rental status
column-rental_id = Rental id

## Refusals and history

failure-sold_out = None is left on one of those days.
failure-not_back_yet = All of them are still out. Check one out first.
failure-stock_below_reserved = Stock cannot go below what is already reserved.
failure-price_changed = The price has changed. Please check the new one.
failure-wrong_rental_state = That cannot be done to the rental as it now stands.
failure-outside_rental_dates = It can be checked in only on one of its days.
problem-not_later = This must be after the present return day.
event-rental_requested = Requested a rental
event-rental_confirmed = Rental confirmed
event-rental_extended = Rental extended
event-rental_cancelled = Rental cancelled
event-rental_lapsed = Rental request lapsed
event-checked_in = Rental checked in
event-checked_out = Rental returned
sent-rental_requested = Notice of a rental request
sent-rental_confirmed = Rental confirmation
sent-rental_ended = Rental cancellation
