## Passes and the ledger

pass-on_hold = On hold
pass-closed = Ended
ledger-hold = Hold
ledger-hold_end = Hold ended
ledger-extension = Extension
ledger-refund = Refund
ledger-merge = Records merged
ledger-make_up = Make-up use for a refunded pass
ledger-suspension = Given back: online booking was paused
ledger-bonus = Bonus uses
ledger-reversal = Change undone
ledger-terms_correction = Terms corrected
ledger-void = Voided
pass-voided = Voided
pass = Pass
unlimited = Unlimited
uses-left = { $count } left
uses-total = { $count } in all
valid-until = Until { $day }
pass-not_started = Not started
pass-used_up = Used up
pass-expired = Expired
ledger = Pass history
ledger-issue = Pass issued
ledger-booking = Booked
ledger-approval = Approved from the waitlist
ledger-free_cancellation = Cancelled free
ledger-rebooking = Given back on booking again
ledger-class_move = Given back when the class moved
actor-member = by the member
actor-owner = by the owner
actor-system = automatic
ledger-import = Opening balance, imported
ledger-class_cancellation = Given back: class cancelled
ledger-waiver = Waived
ledger-charge = Charged by the owner
ledger-correction = Corrected
undoes-deduction = It undoes this class’s deduction.
kind-any = Any
kind-group = Group
kind-private = Private
actor-operator = by the operator

## The member's passes

my-passes = Passes
passes-help = Open a pass to see every use that was taken or given back.

## Limits

field-per_day = Most a day (optional)
field-per_week = Most a week (optional)
limit-per_day = Up to { $count } a day
limit-per_week = Up to { $count } a week
breaks-daily_limit = Approving goes past the pass's daily limit.
breaks-weekly_limit = Approving goes past the pass's weekly limit.

## The catalog

done-pass_type_added = The pass is in the catalog.
no-pass-types = Add the passes that you usually sell below.
add-pass-type = Add to the catalog
retire-type = Stop selling
valid-for-days = Valid for (days)
days-valid = { $count } days
won = ₩{ $amount }
done-type_retired = “{ $item }” is off sale. Passes already issued stay as they are.

## Selling a pass

type-in-pass = Type one in
renew = Renew
renew-this = Renew { $pass }
renew-help = The same terms, from the day after this one ends. If it is used up or over, from today.
issue-first-pass = Issue a pass so that the member can book.
issue-pass = Issue a pass
pass-name = Pass name
pass-name-example = For example, Group 20
done-pass_issued = { $name }: { $pass } is issued.
done-pass_renewed = { $name }: { $pass } is renewed.
