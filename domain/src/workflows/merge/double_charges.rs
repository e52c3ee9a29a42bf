//! Ensures that a person is charged once per class, even if several of their records were booked into it.

use std::collections::HashSet;

use binjari_entity::booking::{Column, Entity, Model as Booking};

use super::{
    context::{CancellationCause, MergeContext},
    merged_records::load_merged_ids,
};
use crate::{
    booking::{BookingEnd, Reversal, reverse_charge_and_extend},
    identity::members::load_member,
    prelude::*,
};

/// Returns every charged booking of the two members and of the records merged into them, the kept record's first.
pub(super) async fn load_charged_bookings(
    tx: &mut StudioTx,
    kept_id: PersonId,
    duplicate_id: PersonId,
) -> Result<Vec<Booking>> {
    let mut bookings = Vec::new();
    for member_id in [kept_id, duplicate_id] {
        let mut record_ids = vec![load_member(tx, member_id).await?.id];
        record_ids.extend(load_merged_ids(tx, member_id).await?);
        let charged = Entity::find().filter(Column::Charge.ne(Charge::None)).order_by_asc(Column::Id);
        bookings.extend(tx.fetch_by_ids(charged, Column::MemberId, record_ids).await?);
    }
    Ok(bookings)
}

/// Returns `bookings` in order of start, without the one that stays in each class. In a tie, the first one stays.
pub(super) fn list_excess_charges(mut bookings: Vec<Booking>) -> Vec<Booking> {
    bookings.sort_by_key(|booking| (booking.starts_at, booking.lesson_id, rank_booking(booking)));
    let mut paid_lesson_ids = HashSet::new();
    bookings.retain(|booking| !paid_lesson_ids.insert(booking.lesson_id));
    bookings
}

/// Cancels `bookings` and returns their uses to the kept record.
pub(super) async fn cancel_excess_charges(
    tx: &mut StudioTx,
    context: &mut MergeContext,
    bookings: Vec<Booking>,
) -> Result<()> {
    let audit = context.audit;
    for booking in bookings {
        let mut booking = context.get_class(booking.lesson_id)?.lesson.cover(booking)?;
        let (member, mut passes) =
            (context.get_member(booking.member_id)?, context.load_passes(tx, booking.member_id).await?);
        reverse_charge_and_extend(tx, member, &mut passes, &mut booking, Reversal::new(LedgerKind::Merge), audit)
            .await?;
        if booking.ended_at.is_none() {
            let class = context.get_class(booking.lesson_id)?;
            class.end_booking(
                tx,
                &mut booking,
                BookingEnd { status: BookingStatus::Cancelled, event: Event::Cancelled, note: None },
                audit,
            );
        }
        tx.update(&mut booking, |booking| booking.status = BookingStatus::Cancelled);
        context.record_cancellation(booking.lesson_id, CancellationCause::ChargedTwice)?;
    }
    Ok(())
}

/// The lowest rank is kept. When one person is on a roster twice, the unused record is often marked as a no-show.
fn rank_booking(booking: &Booking) -> u8 {
    match (booking.status, booking.attendance) {
        (BookingStatus::Confirmed, Some(Attendance::Attended | Attendance::Late)) => 0,
        (BookingStatus::Confirmed, None | Some(Attendance::OnHold)) => 1,
        (BookingStatus::Confirmed, Some(Attendance::NoShow)) => 2,
        _ => 3,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_rows::{build_booking, build_lesson};

    #[test]
    fn attended_booking_stays_in_preference_to_unmarked_no_show_and_late_cancelled() {
        let lesson = build_lesson("2027-08-31 19:00");
        let [no_show, unmarked, attended] = [Some(Attendance::NoShow), None, Some(Attendance::Attended)]
            .map(|attendance| Booking { attendance, ..build_booking(&lesson) });
        let late_cancelled = Booking { status: BookingStatus::LateCancelled, ..build_booking(&lesson) };
        let bookings = vec![late_cancelled.clone(), no_show.clone(), unmarked.clone(), attended];
        assert_eq!(list_excess_charges(bookings), [unmarked, no_show, late_cancelled]);
    }

    #[test]
    fn first_booking_in_each_class_stays_in_a_tie() {
        let [lesson, simultaneous] = ["2027-08-31 19:00"; 2].map(build_lesson);
        let [first, other, second] = [&lesson, &simultaneous, &lesson].map(build_booking);
        assert_eq!(list_excess_charges(vec![first, other, second.clone()]), [second]);
    }
}
