use std::collections::HashMap;

use poem_openapi::Enum;
use rental::{Column, Entity};
use sea_orm::Order;

use super::{
    overdue::is_overdue,
    rules::{UNDO_WINDOW, ensure_prices_visible, get_effective_status},
};
use crate::{
    identity::members::{NameLookup, ensure_member_exists},
    kernel::{List, PageRequest},
    prelude::*,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Enum)]
#[oai(rename_all = "snake_case")]
pub enum RentalFilter {
    /// Pending, confirmed or checked in, by start date ascending.
    #[default]
    Unended,
    /// Cancelled after confirmation, with no refund recorded, by start date ascending.
    RefundDue,
    /// Checked out in the last 7 days, most recent first.
    Returned,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct RentalView {
    pub id: RentalId,
    pub rental_type_id: RentalTypeId,
    pub name: String,
    pub member_id: PersonId,
    pub member_name: String,
    pub status: RentalStatus,
    pub from: NaiveDate,
    /// The return day.
    pub to: NaiveDate,
    /// The total for all days, in won.
    pub price: i64,
    /// When it lapses if the owner has not confirmed it.
    pub lapses_at: Option<Instant>,
    /// It is checked in, and its return day has passed.
    pub is_overdue: bool,
    /// For a renewal, the rental that it continues.
    pub merged_into: Option<RentalId>,
    /// The amount that the studio has yet to refund after a cancellation, in won.
    pub refund_due: i64,
    /// The amount that the owner recorded as refunded, in won.
    pub refunded: Option<i64>,
}

pub async fn get_rental(tx: &mut StudioTx, caller: &Caller, id: RentalId) -> Result<RentalView> {
    let rental = tx.get(Entity, id).await?;
    caller.authorize_read(rental.member_id)?;
    ensure_prices_visible(caller)?;
    load_rental_view(tx, rental).await
}

/// Lists the member's rentals, excluding merged renewals, by `starts_on` descending.
pub async fn list_member_rentals(
    tx: &mut StudioTx,
    principal: MemberScope,
    paging: PageRequest,
) -> Result<List<RentalView>> {
    ensure_member_exists(tx, principal).await?;
    let rentals = Entity::find().filter(Column::MemberId.eq(principal.member_id)).filter(Column::MergedInto.is_null());
    let page = paging.fetch_page(tx, rentals, Column::StartsOn, Order::Desc).await?;
    Ok(List { items: load_rental_views(tx, page.rows).await?, next: page.next })
}

pub async fn list_rentals(
    tx: &mut StudioTx,
    _: Authorized<ViewRentals>,
    filter: RentalFilter,
    paging: PageRequest,
) -> Result<List<RentalView>> {
    let all = Entity::find();
    let (rentals, column, order) = match filter {
        RentalFilter::Unended => (all.filter(Column::EndedAt.is_null()), Column::StartsOn, Order::Asc),
        RentalFilter::RefundDue => (all.filter(Column::RefundDue.is_not_null()), Column::StartsOn, Order::Asc),
        RentalFilter::Returned => {
            let recent = all.filter(Column::EndedAt.gt(tx.now() - UNDO_WINDOW));
            (recent.filter(Column::Status.eq(RentalStatus::CheckedOut)), Column::EndedAt, Order::Desc)
        }
    };
    let page = paging.fetch_page(tx, rentals, column, order).await?;
    Ok(List { items: load_rental_views(tx, page.rows).await?, next: page.next })
}

/// Counts the pending rentals and due refunds that need the owner's action. Runs no query if `uses_rentals` is false.
pub async fn count_pending_rentals(tx: &mut StudioTx, _: Authorized<ViewRentals>) -> Result<i64> {
    #[derive(FromRow)]
    struct CountRow {
        count: i64,
    }
    if !tx.settings().uses_rentals {
        return Ok(0);
    }
    let pending = sql!(
        "select count(*) from rental where studio_id = $1 and ended_at is null and lapses_at > $2
        union all select count(*) from rental where studio_id = $1 and refund_due is not null"
    );
    let counts: Vec<CountRow> = tx.query(pending.bind([tx.studio_id().into(), tx.now().into()])).await?;
    Ok(counts.iter().map(|pending| pending.count).sum())
}

pub(crate) async fn has_active_rental(tx: &mut StudioTx, member_id: PersonId) -> Result<bool> {
    let member_rentals = Entity::find().filter(Column::MemberId.eq(member_id)).filter(Column::EndedAt.is_null());
    Ok(tx.fetch_optional(member_rentals.limit(1)).await?.is_some())
}

pub(super) async fn load_rental_view(tx: &mut StudioTx, rental: rental::Model) -> Result<RentalView> {
    load_rental_views(tx, vec![rental]).await?.into_single("rental views")
}

pub(crate) async fn load_rental_views(tx: &mut StudioTx, rentals: Vec<rental::Model>) -> Result<Vec<RentalView>> {
    let names = NameLookup::load(tx, rentals.iter().map(|rental| rental.member_id).collect()).await?;
    let type_ids = rentals.iter().map(|rental| rental.type_id).collect();
    let types = tx.fetch_by_ids(rental_type::Entity::find(), rental_type::Column::Id, type_ids).await?;
    let types: HashMap<_, _> = types.into_iter().map(|rental_type| (rental_type.id, rental_type.name)).collect();
    let (now, today) = (tx.now(), tx.today());
    let to_view = |rental: rental::Model| RentalView {
        id: rental.id,
        rental_type_id: rental.type_id,
        name: types[&rental.type_id].clone(),
        member_id: rental.member_id,
        member_name: names.get(rental.member_id),
        status: get_effective_status(&rental, now),
        from: rental.starts_on,
        to: rental.returns_on,
        price: rental.price,
        lapses_at: rental.lapses_at.filter(|lapses_at| now < *lapses_at),
        is_overdue: is_overdue(&rental, today),
        merged_into: rental.merged_into,
        refund_due: rental.refund_due.unwrap_or(0),
        refunded: rental.refunded,
    };
    Ok(rentals.into_iter().map(to_view).collect())
}
