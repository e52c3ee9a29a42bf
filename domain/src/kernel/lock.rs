//! Row locks. To avoid deadlocks, take them in this order, and within a table by id: the studio, recurrence rules,
//! resources, time cells (a room's first), lessons, members, single bookings, standing bookings, uploads, text
//! messages, daily text usage. Before the member, a rental locks its type, itself, and then its days. A renewal then
//! locks the member's other rentals by `starts_on`, which is safe only under the exclusive lock of their type.
//!
//! A lesson's lock covers its bookings, offers and waitlist. A member's lock covers the member's passes and calendar.
//! Whatever was read before a lock must be read again after it.

use binjari_db::{Locked, Table, get_id_column, sql};
use binjari_entity as entity;
use binjari_entity::*;
use chrono::NaiveDate;
use postgres_from_row::FromRow;
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect, Select, Value, sea_query::LockType};
use uuid::Uuid;

use super::{
    collections::IntoSingle,
    error::{Error, Result},
    transaction::{StudioTx, filter_by_ids},
    violations::{IS_AN_APPOINTMENT, MEMBER_INACTIVE},
};

/// Locks the rows of `query`, in its order. Order it by id if it can match several.
pub(crate) async fn rows<E: Table>(tx: &mut StudioTx, query: Select<E>) -> Result<Vec<Locked<E::Model>>> {
    tx.lock(query).await
}

/// Locks the rows of `query` whose id is in `ids`. If `ids` is empty, nothing is sent.
pub(crate) async fn rows_by_id<E: Table>(
    tx: &mut StudioTx,
    query: Select<E>,
    ids: Vec<impl Into<Uuid>>,
) -> Result<Vec<Locked<E::Model>>> {
    let id_column = get_id_column::<E>();
    match filter_by_ids(query.order_by_asc(id_column), id_column, ids) {
        Some(query) => rows(tx, query).await,
        None => Ok(Vec::new()),
    }
}

pub(crate) async fn row<E: Table>(tx: &mut StudioTx, _: E, id: impl Into<Value>) -> Result<Locked<E::Model>> {
    rows(tx, select_by_id::<E>(id)).await?.pop().ok_or(Error::NotFound)
}

/// Takes a shared lock, which keeps the row from changing and does not permit an update.
pub(crate) async fn row_shared<E: Table>(tx: &mut StudioTx, _: E, id: impl Into<Value>) -> Result<E::Model> {
    tx.fetch_optional(select_by_id::<E>(id).lock(LockType::Share)).await?.ok_or(Error::NotFound)
}

pub(crate) async fn studio(tx: &mut StudioTx) -> Result<Locked<entity::studio::Model>> {
    rows(tx, entity::studio::Entity::find()).await?.pop().ok_or(Error::NotFound)
}

pub(crate) async fn slot(tx: &mut StudioTx, id: SlotId) -> Result<Locked<weekly_slot::Model>> {
    row(tx, weekly_slot::Entity, id).await
}

pub(crate) async fn slots(tx: &mut StudioTx) -> Result<Vec<Locked<weekly_slot::Model>>> {
    rows(tx, weekly_slot::Entity::find().order_by_asc(weekly_slot::Column::Id)).await
}

pub(crate) async fn resources(tx: &mut StudioTx, ids: Vec<ResourceId>) -> Result<Vec<Locked<resource::Model>>> {
    rows_by_id(tx, resource::Entity::find(), ids).await
}

/// Takes a shared lock on the instructor and room of `lesson`, and locks each of their 5-minute cells that it touches.
/// A cell has no row, so its lock is advisory.
pub(crate) async fn lesson_time(tx: &mut StudioTx, lesson: &lesson::Model) -> Result<()> {
    // The room's cells are first, since a request that tries several instructors keeps one room.
    let ids: Vec<_> = lesson.room_id.into_iter().chain(lesson.instructor_id).collect();
    let by_id = resource::Entity::find().order_by_asc(resource::Column::Id);
    tx.fetch_by_ids(by_id.lock(LockType::Share), resource::Column::Id, ids.clone()).await?;
    let (from, to) = (lesson.starts_at.timestamp(), lesson.ends_at.timestamp());
    for id in ids {
        let cells = sql!(
            "select pg_advisory_xact_lock(uuid_hash_extended($1, cell)) from generate_series($2 / 300, ($3 - 1) / 300) as cell"
        );
        tx.execute(cells.bind([id.into(), from.into(), to.into()])).await?;
    }
    Ok(())
}

pub(crate) async fn lesson(tx: &mut StudioTx, id: ClassId) -> Result<Locked<lesson::Model>> {
    row(tx, lesson::Entity, id).await
}

pub(crate) async fn lessons(tx: &mut StudioTx, query: Select<lesson::Entity>) -> Result<Vec<Locked<lesson::Model>>> {
    rows(tx, query.order_by_asc(lesson::Column::Id)).await
}

pub(crate) async fn lessons_by_id(tx: &mut StudioTx, ids: Vec<ClassId>) -> Result<Vec<Locked<lesson::Model>>> {
    rows_by_id(tx, lesson::Entity::find(), ids).await
}

/// Locks both in one round trip. Postgres locks the rows in the order of the `from` list.
pub(crate) async fn lesson_then_member(
    tx: &mut StudioTx,
    id: ClassId,
    member_id: PersonId,
) -> Result<(Locked<lesson::Model>, Locked<MemberStatus>)> {
    #[derive(FromRow)]
    struct Row {
        #[from_row(flatten)]
        lesson: lesson::Model,
        member_id: PersonId,
        is_active: bool,
    }

    let query = sql!(
        "select {columns}, m.id as member_id, m.is_active from lesson l, person m
         where l.studio_id = $1 and l.id = $2 and m.studio_id = $1 and m.id = $3 and m.is_member",
        lesson::Entity as "l"
    )
    .bind([tx.studio_id().into(), id.into(), member_id.into()]);
    let split = |row: Row| (row.lesson, MemberStatus { id: row.member_id, is_active: row.is_active });
    tx.lock_pair(query, split).await?.ok_or(Error::NotFound)
}

