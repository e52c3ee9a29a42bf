//! Which members are an instructor's.

use person::{Column, Entity};
use sea_orm::{
    Value,
    sea_query::{Expr, ExprTrait, SimpleExpr},
};

use crate::prelude::*;

const LOOKBACK_WINDOW: TimeDelta = TimeDelta::days(90);

/// Each pair of a member and an instructor of that member: the assigned one, and the instructor of every lesson in which
/// the member has a booking from `$2` onward. Both start times are bounded, so that either table can drive the join.
const MEMBER_INSTRUCTORS: &str = "
    select id as member_id, instructor_id from person where studio_id = $1 and instructor_id is not null
    union all
    select b.member_id, l.instructor_id from lesson l join booking b on b.studio_id = $1 and b.lesson_id = l.id
    where l.studio_id = $1 and l.instructor_id is not null and l.starts_at >= $2 and b.starts_at >= $2";

/// Fails with `NotFound` unless the member is the instructor's, or no instructor's yet. Sends no query for the whole studio.
pub(crate) async fn ensure_member_bookable(
    tx: &mut StudioTx,
    staff: Scoped<ManageBookings>,
    member_id: PersonId,
) -> Result<()> {
    let Some(instructor_id) = staff.instructor_id() else { return Ok(()) };
    let member = Entity::find().filter(Column::Id.eq(member_id)).filter(build_bookable_filter(tx, instructor_id));
    tx.fetch_optional(member).await?.map(drop).ok_or(Error::NotFound)
}

/// Fails with `NotFound` if the member is unknown or outside the scope.
pub(crate) async fn load_member_in_scope<P: Permission>(
    tx: &mut StudioTx,
    staff: Scoped<P>,
    id: PersonId,
) -> Result<person::Model> {
    let mut member = Entity::find().filter(Column::Id.eq(id)).filter(Column::IsMember.eq(true));
    if let Some(instructor_id) = staff.instructor_id() {
        member = member.filter(build_taught_filter(tx, instructor_id));
    }
    tx.fetch_optional(member).await?.ok_or(Error::NotFound)
}

/// Returns those of `member_ids` that are in the scope. Sends no query for the whole studio.
pub(crate) async fn filter_ids_in_scope<P: Permission>(
    tx: &mut StudioTx,
    staff: Scoped<P>,
    member_ids: &[PersonId],
) -> Result<Vec<PersonId>> {
    let Some(instructor_id) = staff.instructor_id() else { return Ok(member_ids.to_vec()) };
    let taught = Entity::find().filter(build_taught_filter(tx, instructor_id));
    Ok(tx.fetch_by_ids(taught, Column::Id, member_ids.to_vec()).await?.iter().map(|member| member.id).collect())
}

/// Matches the `person` rows of the instructor's members.
pub(super) fn build_taught_filter(tx: &StudioTx, instructor_id: ResourceId) -> SimpleExpr {
    let condition =
        format!("person.id in (select member_id from ({MEMBER_INSTRUCTORS}) pair where instructor_id = $3)");
    Expr::cust_with_values(condition, list_parameters(tx).into_iter().chain([instructor_id.into()]))
}

/// Matches the instructor's members, and those who are no instructor's.
pub(super) fn build_bookable_filter(tx: &StudioTx, instructor_id: ResourceId) -> SimpleExpr {
    let condition = format!("not exists (select from ({MEMBER_INSTRUCTORS}) pair where member_id = person.id)");
    build_taught_filter(tx, instructor_id).or(Expr::cust_with_values(condition, list_parameters(tx)))
}

fn list_parameters(tx: &StudioTx) -> [Value; 2] {
    [tx.studio_id().into(), (tx.now() - LOOKBACK_WINDOW).into()]
}
