use std::borrow::Borrow;

use poem_openapi::Enum;
use sea_orm::Order;

use super::selection::{covers_lesson, has_remaining_uses, is_pass_usable, load_member_passes};
use crate::{
    identity::members::load_member,
    kernel::{List, PageRequest},
    prelude::*,
};

#[derive(Clone, Debug, Serialize, Object)]
pub struct PassView {
    pub id: PassId,
    pub member_id: PersonId,
    pub name: String,
    pub kind: Option<LessonKind>,
    /// The only categories that it pays for. Empty if it pays for all of `kind`.
    pub category_ids: Vec<CategoryId>,
    /// The number of uses purchased. Null if the pass is unlimited.
    pub total: Option<i32>,
    /// Null if the pass is unlimited. Expiry does not change it.
    pub remaining: Option<i32>,
    pub starts_on: NaiveDate,
    pub ends_on: NaiveDate,
    /// The number of days purchased, excluding holds and extensions.
    pub days: i32,
    pub price: Option<Money>,
    pub per_day: Option<i32>,
    pub per_week: Option<i32>,
    /// The dates on which it is paused.
    pub holds: Vec<DateRange>,
    /// The amount refunded to the member, in won.
    pub refund: Option<Money>,
    pub state: PassState,
    /// False if it was imported without its total or its first day, so that its terms are not known.
    pub is_renewable: bool,
    /// False if it was imported without its total, so that `total` is its opening balance.
    pub is_total_known: bool,
    /// True if the pass was closed and its sale annulled.
    pub is_voided: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Enum)]
#[serde(rename_all = "snake_case")]
#[oai(rename_all = "snake_case")]
pub enum PassState {
    Active,
    NotStarted,
    OnHold,
    UsedUp,
    Expired,
    /// Refunded, voided, or moved to another record by a merge.
    Closed,
}

pub async fn get_pass(tx: &mut StudioTx, caller: &Caller, id: PassId) -> Result<PassView> {
    let pass = tx.get(pass::Entity, id).await?;
    caller.authorize_read(pass.member_id)?;
    Ok(PassView::from_model_on(tx.today(), &pass).redact_for(caller))
}

/// Lists all of a member's passes, including ended and future ones, by `ends_on` descending.
pub async fn list_passes(
    tx: &mut StudioTx,
    caller: &Caller,
    member_id: PersonId,
    paging: PageRequest,
) -> Result<List<PassView>> {
    caller.authorize_read(member_id)?;
    load_member(tx, member_id).await?;
    let member_passes = pass::Entity::find().filter(pass::Column::MemberId.eq(member_id));
    let today = tx.today();
    Ok(paging
        .fetch_page(tx, member_passes, pass::Column::EndsOn, Order::Desc)
        .await?
        .map(|pass| PassView::from_model_on(today, &pass).redact_for(caller)))
}

/// Lists the member's usable passes by `ends_on` ascending. If there are none, returns the pass that ended last.
pub async fn list_current_passes(tx: &mut StudioTx, member: Member) -> Result<Vec<PassView>> {
    let passes = load_member_passes(tx, vec![member.id()]).await?;
    Ok(filter_current_passes(&passes, tx.today()))
}

/// Returns the result of [`list_current_passes`] for one member's `passes`, which are sorted by `ends_on`.
pub(crate) fn filter_current_passes(passes: &[pass::Model], today: NaiveDate) -> Vec<PassView> {
    let mut views: Vec<_> = passes.iter().map(|pass| PassView::from_model_on(today, pass)).collect();
    let last = views.iter().rfind(|pass| !pass.is_voided).cloned();
    views.retain(|pass| matches!(pass.state, PassState::Active | PassState::NotStarted | PassState::OnHold));
    if views.is_empty() { last.into_iter().collect() } else { views }
}

/// Lists the member's passes that the owner can select to pay for `lesson`, usable ones first and then by `ends_on`.
/// Each has its state on the day of the lesson.
pub(crate) fn list_selectable_passes(
    tx: &StudioTx,
    passes: &[impl Borrow<pass::Model>],
    member_id: PersonId,
    lesson: &lesson::Model,
) -> Vec<PassView> {
    let can_pay =
        |pass: &&pass::Model| pass.member_id == member_id && has_remaining_uses(pass) && covers_lesson(pass, lesson);
    let mut member_passes: Vec<_> = passes.iter().map(Borrow::borrow).filter(can_pay).collect();
    member_passes.sort_by_key(|pass| (!is_pass_usable(pass, lesson, tx.calendar()), pass.ends_on, pass.id));
    let day = tx.calendar().to_local_date(lesson.starts_at);
    member_passes.into_iter().map(|pass| PassView::from_model_on(day, pass)).collect()
}

/// Lists the `passes` that could pay for `lesson` if they covered its kind and category.
pub(crate) fn list_mismatched_passes(tx: &StudioTx, passes: &[pass::Model], lesson: &lesson::Model) -> Vec<PassView> {
    let day = tx.calendar().to_local_date(lesson.starts_at);
    let mismatched = passes.iter().filter(|pass| !covers_lesson(pass, lesson));
    mismatched.map(|pass| PassView::from_model_on(day, pass)).filter(|pass| pass.state == PassState::Active).collect()
}

/// Sums the balances of the member's passes that cover `lesson` and do not expire before it.
/// Returns `None` if one of them is unlimited.
pub(crate) fn count_remaining_uses(
    tx: &StudioTx,
    passes: &[pass::Model],
    member_id: PersonId,
    lesson: &lesson::Model,
) -> Option<i32> {
    let day = tx.calendar().to_local_date(lesson.starts_at);
    let unexpired =
        passes.iter().filter(|pass| pass.member_id == member_id && day <= pass.ends_on && pass.closed_on.is_none());
    unexpired.filter(|pass| covers_lesson(pass, lesson)).map(|pass| pass.total.and(Some(pass.balance))).sum()
}

impl PassView {
    /// Removes the amounts of money, unless `caller` holds the pass or may see prices.
    fn redact_for(self, caller: &Caller) -> Self {
        if caller.is_member_with_id(self.member_id) || caller.can::<ViewPrices>() {
            self
        } else {
            Self { price: None, refund: None, ..self }
        }
    }

    pub(crate) fn from_model_on(day: NaiveDate, pass: &pass::Model) -> Self {
        let state = if pass.closed_on.is_some() {
            PassState::Closed
        } else if pass.ends_on < day {
            PassState::Expired
        } else if !has_remaining_uses(pass) {
            PassState::UsedUp
        } else if day < pass.starts_on {
            PassState::NotStarted
        } else if pass.holds.contains(day) {
            PassState::OnHold
        } else {
            PassState::Active
        };
        Self {
            id: pass.id,
            member_id: pass.member_id,
            name: pass.name.clone(),
            kind: pass.kind,
            category_ids: pass.category_ids.clone(),
            total: pass.total,
            remaining: pass.total.and(Some(pass.balance)),
            starts_on: pass.starts_on,
            ends_on: pass.ends_on,
            days: pass.days,
            price: pass.price,
            per_day: pass.per_day,
            per_week: pass.per_week,
            holds: pass.holds.0.clone(),
            refund: pass.refund,
            state,
            is_renewable: pass.is_renewable,
            is_total_known: pass.is_total_known,
            is_voided: pass.is_voided,
        }
    }
}
