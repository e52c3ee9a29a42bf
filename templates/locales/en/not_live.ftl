## Until a studio goes live, only its owners are texted. Meanwhile `KEY-not_live` is shown in place of `KEY`.

sign-in-help-not_live = This studio is still being set up, so only its owners are texted a code. Members can ask the studio for one.
code-help-not_live = This studio is still being set up, so a code is sent only if { $phone } is an owner’s number. Members can ask the studio for one.
reject-help-not_live = The seat goes to the next in line. No text is sent until you go live.
cancel-class-told-not_live = No text is sent until you go live, so tell the { $booked } booked and the { $waiting } waiting yourself.
done-class_cancelled-not_live = { $class } is cancelled. No text was sent, since the studio is not live yet.
closures-help-not_live = Uses are given back. No text is sent until you go live.
closure-reason-hint-not_live = Members see it beside their cancelled bookings.
done-closed-not_live = Closed. No text was sent, since the studio is not live yet.
move-warning-not_live = After a change of time, those booked may cancel free until it. No text is sent until you go live.
move-lesson-texted-not_live = No text is sent until you go live.
edit-cancelled-on-closed-not_live = The studio is closed on the new date, so this class is cancelled, and uses go back. No text is sent until you go live.
wait-terms-not_live = You would be number { $position }. Waiting costs nothing, and free seats are offered in order, on My bookings.
wait-promise-not_live = When it is your turn, the offer appears on My bookings.
done-joined-not_live = You are on the waitlist for { $class }. When it is your turn, the offer appears here.
held-help-not_live = The seat is held for you, and the decision will appear on My bookings. Until then you can withdraw free.
accept-for-me-on-not_live = It will be accepted for you, and then appears on My bookings.
done-rental_requested-not_live = You have requested { $item }. This page will show when it is confirmed.
change-cancels-not_live = { $count ->
        [one] This booking is
       *[other] These { $count } bookings are
    } cancelled free. No text is sent before the studio goes live, so tell the member yourself.
