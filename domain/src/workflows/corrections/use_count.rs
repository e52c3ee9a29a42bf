//! Correcting the balance of a pass.

use super::{
    draft::{CorrectionDraft, ensure_unchanged},
    view::{CorrectionView, load_correction_view},
};
use crate::{
    passes::{MAX_USES, correct_use_count, violations::PASS_CLOSED},
    prelude::*,
};

#[derive(Clone, Debug, Deserialize, Object)]
pub struct WrongCount {
    pub before: i32,
    /// 0 to 10,000.
    pub after: i32,
    pub reason: String,
}

pub async fn correct_wrong_count(
    tx: &mut StudioTx,
    staff: Authorized<CorrectRecords>,
    id: PassId,
    request: &WrongCount,
) -> Result<CorrectionView> {
    let after = validation::check_range("after", request.after, 0..=MAX_USES)?;
    let member_id = tx.get(pass::Entity, id).await?.member_id;
    let member = lock::member(tx, member_id).await?;
    let audit = staff.actor().at(tx.now());
    let pass = member.cover(tx.get(pass::Entity, id).await?)?;
    if pass.closed_on.is_some() {
        return Err(PASS_CLOSED.into());
    }
    if pass.total.is_none() {
        return Err(ValidationErrorKind::UnlimitedWithTotal.at("after"));
    }
    ensure_unchanged(pass.balance == request.before)?;

    let (before, kind) = (Some(request.before.to_string()), CorrectionKind::WrongCount);
    let draft = CorrectionDraft { kind, member_id, lesson_id: None, target_id: id.0, before, after: after.to_string() };
    let correction = draft.record(tx, staff, &request.reason, audit.at)?;
    correct_use_count(tx, pass, after - request.before, correction.note_id, audit).await?;
    load_correction_view(tx, correction).await
}