/// For a write that gives a member a new booking or waitlist entry in a class.
pub(crate) async fn lesson_then_active_member(
    tx: &mut StudioTx,
    id: ClassId,
    member_id: PersonId,
) -> Result<(Locked<lesson::Model>, Locked<MemberStatus>)> {
    let (lesson, member) = lesson_then_member(tx, id, member_id).await?;
    if lesson.service_id.is_some() {
        return Err(IS_AN_APPOINTMENT.into());
    }
    if member.is_active { Ok((lesson, member)) } else { Err(MEMBER_INACTIVE.into()) }
}

/// For a write that takes a seat in lesson `id` and may release one in lesson `other_id`.
pub(crate) async fn lessons_then_member(
    tx: &mut StudioTx,
    id: ClassId,
    other_id: Option<ClassId>,
    member_id: PersonId,
) -> Result<(Locked<lesson::Model>, Option<Locked<lesson::Model>>, Locked<person::Model>)> {
    let mut lessons = lessons_by_id(tx, other_id.into_iter().chain([id]).collect()).await?;
    let member = member(tx, member_id).await?;
    let lesson = lessons.extract_if(.., |lesson| lesson.id == id).next().ok_or(Error::NotFound)?;
    Ok((lesson, lessons.pop(), member))
}

/// Locks the days from `from` to the day before `to`, in ascending order. A missing row is created from `rental_type`.
pub(crate) async fn rental_days(
    tx: &mut StudioTx,
    rental_type: &rental_type::Model,
    from: NaiveDate,
    to: NaiveDate,
) -> Result<Vec<Locked<rental_day::Model>>> {
    let upsert = sql!(
        "insert into rental_day as d (studio_id, type_id, day, stock, price)
        select $1, $2, $3::date + day_offset, $5, $6 from generate_series(0, $4::date - $3::date - 1) as day_offset order by day_offset
        on conflict (studio_id, type_id, day) do update set reserved = d.reserved returning {columns}",
        rental_day::Entity as "d"
    );
    let rental_type::Model { studio_id, id, stock, price, .. } = *rental_type;
    tx.upsert(upsert.bind([studio_id.into(), id.into(), from.into(), to.into(), stock.into(), price.into()])).await
}

pub(crate) async fn member(tx: &mut StudioTx, id: PersonId) -> Result<Locked<person::Model>> {
    Some(row(tx, person::Entity, id).await?).filter(|person| person.is_member).ok_or(Error::NotFound)
}

/// Fails if the member is erased or merged into another.
pub(crate) async fn present_member(tx: &mut StudioTx, id: PersonId) -> Result<Locked<person::Model>> {
    Some(member(tx, id).await?).filter(|member| !member.is_erased_or_merged()).ok_or(MEMBER_INACTIVE.into())
}

/// Locks the member whose lock covers the row `id`, and returns that row.
pub(crate) async fn member_row<E: Table<Model: CoveredBy<person::Model>>>(
    tx: &mut StudioTx,
    entity: E,
    id: impl Into<Value> + Copy,
) -> Result<Locked<E::Model>> {
    let member_id = tx.get(entity, id).await?.get_parent_id();
    let member = member(tx, PersonId(member_id)).await?;
    let row = tx.get(entity, id).await?;
    // A merge that committed before the lock has moved the row to another member.
    if row.get_parent_id() == member_id { Ok(member.cover(row)?) } else { Err(Error::TransactionConflict) }
}

pub(crate) async fn active_member(tx: &mut StudioTx, id: PersonId) -> Result<Locked<person::Model>> {
    Some(member(tx, id).await?).filter(|member| member.is_active).ok_or(MEMBER_INACTIVE.into())
}

pub(crate) async fn members(tx: &mut StudioTx, ids: Vec<PersonId>) -> Result<Vec<Locked<person::Model>>> {
    rows_by_id(tx, person::Entity::find(), ids).await
}

pub(crate) async fn person_by_phone(tx: &mut StudioTx, phone: &Phone) -> Result<Option<Locked<person::Model>>> {
    Ok(rows(tx, person::Entity::find().filter(person::Column::Phone.eq(phone.clone()))).await?.pop())
}

/// Returns `None` if the message has been deleted, as that of a sign-in code is.
pub(crate) async fn text(tx: &mut StudioTx, id: TextId) -> Result<Option<Locked<text_message::Model>>> {
    Ok(rows(tx, select_by_id::<text_message::Entity>(id)).await?.pop())
}

/// Creates the row if `day` has none.
pub(crate) async fn daily_text_usage(tx: &mut StudioTx, day: NaiveDate) -> Result<Locked<text_usage::Model>> {
    let upsert = sql!(
        "insert into text_usage as u (studio_id, day) values ($1, $2)
         on conflict (studio_id, day) do update set texts = u.texts returning {columns}",
        text_usage::Entity as "u"
    )
    .bind([tx.studio_id().into(), day.into()]);
    tx.upsert(upsert).await?.into_single("daily text usage")
}

fn select_by_id<E: Table>(id: impl Into<Value>) -> Select<E> {
    E::find().filter(get_id_column::<E>().eq(id.into()))
}
