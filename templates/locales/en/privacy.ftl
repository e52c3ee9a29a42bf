## The privacy notice

privacy = Privacy notice
please-read-privacy = Please read the privacy notice.
have-read = I have read it
privacy-what = What is kept
privacy-what-text = { $studio } keeps your name, mobile number, passes, bookings, waits, attendance and rentals, a record of texts sent, your cancellation notes and the owner's memo.
privacy-why = Why
privacy-why-text = To sign you in, to manage your bookings and passes, and to text you about them. This service sends no advertising.
privacy-how-long = For how long
privacy-how-long-text = Until the studio erases you or leaves the service. Erasure removes your name, number and notes, and leaves your records without a name.
privacy-notes-kept = A cancellation note is erased after { $count } days.
privacy-who-else = Who else handles it
privacy-who-else-text = The operator of the binjari booking service, with its hosting and texting providers, on the studio's behalf. No other studio or member sees it.
privacy-cookies = Cookies
privacy-cookies-text = They are used only for signing in and for your language.
privacy-rights = Your rights
privacy-rights-text = You can download your data or ask to be erased under "My account". For a correction, or to stop its use, ask the contact below.
privacy-ask-owner = Ask the owner of { $studio }.

## Erasure

erase = Erase
erase-title = Erase { $name }
erase-help = The name, number, notes and texts are removed, and so is any uploaded roster file that holds them. Bookings and ledgers stay, without a name.
erase-live-passes = These passes are still valid. Nobody can use them after the erasure, so refund them first.
erase-uses-owed = { $count ->
    [one] 1 use is still owed.
   *[other] { $count } uses are still owed.
}
erase-open-decisions = Charge or waive first
erase-nothing-open = There is no valid pass and no owed use.
erase-confirm = Erase { $name } for good
erasure-requests = Requests for erasure
was-erased = This member was erased. The record can no longer be changed.
done-erased = The name and number are erased.
