use super::{cautions::delete_member_cautions, consent::has_consent};
use crate::prelude::*;

/// Moves the consents, cautions and lesson notes of `duplicate` to `kept`. Both records are one person, so the latest
/// consent of either is in effect, and the cautions are deleted if it is a withdrawal.
pub(crate) async fn transfer_care_records(
    tx: &mut StudioTx,
    duplicate: &Locked<person::Model>,
    kept: &Locked<person::Model>,
) -> Result<()> {
    let transfer = sql!(
        "with consents as (update consent set member_id = $3 where studio_id = $1 and member_id = $2),
           cautions as (update caution set member_id = $3 where studio_id = $1 and member_id = $2)
         update lesson_note set member_id = $3 where studio_id = $1 and member_id = $2"
    );
    tx.execute(transfer.bind([tx.studio_id().into(), duplicate.id.into(), kept.id.into()])).await?;
    if has_consent(tx, kept.id, ConsentPurpose::Health).await? {
        Ok(())
    } else {
        delete_member_cautions(tx, kept).await
    }
}
