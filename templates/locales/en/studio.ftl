## The menu

studio = More
weekly = Weekly template
weekly-about = Keeps your regular classes made ahead
days-off = Days off
days-off-about = Closures, public holidays and your own holidays
days-off-no-closures = No closure is planned.
holidays = Holidays
resources = Instructors and rooms
resources-about = The names that classes show
pass-types = Pass catalog
pass-types-about = Issue your usual passes in two taps
import = Import a roster
import-about = Members and passes from a spreadsheet
export = Export
export-about = Members, passes, bookings and the ledger
owners = Owners
settings = Rules
settings-about = Deadlines, approval and night hours

## Setup

done-rules_recommended = The recommended rules are in use.
setup = Set up
finish-setup = Finish setting up. No member is texted yet.
step-done = Done
setup-rules = Rules
setup-rules-help = Recommended: no texts from 22:00 to 07:00, ten minutes to undo a booking, and an accepted seat is approved by itself after ten.
use-recommended = Use these
choose-myself = Choose my own
setup-timetable = Timetable
setup-timetable-help = Enter each weekly class once, and it repeats by itself.
setup-roster = Roster
setup-roster-help = You can upload the spreadsheet that you have.
setup-trial = A trial text
setup-trial-help = One text to your own number, to see that it arrives.
send-trial = Text me
trial-on-its-way = It is on its way.
trial-failed = It did not arrive. The list of texts says why.
done-trial_sent = The trial text has been asked for.
setup-live = Go live
setup-live-help = From then on members are texted, and can sign in. What you tried before is not texted.
go-live = Go live
done-live = You are live. Now tell your members.

## The poster and the notice

poster = Link and QR code
poster-about = For the group chat, or to print
poster-text = Book classes, join waitlists and see what is left on your pass.
poster-sign-in = Sign in with the number that the studio has for you.
poster-help = Paste the address into KakaoTalk, or print this card from the browser's menu.
qr-code = QR code
notice = Notice
notice-about = Shown on the members' first page
field-notice = Notice
notice-hint = Empty it to take it down. Nobody is texted.
