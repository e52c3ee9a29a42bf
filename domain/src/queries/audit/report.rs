use uuid::Uuid;

use crate::{
    kernel::{Database, load_studio, minutes},
    prelude::*,
};

/// The maximum number of example ids reported for one violated invariant.
const MAX_EXAMPLES: usize = 5;
const READABLE_INVARIANT: &str = "the studio can be read";

#[derive(Debug)]
pub struct StudioAudit {
    pub slug: String,
    pub read_row_count: i64,
    pub violations: Vec<InvariantViolation>,
}

#[derive(Debug)]
pub struct InvariantViolation {
    pub invariant: String,
    pub row_count: usize,
    pub example_ids: Vec<Uuid>,
}

/// Audits each studio in its own snapshot, so that it can run concurrently with live traffic. A studio that cannot
/// be read is reported as a violation, and the other studios are still audited.
pub async fn audit_all_studios(db: &Database) -> Result<Vec<StudioAudit>> {
    #[derive(FromRow)]
    struct StudioRow {
        studio_id: StudioId,
        slug: String,
    }

    let mut audits = Vec::new();
    for StudioRow { studio_id, slug } in
        db.query_cross_tenant(sql!("select studio_id, slug from list_studios()").bind([])).await?
    {
        let audit = async { db.read(&load_studio(db, studio_id).await?, async |tx| audit_studio(tx).await).await };
        match audit.await {
            // The studio was deleted after it was listed.
            Err(Error::NotFound) => {}
            Err(Error::Internal(cause)) => {
                let violation = InvariantViolation {
                    invariant: format!("{READABLE_INVARIANT} ({cause})"),
                    row_count: 1,
                    example_ids: vec![studio_id.0],
                };
                audits.push(StudioAudit { slug, read_row_count: 0, violations: vec![violation] });
            }
            audit => audits.push(audit?),
        }
    }
    Ok(audits)
}

async fn audit_studio(tx: &mut StudioTx) -> Result<StudioAudit> {
    #[derive(FromRow)]
    struct ViolationRow {
        invariant: String,
        ids: Vec<Uuid>,
    }
    #[derive(FromRow)]
    struct TableRowCount {
        rows: i64,
    }

    // A single statement reads all of the studio's rows, so it needs a longer timeout.
    tx.execute(sql!("set local statement_timeout = '30min'").bind([])).await?;
    let offer_cutoff_at = tx.now() + minutes(tx.settings().offer_cutoff_minutes);
    let invariant_query = sql!(include_str!("invariants.sql")).bind([tx.studio_id().into(), offer_cutoff_at.into()]);
    let violation_rows: Vec<ViolationRow> = tx.query(invariant_query).await?;
    let row_counts: Vec<TableRowCount> =
        tx.query(sql!(include_str!("rows_read.sql")).bind([tx.studio_id().into()])).await?;

    let violation = |ViolationRow { invariant, ids }| InvariantViolation {
        invariant,
        row_count: ids.len(),
        example_ids: ids.into_iter().take(MAX_EXAMPLES).collect(),
    };
    Ok(StudioAudit {
        slug: tx.studio().slug.clone(),
        read_row_count: row_counts.iter().map(|table| table.rows).sum(),
        violations: violation_rows.into_iter().map(violation).collect(),
    })
}
