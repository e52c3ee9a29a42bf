use chrono::Months;
use sea_orm::Order;
use statement::{Column, Entity};

use super::{
    proration::{FeeLine, PlanHistory},
    usage::{load_month_usage, sum_usage},
};
use crate::{
    kernel::{GRACE_PERIOD, List, PageRequest, get_month_start, violations::ALREADY_DECIDED},
    prelude::*,
};

/// Amounts are in won.
#[derive(Clone, Debug, Serialize, Object)]
pub struct StatementView {
    pub id: StatementId,
    pub studio_id: StudioId,
    pub studio_name: String,
    /// The first day of the month.
    pub month: NaiveDate,
    /// The plan in effect at the end of the month.
    pub plan_name: String,
    pub members: i64,
    pub bookings: i64,
    pub texts: i64,
    /// The number of text messages beyond those included in the plan.
    pub extra_texts: i64,
    /// The plans' fees, for the days on which the studio existed.
    pub fee: i64,
    /// The parts of `fee`, by plan. Empty on a statement that was issued without them.
    pub fee_lines: Vec<FeeLine>,
    pub text_fee: i64,
    pub total: i64,
    pub paid_at: Option<Instant>,
}

/// Lists the studio's statements, newest first.
pub async fn list_statements(
    tx: &mut StudioTx,
    _: Authorized<ViewBilling>,
    paging: PageRequest,
) -> Result<List<StatementView>> {
    load_statements(tx, paging).await
}

pub(crate) async fn load_statements(tx: &mut StudioTx, paging: PageRequest) -> Result<List<StatementView>> {
    Ok(paging.fetch_page(tx, Entity::find(), Column::Month, Order::Desc).await?.map(StatementView::from))
}

pub(crate) async fn set_statement_paid(tx: &mut StudioTx, id: StatementId, is_paid: bool) -> Result<StatementView> {
    let mut statement = lock::row(tx, Entity, id).await?;
    if statement.paid_at.is_some() == is_paid {
        return Err(ALREADY_DECIDED.into());
    }
    let paid_at = is_paid.then(|| tx.now());
    tx.update(&mut statement, |statement| statement.paid_at = paid_at);
    Ok(statement.into_inner().into())
}

/// Issues a statement for each completed month that has none.
pub(crate) async fn issue_due_statements(tx: &mut StudioTx, studio: &Locked<entity::studio::Model>) -> Result<()> {
    issue_statements_before(tx, studio, get_month_start(tx.today())).await
}

/// Issues the remaining statements of a studio that is being deleted.
pub(crate) async fn issue_final_statements(tx: &mut StudioTx, studio: &Locked<entity::studio::Model>) -> Result<()> {
    issue_statements_before(tx, studio, tx.today()).await
}

async fn issue_statements_before(tx: &mut StudioTx, studio: &entity::studio::Model, end: NaiveDate) -> Result<()> {
    let (plans, calendar) = (PlanHistory::from_studio(studio)?, tx.calendar());
    let opened_on = calendar.to_local_date(studio.created_at);
    // The grace period before deletion is not billed.
    let closed_on = studio.delete_at.map(|at| calendar.to_local_date(at - GRACE_PERIOD) + TimeDelta::days(1));
    let latest = tx.fetch_optional(Entity::find().order_by_desc(Column::Month).limit(1)).await?;
    let mut month = latest.map_or(get_month_start(opened_on), |latest| latest.month + Months::new(1));

    while month < closed_on.map_or(end, |closed_on| closed_on.min(end)) {
        let next_month = month + Months::new(1);
        let billed_until = closed_on.map_or(next_month, |closed_on| closed_on.min(next_month));
        let billed_days: Vec<_> = opened_on.max(month).iter_days().take_while(|day| *day < billed_until).collect();
        let daily_usage = load_month_usage(tx, month).await?;
        let month_usage = sum_usage(&daily_usage);
        let fee_lines = plans.calculate_fees(&billed_days, (next_month - month).num_days());
        let sms_charge = plans.calculate_sms_charge(&billed_days, &daily_usage);
        tx.insert(statement::Model {
            studio_id: studio.studio_id,
            id: StatementId::generate(),
            month,
            studio_name: studio.name.clone(),
            plan_name: plans.get_plan_on(billed_until - TimeDelta::days(1)).name.clone(),
            members: month_usage.members,
            bookings: month_usage.bookings,
            texts: month_usage.texts,
            extra_texts: sms_charge.extra_count,
            fee: fee_lines.iter().map(|line| line.fee).sum(),
            fee_lines: serde_json::to_value(&fee_lines)?,
            text_fee: sms_charge.fee,
            paid_at: None,
        });
        month = next_month;
    }
    Ok(())
}

impl From<statement::Model> for StatementView {
    fn from(row: statement::Model) -> Self {
        Self {
            id: row.id,
            studio_id: row.studio_id,
            studio_name: row.studio_name,
            month: row.month,
            plan_name: row.plan_name,
            members: row.members,
            bookings: row.bookings,
            texts: row.texts,
            extra_texts: row.extra_texts,
            fee: row.fee,
            fee_lines: serde_json::from_value(row.fee_lines).unwrap_or_default(),
            text_fee: row.text_fee,
            total: row.fee + row.text_fee,
            paid_at: row.paid_at,
        }
    }
}
