## The owner's day

classes = Classes
texts-stalled = Texts have been stuck since { $since } ({ $count } in all). We keep trying, and nobody loses a turn.
decisions-waiting = { $count ->
        [one] 1 decision is waiting
       *[other] { $count } decisions are waiting
    }
nobody-booked = Nobody has booked
see-tomorrow = See tomorrow
go-to-day = Go to day

## A class

seats-awaiting_approval = To approve
seats-offered = Offered
booking-closed = Booking closed
waitlist-closed = Waitlist closed
roster = Booked
roster-empty = Nobody has booked. You can find a member above and book for them.
first-visit = First visit
queue = Waitlist
queue-empty = Members can join the waitlist once the class is full.
joined-at = Joined { $when }
delivery-unsent = Text not sent yet; the time to answer starts when it is
delivery-sent = Until { $deadline }
delivery-unreachable = Texts do not arrive. Call by { $deadline }
past-offers = Earlier offers
add-class = Add a class
edit-class = Edit class
class-name = Class name
capacity-hint = From { $min } to { $max }
move-warning = A new time is texted to everyone booked or waiting, and they may cancel free until it.
conflict-clash = has another booking then
conflict-holiday = that day is a holiday
conflict-pass = the pass is not valid that day
save = Save
done-class_added = The class is on the timetable.

## Cancelling a class

cancel-class = Cancel this class
cancel-class-told = The { $booked } booked and the { $waiting } waiting are texted the reason.
cancel-class-restores = Every use is given back, late cancellations’ too, and those passes last until at least { $days } days after the class.
cancel-class-final = Choosing a reason cancels it at once. This cannot be undone.
cancelled-instructor = The instructor is unavailable
cancelled-few = Too few have booked
cancelled-facility = The studio is closed
done-class_cancelled = { $class } is cancelled, and everyone is being told.

## Closed dates

closures = Closed dates
closures-about = Cancels every lesson and booking on those dates.
closures-help = Uses are given back, and each member gets one text.
closure-affects = This cancels { $lessons } { $lessons ->
        [one] lesson
       *[other] lessons
    }, { $bookings } { $bookings ->
        [one] booking
       *[other] bookings
    } and { $waiters } { $waiters ->
        [one] waitlist place
       *[other] waitlist places
    }. It cannot be undone.
closure-reason-hint = It goes into the text.
close-dates = Close these dates
planned-closures = Already closed
reopen = Reopen
reopen-help = Reopening brings back the weekly classes that were empty. The others stay cancelled.
done-closed = Closed. Members are being texted.
done-dates_reopened = The dates closed for "{ $reason }" are open again.

## Resources

done-resource_renamed = Renamed to { $name }.
resources-help = A name that you give a class appears here. Changing it here changes past classes too.
