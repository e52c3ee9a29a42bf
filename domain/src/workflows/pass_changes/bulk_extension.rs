//! Extending the passes of a selection of members, as one batch.

use super::extension::{AppliedExtension, PassExtension, extend_current_passes};
use crate::{kernel::List, prelude::*, queries::member_table::MemberSelection, workflows::violations::NO_CURRENT_PASS};

const LISTED_BATCH_COUNT: i64 = 5;

#[derive(Clone, Debug, Deserialize, Object)]
pub struct BulkExtension {
    pub members: MemberSelection,
    /// 1 to 366.
    pub days: i32,
    /// Recorded in each ledger, and visible to the members.
    pub reason: String,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct ExtensionBatch {
    pub id: BatchId,
    #[serde(flatten)]
    #[oai(flatten)]
    pub outcome: ExtensionOutcome,
}

/// It is deterministic, so a page can preview it. Both lists are sorted by the member's name.
#[derive(Clone, Debug, Serialize, Object)]
pub struct ExtensionOutcome {
    pub items: Vec<ExtendedPass>,
    /// The members who have no pass that has started and not ended.
    pub skipped: Vec<SkippedMember>,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct ExtendedPass {
    pub member_id: PersonId,
    pub member_name: String,
    pub pass_id: PassId,
    pub pass_name: String,
    pub previous_ends_on: NaiveDate,
    pub ends_on: NaiveDate,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct SkippedMember {
    pub member_id: PersonId,
    pub member_name: String,
}

#[derive(Clone, Debug, Serialize, Object, FromRow)]
pub struct BatchSummary {
    pub id: BatchId,
    pub at: Instant,
    pub days: i32,
    pub reason: Option<String>,
    pub pass_count: i64,
    /// The number of its extensions that have been reversed.
    pub reversed_count: i64,
}

/// Extends each pass of the selected members that has started and not yet ended. Fails if there is none.
pub async fn extend_selected_passes(
    tx: &mut StudioTx,
    staff: Authorized<AdjustPass>,
    request: &BulkExtension,
) -> Result<ExtensionBatch> {
    let extension = PassExtension { days: request.days, reason: request.reason.clone() }.validate()?;
    let members = request.members.lock_members(tx).await?;
    let (id, audit) = (BatchId::generate(), staff.actor().at(tx.now()));
    let extensions = extend_current_passes(tx, &members, &extension, Some(id), audit).await?;
    if extensions.is_empty() {
        return Err(NO_CURRENT_PASS.into());
    }
    Ok(ExtensionBatch { id, outcome: ExtensionOutcome::new(&members, &extensions) })
}

/// Lists the last 5 batches, newest first.
pub async fn list_extension_batches(tx: &mut StudioTx, _: Authorized<AdjustPass>) -> Result<List<BatchSummary>> {
    let batches = sql!(include_str!("batches.sql")).bind([tx.studio_id().into(), LISTED_BATCH_COUNT.into()]);
    Ok(List { items: tx.query(batches).await?, next: None })
}

impl ExtensionOutcome {
    fn new(members: &[Locked<person::Model>], extensions: &[AppliedExtension]) -> Self {
        let (mut items, mut skipped) = (Vec::new(), Vec::new());
        for member in members {
            let previous_length = items.len();
            let own_extensions = extensions.iter().filter(|extension| extension.original.member_id == member.id);
            items.extend(own_extensions.map(|AppliedExtension { original, ends_on }| ExtendedPass {
                member_id: member.id,
                member_name: member.name.clone(),
                pass_id: original.id,
                pass_name: original.name.clone(),
                previous_ends_on: original.ends_on,
                ends_on: *ends_on,
            }));
            if items.len() == previous_length {
                skipped.push(SkippedMember { member_id: member.id, member_name: member.name.clone() });
            }
        }
        Self { items, skipped }
    }
}
