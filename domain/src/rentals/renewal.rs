//! A confirmed rental that starts on the return day of the same member's rental continues that rental.

use std::borrow::Borrow;

use rental::{Column, Entity};

use crate::prelude::*;

/// Merges the renewals among the rentals that share `rental`'s member and type. Returns the rental that now holds
/// `rental`'s days. The caller holds the type's lock exclusively, so no rental can become adjacent meanwhile.
pub(super) async fn merge_renewals(
    tx: &mut StudioTx,
    mut rental: Locked<rental::Model>,
    audit: AuditContext,
) -> Result<Locked<rental::Model>> {
    let paid_rentals = Entity::find()
        .filter(Column::MemberId.eq(rental.member_id))
        .filter(Column::TypeId.eq(rental.type_id))
        .filter(Column::EndedAt.is_null())
        .filter(Column::Status.ne(RentalStatus::Pending));
    let mut rentals = lock::rows(tx, paid_rentals.order_by_asc(Column::StartsOn).order_by_asc(Column::Id)).await?;

    while let Some((continued_index, renewal_index)) = find_renewal(&rentals) {
        // The continued rental starts earlier, so the removal does not shift its index.
        let mut renewal = rentals.remove(renewal_index);
        let continued = &mut rentals[continued_index];
        // The renewal's days transfer to the continued rental, so no date's `reserved` count changes.
        tx.update(continued, |continued| {
            (continued.returns_on, continued.reserved_until) = (renewal.returns_on, renewal.returns_on);
            continued.price += renewal.price;
        });
        tx.update(&mut renewal, |renewal| {
            (renewal.status, renewal.merged_into) = (RentalStatus::Merged, Some(continued.id));
            (renewal.reserved_until, renewal.ended_at) = (renewal.starts_on, Some(audit.at));
        });
        audit_log::record_event(tx, Event::RentalRenewed, &**continued, audit);
        if [continued.id, renewal.id].contains(&rental.id) {
            rental = continued.clone();
        }
    }
    Ok(rental)
}

/// Returns the index of the rental that the first renewal in `rentals` continues, and the index of that renewal.
fn find_renewal(rentals: &[impl Borrow<rental::Model>]) -> Option<(usize, usize)> {
    let indexed_rentals = rentals.iter().map(Borrow::<rental::Model>::borrow).enumerate();
    let mut confirmed = indexed_rentals.clone().filter(|(_, rental)| rental.status == RentalStatus::Confirmed);
    confirmed.find_map(|(renewal_index, renewal)| {
        let adjacent = indexed_rentals.clone().filter(|(_, rental)| rental.returns_on == renewal.starts_on);
        let (continued_index, _) =
            adjacent.min_by_key(|(_, rental)| (rental.status != RentalStatus::CheckedIn, rental.id.0))?;
        Some((continued_index, renewal_index))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rentals::test_rows::build_rental;

    #[test]
    fn renewal_is_confirmed_and_starts_on_return_day() {
        for (status, starts_on, expected) in [
            (RentalStatus::Confirmed, "2027-09-03", Some((0, 1))),
            (RentalStatus::Confirmed, "2027-09-02", None),
            (RentalStatus::Confirmed, "2027-09-04", None),
            (RentalStatus::CheckedIn, "2027-09-03", None),
        ] {
            let first = build_rental(RentalStatus::Confirmed, "2027-09-01", "2027-09-03");
            let second = build_rental(status, starts_on, "2027-09-10");
            assert_eq!(find_renewal(&[first, second]), expected, "{status:?} from {starts_on}");
        }
    }

    #[test]
    fn renewal_prefers_checked_in_rental() {
        let rentals = [
            build_rental(RentalStatus::Confirmed, "2027-09-01", "2027-09-03"),
            build_rental(RentalStatus::CheckedIn, "2027-09-02", "2027-09-03"),
            build_rental(RentalStatus::Confirmed, "2027-09-03", "2027-09-10"),
        ];
        assert_eq!(find_renewal(&rentals), Some((1, 2)));
    }
}
