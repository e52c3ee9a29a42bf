//! Requesting a rental, and extending one.

use super::{
    context::RentalContext,
    lapse::schedule_lapse,
    period::RentalPeriod,
    rules::{check_price, plan_extension},
    stock::reserve_stock,
    view::RentalView,
};
use crate::{
    kernel::{outbox, outbox::SendTiming},
    prelude::*,
};

#[derive(Clone, Debug, Deserialize, Object)]
pub struct NewRental {
    pub rental_type_id: RentalTypeId,
    pub from: NaiveDate,
    /// The return day, which is neither reserved nor charged. At most 366 days after `from`.
    pub to: NaiveDate,
    /// The total price that the caller was shown. If the current price differs, nothing is reserved.
    pub expect_price: Option<i64>,
}

#[derive(Clone, Debug, Deserialize, Object)]
pub struct Extension {
    /// The new return day.
    pub to: NaiveDate,
    /// The price of the added days that the caller was shown. If it differs, nothing changes.
    pub expected_added_price: Option<i64>,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct ExtendedRental {
    #[serde(flatten)]
    #[oai(flatten)]
    pub rental: RentalView,
    /// The price of the added days, in won.
    pub added_price: i64,
}

/// Reserves all days atomically. Payment is external, so a member's own request is pending until the owner confirms it.
pub async fn request_rental(tx: &mut StudioTx, principal: MemberScope, new_rental: &NewRental) -> Result<RentalView> {
    let dates = RentalPeriod::try_new(new_rental.from, new_rental.to)?;
    if dates.from < tx.today() {
        return Err(ValidationErrorKind::InThePast.at("from"));
    }
    let is_by_staff = principal.actor.can::<ManageRentals>();
    // A confirmed rental may be merged as a renewal, which needs the exclusive lock.
    let rental_type = if is_by_staff {
        lock::row(tx, rental_type::Entity, new_rental.rental_type_id).await?.into_inner()
    } else {
        lock::row_shared(tx, rental_type::Entity, new_rental.rental_type_id).await?
    };
    if rental_type.is_retired {
        return Err(Error::NotFound);
    }
    let id = RentalId::generate();
    let price = reserve_stock(tx, &rental_type, dates, id).await?;
    lock::active_member(tx, principal.member_id).await?;
    check_price(new_rental.expect_price, price)?;

    let audit = principal.actor.at(tx.now());
    let rental = rental::Model {
        studio_id: tx.studio_id(),
        id,
        type_id: rental_type.id,
        member_id: principal.member_id,
        status: if is_by_staff { RentalStatus::Confirmed } else { RentalStatus::Pending },
        starts_on: dates.from,
        returns_on: dates.to,
        reserved_until: dates.to,
        price,
        lapses_at: None,
        created_at: audit.at,
        ended_at: None,
        merged_into: None,
        refund_due: None,
        refunded: None,
    };
    let mut context = RentalContext { rental_type, rental: tx.insert(rental), audit };
    if is_by_staff {
        context.record_event(tx, Event::RentalConfirmed);
        context.notify_member(tx, TextKind::RentalConfirmed);
    } else {
        context.record_event(tx, Event::RentalRequested);
        schedule_lapse(tx, &mut context.rental, audit.at);
        for owner in tx.fetch_all(outbox::select_owners()).await? {
            outbox::enqueue_notice_sms(tx, TextKind::RentalRequested, owner.id, id, SendTiming::AfterNightPause);
        }
    }
    context.merge_into_view(tx).await
}

/// Like [`request_rental`], but confirmed immediately.
pub async fn rent_to_member(
    tx: &mut StudioTx,
    staff: Authorized<ManageRentals>,
    member_id: PersonId,
    new_rental: &NewRental,
) -> Result<RentalView> {
    request_rental(tx, staff.on_behalf_of(member_id), new_rental).await
}

/// Adds days at their current prices.
pub async fn extend_rental(
    tx: &mut StudioTx,
    caller: &Caller,
    id: RentalId,
    extension: &Extension,
) -> Result<ExtendedRental> {
    let mut context = RentalContext::lock_for_caller(tx, caller, id).await?;
    let added_days = plan_extension(&context.rental, extension.to, caller.can::<ManageRentals>(), tx.today())?;
    let added_price = reserve_stock(tx, &context.rental_type, added_days, id).await?;
    check_price(extension.expected_added_price, added_price)?;
    tx.update(&mut context.rental, |rental| {
        (rental.returns_on, rental.reserved_until) = (added_days.to, added_days.to);
        rental.price += added_price;
    });
    context.record_event(tx, Event::RentalExtended);
    Ok(ExtendedRental { rental: context.merge_into_view(tx).await?, added_price })
}
