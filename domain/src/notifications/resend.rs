use super::{
    view::{TextView, build_text_views, can_resend},
    violations::NOTHING_TO_RESEND,
};
use crate::{kernel::outbox::schedule_attempt, prelude::*};

/// Retries a message that failed permanently. If it is stale by now, it is dropped like any other.
pub async fn resend_sms(tx: &mut StudioTx, _: Authorized<ManageMessages>, id: TextId) -> Result<TextView> {
    let mut text = lock::text(tx, id).await?.ok_or(Error::NotFound)?;
    if !can_resend(&text) {
        return Err(NOTHING_TO_RESEND.into());
    }
    let now = tx.now();
    tx.update(&mut text, |text| text.due_at = now);
    schedule_attempt(tx, &mut text, now);
    build_text_views(tx, vec![text.into_inner()]).await?.into_single("text message view")
}
