## Holds, extensions and refunds

hold-pass = Hold
hold-help = The last day moves by the days held.
end-hold = End now
first-day = First day
last-day = Last day
required-reason = Reason (required)
hint-reason-visible = The member can read it. Leave out medical details.
extend-pass = Extend
extend-by = Days to add
extend-all = Extend every pass
extend-all-help = Every pass that has started and not ended is extended.
refund = Refund
refund-help = Worked out by Korea's consumer dispute standard. This only records it: pay the money back yourself.
refund-used = Used ({ $used } of { $of })
refund-days = Used ({ $used } of { $of } days)
refund-penalty = Penalty (10%)
refund-cancels = { $count ->
        [one] 1 coming booking is cancelled free, and does not count as used.
       *[other] { $count } coming bookings are cancelled free, and do not count as used.
    }
record-refund = Record it and end the pass
field-paid = Paid
field-amount = Sum to refund (won)
field-cancel_bookings = Cancel bookings
refund-needs-terms = Some terms of this purchase were not recorded. Fill them in to work out the refund.
refund-needs-sum = Its first day is not known, so type in the sum yourself.
refund-cancels-any = Any coming bookings on this pass are cancelled free.

## Terms and adjustments

adjustments = Changes to this pass
export-adjustments = Changes to passes
column-adjustment_kind = Change
column-adjustment_days = Days
column-adjustment_uses = Uses
column-adjustment_from = From
column-adjustment_through = Through
column-adjustment_id = Change ID
column-adjustment_target_id = Applies to change ID
adjustment-hold = Hold
adjustment-hold_end = Hold ended
adjustment-extension = Extension
adjustment-bonus = Bonus uses
adjustment-count_correction = Count corrected
adjustment-returned_use = Time to spend a returned use
adjustment-renewal_move = First day moved with the previous pass
adjustment-terms_correction = Terms corrected
adjustment-reversal = Change undone
adjustment-days = { $sign }{ $count } { $count ->
        [one] day
       *[other] days
    }
adjustment-uses = +{ $count } { $count ->
        [one] use
       *[other] uses
    }
adjustment-previous-terms = Before:
terms-days = { $count } { $count ->
        [one] day
       *[other] days
    }
give-bonus = Give bonus uses
give-bonus-help = Bonus uses do not raise a refund, and a renewal does not repeat them.
undo-adjustment = Undo
undo-adjustment-title = Undo a change
end-hold-help = The pass is good from today, and the days no longer held come off its end.
correct-terms = Correct the terms
correct-terms-help = For a price, a number of uses or a period that was entered wrongly. Refunds and renewals follow these terms.
terms-period = Days bought, without holds and extensions
void-pass = Void
void-pass-help = For a pass that was issued by mistake and never used. It counts as neither a sale nor a refund. This is final.
field-uses = Uses to add
undo-hold-help = Bookings that the hold cancelled stay cancelled.
field-cause = Who ends it
field-expected_amount = Expected refund
change-starts_on = First day
change-ends_on = Last day
change-total = Uses bought
change-remaining = Uses left
change-voids = { $pass } ends, and is taken out of sales.
change-moves-renewal = The next pass, { $pass }, moves to { $from } – { $through }.
change-cancels = { $count ->
        [one] This booking is
       *[other] These { $count } bookings are
    } cancelled free, and the member is texted.
refund-cause-member = The member ends it
refund-cause-studio = The studio is the cause
refund-compensation = Compensation (10%)
refund-calculated = Calculated refund
refund-other-amount = Another agreed sum (won, optional)
refund-other-amount-hint = Leave it empty to record the calculated refund.
refund-open-charges = Late cancellations or owed uses to decide before a refund: { $count }
refund-decide-charges = Decide them
done-pass_held = { $name }: { $pass } is on hold.
done-pass_hold_ended = { $name }: the hold on { $pass } has ended.
done-pass_extended = { $name }: { $pass } is extended.
done-passes_extended = Passes extended: { $count }
done-pass_bonus_given = { $name }: bonus uses were added to { $pass }.
done-pass_adjustment_undone = { $name }: the change to { $pass } is undone.
done-pass_terms_corrected = { $name }: the terms of { $pass } are corrected.
done-pass_voided = { $name }: { $pass } is voided.
done-pass_refunded = { $name }: the refund of { $pass } is recorded.
