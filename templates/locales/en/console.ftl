## The console

console = binjari console
console-studios = Studios
console-billing = Billing
console-health = Health
console-holidays = Holidays
console-log = Log
console-sign-in-help = This is for the service's operators.
field-password = Password
authenticator-code = Code from your authenticator

## Studios

search-studios = Find by name or address
no-studios = There is no studio yet. Create the first one.
no-such-studio = No studio matches. Try a part of its name or address.
new-studio = New studio
create-studio = Create the studio
field-slug = Address
field-owner_name = Owner's name
field-owner_phone = Owner's mobile number
field-plan_id = Plan
slug-hint = “moon” gives { $example }. It cannot be changed later.
done-studio_created = The studio is open. Send its owner the address below.
studio-is-suspended = Suspended
studio-is-closing = To be deleted
will-be-deleted = It will be deleted on { $deadline }. Until then its owner can export it, and resuming calls this off.
manage-studio = Manage
keep-plan = Keep the present plan
issue-owner-code = Issue a code
owner-code-help = It works once, within 5 minutes. Make sure who is asking, and have them choose “I already have a code” to sign in.
suspend-studio = Suspend
suspend-help = Booking and texts stop. Nothing is lost and waitlists keep their order. The owner can only export and see statements.
resume-studio = Resume
delete-studio = Delete
delete-help = It is suspended now. In 30 days everything but its statements is deleted.
type-slug = Type { $slug } to confirm
delete-in-30-days = Delete in 30 days
done-studio_suspended = The studio is suspended.
done-studio_resumed = The studio is open again.
done-deletion_ordered = Its deletion is scheduled.

## Billing

unpaid-statements = Unpaid statements
all-paid = No statement is unpaid.
mark-paid = Mark paid
mark-unpaid = Mark unpaid again
plans = Plans
add-plan = Add a plan
retire-plan = Stop selling it
retire-plan-help = Studios that are on it keep its terms.
field-monthly_fee = Won a month
field-included_texts = Texts included
field-text_price = Won per extra text
field-texts_a_day = Texts a day
field-texts_a_month = Texts a month
field-codes_a_day = Codes a day
done-plan_added = The plan is on sale.
done-plan_retired = The plan is off sale. Its studios keep it.

## Health

no-worker = No worker is alive, so no text goes out. Start binjari-worker.
studio-stalled = { $slug }: texts have been held up since { $since }, { $count } in all.
lane = Lane
lane-depth = Due
lane-lag = Lag
lane-deadlines = Deadlines
lane-codes = Sign-in codes
lane-offers = Offers
lane-notices = Other texts
lane-chores = Chores
seconds = { $count } s
failing-jobs = Failing jobs
no-failing-jobs = No job is failing.
job-set-aside = Set aside
job-tries = Failures: { $count }
retry-job = Retry
done-job_retried = It will run again now.
workers = Workers
worker-seen = Last heard { $when }
worker-alive = Alive
worker-silent = Silent
providers = Text providers
provider-answers = Answering
provider-balance = ₩{ $sum } left
deliveries = Delivery of texts
deliveries-sent = Sent
deliveries-failed = Failed
delivery-rate = Delivered
job-queue = Job queue

## Holidays and the audit log

public-holidays-help = They apply to every studio. Weekly classes that skip holidays leave the timetable, unless somebody has booked them.
field-english_name = English name (optional)
remove-public-holiday = Remove for every studio
console-log-help = Everything that admins have done. It cannot be changed or deleted.
by-command = By a command on the server
action-admin_added = Admin added
action-admin_reset = Admin's credentials reset
action-admin_removed = Admin removed
action-signed_in = Signed in
action-studio_created = Studio created
action-studio_renamed = Studio renamed
action-studio_suspended = Studio suspended
action-studio_resumed = Studio resumed
action-deletion_ordered = Deletion scheduled
action-plan_added = Plan added
action-plan_retired = Plan retired
action-plan_changed = Plan changed
action-marked_paid = Marked paid
action-marked_unpaid = Marked unpaid
action-code_issued = Code issued to an owner
action-holiday_added = Holiday added
action-holiday_removed = Holiday removed
action-job_retried = Job retried
done-public_holiday_added = The holiday is added for every studio.
done-public_holiday_removed = The holiday is removed for every studio.
