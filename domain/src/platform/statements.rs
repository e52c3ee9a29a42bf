use super::{log::record_admin_action, operator::Operator, studios::find_studio};
use crate::{
    billing::{self, StatementView, load_statements},
    kernel::{List, PageRequest, Studio},
    prelude::*,
};

#[derive(Clone, Debug, Deserialize, Object)]
pub struct Payment {
    /// False reverts a statement that was marked as paid by mistake.
    pub is_paid: bool,
}

/// Returns the unpaid statements of all studios that have an amount due, oldest first.
pub async fn list_unpaid_statements(
    tx: &mut StudioTx,
    _: &Operator,
    page_request: PageRequest,
) -> Result<List<StatementView>> {
    let limit = page_request.validate_limit()?;
    let values = [page_request.after_id().unwrap_or_default().into(), i64::from(limit + 1).into()];
    let rows: Vec<statement::Model> = tx
        .query(sql!("select {columns} from unpaid_statements($1, $2) s", statement::Entity as "s").bind(values))
        .await?;
    Ok(List::from_rows(limit, rows.into_iter().map(StatementView::from).collect(), |statement| statement.id.0))
}

/// Returns the statements of studio `id`, newest first.
pub async fn list_studio_statements(
    tx: &mut StudioTx,
    _: &Operator,
    id: StudioId,
    page_request: PageRequest,
) -> Result<List<StatementView>> {
    let studio = find_studio(tx, id).await?;
    tx.with_tenant(&studio, async |tx| load_statements(tx, page_request).await).await
}

/// Marks a statement as paid or unpaid. Its studio may have been deleted.
pub async fn set_statement_paid(
    tx: &mut StudioTx,
    operator: &Operator,
    (studio_id, id): (StudioId, StatementId),
    payment: &Payment,
) -> Result<StatementView> {
    let set_paid = async |tx: &mut StudioTx| billing::set_statement_paid(tx, id, payment.is_paid).await;
    let statement = tx.with_tenant(&Studio::placeholder(studio_id), set_paid).await?;
    let action = if payment.is_paid { AdminAction::MarkedPaid } else { AdminAction::MarkedUnpaid };
    let detail = format!("{} {}", statement.studio_name, statement.month.format("%Y-%m"));
    record_admin_action(tx, Some(operator), action, None, Some(detail));
    Ok(statement)
}
