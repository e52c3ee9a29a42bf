use super::{plan::Plan, proration::PlanHistory, statement::issue_due_statements};
use crate::prelude::*;

/// Switches `studio` to `plan`, effective today.
pub(crate) async fn change_plan(
    tx: &mut StudioTx,
    studio: &mut Locked<entity::studio::Model>,
    plan: &Plan,
) -> Result<()> {
    let today = tx.today();
    issue_due_statements(tx, studio).await?;
    let mut history = PlanHistory::from_studio(studio)?;
    history.replace_current(plan.clone(), today);
    let plans = (serde_json::to_value(history.current)?, serde_json::to_value(history.earlier)?);
    tx.update(studio, |studio| (studio.plan, studio.earlier_plans) = plans);
    Ok(())
}
