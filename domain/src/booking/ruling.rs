//! The owner's ruling on a charge: after a late cancellation or a no-show, or for an owed use.

use binjari_entity::booking::Model as Booking;
use poem_openapi::Enum;

use super::{
    charge::{Deduction, Reversal, charge_booking, reverse_charge_and_extend},
    context::BookingContext,
    outcome::{SeatRequest, calculate_booking},
    view::BookingView,
    violations::{CLASS_CANCELLED, NO_USABLE_PASS, NOTHING_TO_DECIDE, SEAT_ALREADY_CHARGED},
};
use crate::{kernel::violations::ALREADY_DECIDED, prelude::*};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Enum)]
#[serde(rename_all = "snake_case")]
#[oai(rename_all = "snake_case")]
pub enum ChargeVerdict {
    Charge,
    Waive,
}

#[derive(Clone, Debug, Deserialize, Object)]
pub struct ChargeDecision {
    pub decision: ChargeVerdict,
    /// Visible to the member.
    pub reason: String,
    /// The pass to deduct from, if a deduction is needed. Defaults to the usable pass that expires first.
    pub pass_id: Option<PassId>,
}

/// `Waive` posts a reversal that references the deduction. `Charge` keeps an existing deduction, or creates one.
pub async fn decide_charge(
    tx: &mut StudioTx,
    staff: Authorized<DecideCharges>,
    id: BookingId,
    request: &ChargeDecision,
) -> Result<BookingView> {
    let reason = validation::parse_reason(&request.reason)?;
    let mut context = BookingContext::lock_and_load(tx, id, None).await?;
    let BookingContext { class, member, booking, member_context } = &mut context;
    let audit = staff.actor().at(class.now);

    let ruling = decide_ruling(request.decision, booking, &class.lesson)?;
    let event = if ruling == Ruling::Waived { Event::Waived } else { Event::Charged };
    let note_id = audit_log::record_event_with_note(tx, event, &*booking, Some(reason), audit);
    if ruling == Ruling::Waived {
        let reversal = Reversal { kind: LedgerKind::Waiver, note_id };
        reverse_charge_and_extend(tx, member, &mut member_context.passes, booking, reversal, audit).await?;
    } else if booking.charge != Charge::Deducted {
        if member_context.list_seat_charges(&class.lesson).any(|other| other.id != id) {
            return Err(SEAT_ALREADY_CHARGED.into());
        }
        let seat_request = SeatRequest { payer: request.pass_id.into(), ..SeatRequest::default() };
        let pass_id = calculate_booking(tx.settings(), class, member_context, seat_request)?.pass_id;
        if pass_id.is_none() && booking.charge == Charge::Owed && booking.ruling != Some(Ruling::Pending) {
            return Err(NO_USABLE_PASS.into());
        }
        charge_booking(
            tx,
            &mut member_context.passes,
            booking,
            Deduction { pass_id, kind: LedgerKind::Charge, note_id },
            audit,
        );
    }
    tx.update(booking, |booking| (booking.ruling, booking.ruling_note_id) = (Some(ruling), note_id));
    context.reconcile_into_view(tx).await
}

fn decide_ruling(verdict: ChargeVerdict, booking: &Booking, lesson: &lesson::Model) -> Result<Ruling, RuleViolation> {
    let was_absent = matches!(booking.attendance, Some(Attendance::NoShow | Attendance::OnHold));
    let is_decidable = booking.ruling.is_some() || was_absent || booking.charge == Charge::Owed;
    match (verdict, booking.ruling, booking.charge) {
        _ if lesson.cancelled_at.is_some() => Err(CLASS_CANCELLED),
        _ if !is_decidable => Err(NOTHING_TO_DECIDE),
        (ChargeVerdict::Waive, Some(Ruling::Waived), _)
        | (ChargeVerdict::Charge, Some(Ruling::Charged), Charge::Deducted) => Err(ALREADY_DECIDED),
        (ChargeVerdict::Waive, ..) => Ok(Ruling::Waived),
        (ChargeVerdict::Charge, ..) => Ok(Ruling::Charged),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_rows::{build_booking, build_lesson};

    /// Returns the results of `Charge` and of `Waive` for a deducted booking after `edit`.
    fn decide_both(edit: fn(&mut Booking)) -> [Result<Ruling, RuleViolation>; 2] {
        let lesson = build_lesson("2027-09-15 19:00");
        let mut booking = Booking { charge: Charge::Deducted, ..build_booking(&lesson) };
        edit(&mut booking);
        [ChargeVerdict::Charge, ChargeVerdict::Waive].map(|verdict| decide_ruling(verdict, &booking, &lesson))
    }

    #[test]
    fn ruling_requires_absence_late_cancellation_or_owed_use() {
        let expected = [Ok(Ruling::Charged), Ok(Ruling::Waived)];
        assert_eq!(decide_both(|booking| booking.attendance = Some(Attendance::NoShow)), expected);
        assert_eq!(decide_both(|booking| booking.ruling = Some(Ruling::Pending)), expected);
        assert_eq!(decide_both(|booking| booking.charge = Charge::Owed), expected);
        assert_eq!(decide_both(|booking| booking.attendance = Some(Attendance::Late)), [Err(NOTHING_TO_DECIDE); 2]);
    }

    #[test]
    fn ruling_can_be_changed_but_not_repeated() {
        assert_eq!(
            decide_both(|booking| booking.ruling = Some(Ruling::Charged)),
            [Err(ALREADY_DECIDED), Ok(Ruling::Waived)]
        );
        assert_eq!(
            decide_both(|booking| booking.ruling = Some(Ruling::Waived)),
            [Ok(Ruling::Charged), Err(ALREADY_DECIDED)]
        );
    }
}
