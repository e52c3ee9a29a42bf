//! The money recorded today. Passes are selected by the monthly report's queries, so the two always agree.

use std::ops::Add;

use crate::prelude::*;

/// Today's sales and refunds, in won.
#[derive(Clone, Debug, Serialize, Object)]
pub struct Takings {
    pub received: Money,
    pub refunded: Money,
    /// `received` minus `refunded`. It can be negative.
    pub net: Money,
    /// The newest first.
    pub items: Vec<Taking>,
}

/// A pass that was sold or refunded, or a rental that was confirmed or refunded.
#[derive(Clone, Debug, Serialize, Object, FromRow)]
pub struct Taking {
    pub at: Instant,
    pub member_id: PersonId,
    pub member_name: String,
    /// The name of the pass or of the rental type.
    pub item: String,
    /// Exactly one of `pass_id` and `rental_id` is set.
    pub pass_id: Option<PassId>,
    pub rental_id: Option<RentalId>,
    pub is_refund: bool,
    /// Null for a pass without a price, which adds nothing to the totals.
    pub amount: Option<Money>,
}

impl Takings {
    fn from_items(items: Vec<Taking>) -> Self {
        let [received, refunded] = [false, true].map(|is_refund| {
            let amounts = items.iter().filter(|item| item.is_refund == is_refund).filter_map(|item| item.amount);
            amounts.fold(Money::ZERO, Add::add)
        });
        Self { received, refunded, net: received - refunded, items }
    }
}

/// It takes no date, because [`ViewTakings`] does not extend to other days.
pub(crate) async fn get_takings(tx: &mut StudioTx, _: Authorized<ViewTakings>) -> Result<Takings> {
    let (today, calendar) = (tx.today(), tx.calendar());
    let statement = sql!(concat!(
        "with month as not materialized (select $2::timestamptz as since, $3::timestamptz as until, $4::text as zone),
         sales as (",
        include_str!("sales.sql"),
        "), refunds as (",
        include_str!("refunds.sql"),
        "), rentals as (",
        include_str!("rental_takings.sql"),
        "), takings (at, member_id, item, pass_id, rental_id, is_refund, amount) as (
           select sort_key, member_id, pass, id, null::uuid, false, won from sales
           union all select sort_key, member_id, pass, id, null::uuid, true, won from refunds
           union all select at, member_id, item, null::uuid, id, is_refund, won from rentals)
         select at, member_id, m.name as member_name, item, pass_id, rental_id, is_refund, amount
         from takings join person m on m.studio_id = $1 and m.id = member_id
         order by at desc, is_refund desc, coalesce(pass_id, rental_id) desc"
    ))
    .bind([
        tx.studio_id().into(),
        calendar.start_of_day(today).into(),
        calendar.end_of_day(today).into(),
        calendar.0.name().into(),
    ]);
    Ok(Takings::from_items(tx.query(statement).await?))
}
