//! Restoring the waitlist position of a member whose request was missed.

use super::{
    draft::{CorrectionDraft, ensure_unchanged},
    view::{CorrectionView, load_correction_view},
};
use crate::{
    booking::{LockedLessonState, waitlist::insert_waitlist_entry},
    prelude::*,
};

/// The maximum backdating of a waitlist entry, relative to the oldest uncorrected entry or, without one, to now.
const MAX_BACKDATING: TimeDelta = TimeDelta::weeks(12);

#[derive(Clone, Debug, Deserialize, Object)]
pub struct MissedPlace {
    pub member_id: PersonId,
    /// The `requested_at` of the member's current waitlist entry. Null if there is none.
    pub before: Option<Instant>,
    /// When the member actually requested to join.
    pub requested_at: Instant,
    pub reason: String,
}

/// Creates a waitlist entry backdated to `request.requested_at`. Other members' open offers are unaffected.
pub async fn correct_missed_waitlist_entry(
    tx: &mut StudioTx,
    staff: Authorized<CorrectRecords>,
    id: ClassId,
    request: &MissedPlace,
) -> Result<CorrectionView> {
    let (member_id, requested_at) =
        (request.member_id, validation::check_instant("requested_at", request.requested_at)?);
    let (lesson, _) = lock::lesson_then_active_member(tx, id, member_id).await?;
    let audit = staff.actor().at(tx.now());
    let mut class = LockedLessonState::load_and_reconcile(tx, lesson, audit.at).await?;

    let before = class.waitlist.iter().find(|entry| entry.member_id == member_id).map(|entry| entry.requested_at);
    ensure_unchanged(before == request.before && class.find_offer(member_id).is_none())?;
    let first_joined_at =
        class.waitlist.iter().find(|entry| entry.corrected_at.is_none()).map(|entry| entry.requested_at);
    check_backdating(requested_at, first_joined_at.unwrap_or(audit.at), before.unwrap_or(audit.at))
        .map_err(|kind| kind.at("requested_at"))?;

    class.end_waitlist_entry(tx, member_id, EntryStatus::Left, audit);
    let entry = insert_waitlist_entry(tx, &mut class, staff.on_behalf_of(member_id), Some(requested_at)).await?;
    let (before, after) = (before.map(|before| before.to_rfc3339()), requested_at.to_rfc3339());
    let draft = CorrectionDraft {
        kind: CorrectionKind::MissedPlace,
        member_id,
        lesson_id: Some(id),
        target_id: entry.id.0,
        before,
        after,
    };
    let correction = draft.record(tx, staff, &request.reason, audit.at)?;
    load_correction_view(tx, correction).await
}

fn check_backdating(
    requested_at: Instant,
    first_joined_at: Instant,
    latest_at: Instant,
) -> Result<(), ValidationErrorKind> {
    if latest_at < requested_at {
        Err(ValidationErrorKind::InTheFuture)
    } else if requested_at < first_joined_at - MAX_BACKDATING {
        Err(ValidationErrorKind::TooLongAgo { days: MAX_BACKDATING.num_days() })
    } else {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_rows::parse_seoul_time;

    #[test]
    fn entry_is_backdated_at_most_12_weeks_before_the_first_entry() {
        let [first_joined_at, latest_at] = ["2027-08-24 09:00", "2027-08-31 09:00"].map(parse_seoul_time);
        for (requested_at, expected) in [
            ("2027-08-31 09:01", Err(ValidationErrorKind::InTheFuture)),
            ("2027-08-31 09:00", Ok(())),
            ("2027-06-01 09:00", Ok(())),
            ("2027-06-01 08:59", Err(ValidationErrorKind::TooLongAgo { days: 84 })),
        ] {
            assert_eq!(check_backdating(parse_seoul_time(requested_at), first_joined_at, latest_at), expected);
        }
    }
}
