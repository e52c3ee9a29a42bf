//! The append-only log of admin actions. An entry commits in the same transaction as its action.

use admin_action::{Column, Entity};
use sea_orm::Order;

use super::operator::Operator;
use crate::{
    kernel::{List, PageRequest},
    prelude::*,
};

#[derive(Clone, Debug, Serialize, Object)]
pub struct LogEntry {
    pub id: HistoryId,
    pub action: AdminAction,
    /// Null for a command that was run on the server.
    pub admin_name: Option<String>,
    pub address: Option<String>,
    pub studio_slug: Option<String>,
    pub detail: Option<String>,
    pub at: Instant,
}

/// Returns the log, newest first.
pub async fn list_admin_actions(tx: &mut StudioTx, _: &Operator, page_request: PageRequest) -> Result<List<LogEntry>> {
    Ok(page_request.fetch_page(tx, Entity::find(), Column::Id, Order::Desc).await?.map(|row| LogEntry {
        id: row.id,
        action: row.action,
        admin_name: row.admin_name,
        address: row.address,
        studio_slug: row.studio_slug,
        detail: row.detail,
        at: row.at,
    }))
}

pub(crate) fn record_admin_action(
    tx: &mut StudioTx,
    operator: Option<&Operator>,
    action: AdminAction,
    studio_slug: Option<&str>,
    detail: Option<String>,
) {
    tx.insert(admin_action::Model {
        studio_id: tx.studio_id(),
        id: HistoryId::generate(),
        action,
        admin_name: operator.map(|operator| operator.name.clone()),
        address: operator.map(|operator| operator.address.clone()),
        studio_slug: studio_slug.map(String::from),
        detail,
        at: tx.now(),
    });
}
