//! The available plans. A studio keeps a copy of its terms, so retiring a plan changes no studio.

use plan::{Column, Entity};

use super::{
    log::record_admin_action,
    operator::Operator,
    violations::{NO_PLAN_ON_SALE, TOO_MANY_PLANS},
};
use crate::{
    billing::Plan,
    kernel::{List, violations::NAME_TAKEN},
    prelude::*,
};

const MAX_PLANS: usize = 100;

#[derive(Clone, Debug, Serialize, Object)]
pub struct PlanView {
    pub id: PlanId,
    #[serde(flatten)]
    #[oai(flatten)]
    pub terms: Plan,
}

/// Returns the plans that are not retired, oldest first.
pub async fn list_plans(tx: &mut StudioTx, _: &Operator) -> Result<List<PlanView>> {
    let plans = tx.fetch_all(Entity::find().filter(Column::IsRetired.eq(false)).order_by_asc(Column::Id)).await?;
    Ok(List { items: plans.into_iter().map(to_plan_view).collect::<Result<_>>()?, next: None })
}

pub async fn add_plan(tx: &mut StudioTx, operator: &Operator, terms: &Plan) -> Result<PlanView> {
    let (terms, active_plans) = (terms.validate()?, list_plans(tx, operator).await?.items);
    if active_plans.iter().any(|plan| plan.terms.name == terms.name) {
        return Err(NAME_TAKEN.into());
    }
    if active_plans.len() >= MAX_PLANS {
        return Err(TOO_MANY_PLANS.into());
    }
    let id = PlanId::generate();
    tx.insert(plan::Model { studio_id: tx.studio_id(), id, terms: serde_json::to_value(&terms)?, is_retired: false });
    record_admin_action(tx, Some(operator), AdminAction::PlanAdded, None, Some(terms.name.clone()));
    Ok(PlanView { id, terms })
}

pub async fn retire_plan(tx: &mut StudioTx, operator: &Operator, id: PlanId) -> Result<PlanView> {
    let mut plan = Some(lock::row(tx, Entity, id).await?).filter(|plan| !plan.is_retired).ok_or(Error::NotFound)?;
    tx.update(&mut plan, |plan| plan.is_retired = true);
    let plan = to_plan_view(plan.into_inner())?;
    record_admin_action(tx, Some(operator), AdminAction::PlanRetired, None, Some(plan.terms.name.clone()));
    Ok(plan)
}

/// Returns the plan `id`, or the oldest active plan if `id` is `None`.
pub(crate) async fn select_plan(tx: &mut StudioTx, operator: &Operator, id: Option<PlanId>) -> Result<Plan> {
    let mut active_plans = list_plans(tx, operator).await?.items.into_iter();
    let plan = match id {
        Some(id) => active_plans.find(|plan| plan.id == id).ok_or(ValidationErrorKind::Unknown.at("plan_id"))?,
        None => active_plans.next().ok_or(NO_PLAN_ON_SALE)?,
    };
    Ok(plan.terms)
}

fn to_plan_view(plan: plan::Model) -> Result<PlanView> {
    Ok(PlanView { id: plan.id, terms: serde_json::from_value(plan.terms)? })
}
