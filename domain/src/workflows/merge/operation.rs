use std::collections::{BTreeSet, HashMap};

use super::{
    bookings::{load_acceptances, load_movable_bookings, move_bookings_and_passes},
    context::{MergeContext, MergeOutcome},
    double_charges::{cancel_excess_charges, list_excess_charges, load_charged_bookings},
};
use crate::{
    booking::{LockedLessonState, MemberStatsLookup},
    care::transfer_care_records,
    identity::{
        members::MemberView,
        sign_in::revoke_sessions,
        staff_protection::{authorize_account_change, check_phone_change, ensure_not_staff},
    },
    passes::list_movable_passes,
    prelude::*,
    recurrence::standing::transfer_standing_bookings,
    workflows::{
        member_edit::has_upcoming_reservations,
        violations::{HAS_UNSETTLED, HAS_UPCOMING_PLACES},
    },
};

#[derive(Clone, Debug, Deserialize, Object)]
pub struct Merge {
    /// The record that leaves the roster.
    pub duplicate_id: PersonId,
    /// If both records have a number, keep the duplicate's. This revokes the kept record's sessions.
    #[serde(default)]
    #[oai(default)]
    pub use_duplicate_phone: bool,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct Merged {
    #[serde(flatten)]
    #[oai(flatten)]
    pub member: MemberView,
    #[serde(flatten)]
    #[oai(flatten)]
    pub outcome: MergeOutcome,
}

/// Merges `request.duplicate_id` into `kept_id`.
pub async fn merge_members(
    tx: &mut StudioTx,
    staff: Authorized<MergeMembers>,
    kept_id: PersonId,
    request: &Merge,
) -> Result<Merged> {
    let duplicate_id = request.duplicate_id;
    if duplicate_id == kept_id {
        return Err(ValidationErrorKind::Unchanged.at("duplicate_id"));
    }
    let MergeLocks { lessons, members } = lock_affected_rows(tx, kept_id, duplicate_id).await?;
    let mut kept = lock::active_member(tx, kept_id).await?;
    let mut duplicate = lock::present_member(tx, duplicate_id).await?;

    let (phone, discarded_phone) = choose_phone(&kept, &duplicate, request.use_duplicate_phone);
    let is_phone_changed = phone != kept.phone;
    authorize_account_change(&kept, staff.actor())?;
    authorize_account_change(&duplicate, staff.actor())?;
    ensure_not_staff(&duplicate)?;
    check_phone_change(&kept, phone.as_ref(), staff.actor())?;
    ensure_charges_decided(tx, duplicate_id).await?;

    let audit = staff.actor().at(tx.now());
    let outcome = MergeOutcome {
        duplicate_name: duplicate.name.clone(),
        kept_phone: phone.as_ref().map(Phone::to_masked),
        discarded_phone: discarded_phone.as_ref().map(Phone::to_masked),
        moved_passes: list_movable_passes(tx, duplicate_id).await?,
        ..MergeOutcome::default()
    };
    let mut context = MergeContext { kept_id, duplicate_id, classes: HashMap::new(), members, outcome, audit };
    for lesson in lessons {
        context.classes.insert(lesson.id, LockedLessonState::load_and_reconcile(tx, lesson, audit.at).await?);
    }
    move_bookings_and_passes(tx, &mut context).await?;
    let excess_charges = list_excess_charges(load_charged_bookings(tx, kept_id, duplicate_id).await?);
    merge_records(tx, &mut kept, &mut duplicate, phone);
    // After `merged_into` is set, since a returned use follows it.
    cancel_excess_charges(tx, &mut context, excess_charges).await?;
    context.classes.values_mut().for_each(|class| class.reconcile(tx));
    if has_upcoming_reservations(tx, staff.on_behalf_of(duplicate_id)).await? {
        return Err(HAS_UPCOMING_PLACES.into());
    }

    revoke_sessions(tx, duplicate_id).await?;
    if is_phone_changed {
        revoke_sessions(tx, kept_id).await?;
    }
    transfer_standing_bookings(tx, duplicate_id, kept_id, audit).await?;
    transfer_care_records(tx, &duplicate, &kept).await?;
    audit_log::record_event(tx, Event::Merged, duplicate_id, audit);
    audit_log::record_event(tx, Event::Merged, kept_id, audit);
    if let Some(masked_phone) = context.outcome.discarded_phone.clone() {
        audit_log::record_event_with_note(tx, Event::NumberDiscarded, kept_id, Some(masked_phone), audit);
    }
    Ok(Merged { member: kept.into_inner().into(), outcome: context.outcome })
}

struct MergeLocks {
    lessons: Vec<Locked<lesson::Model>>,
    members: Vec<Locked<person::Model>>,
}

/// Locks the recurrence rules, each lesson in which a booking may change, and each record whose passes may change.
async fn lock_affected_rows(tx: &mut StudioTx, kept_id: PersonId, duplicate_id: PersonId) -> Result<MergeLocks> {
    lock::slots(tx).await?;
    let mut affected = load_movable_bookings(tx, duplicate_id).await?;
    affected.extend(load_acceptances(tx, kept_id).await?);
    let charged = load_charged_bookings(tx, kept_id, duplicate_id).await?;
    let member_ids: BTreeSet<_> =
        charged.iter().map(|booking| booking.member_id).chain([kept_id, duplicate_id]).collect();
    affected.extend(list_excess_charges(charged));

    let lessons = lock::lessons_by_id(tx, affected.iter().map(|booking| booking.lesson_id).collect()).await?;
    let members = lock::members(tx, member_ids.into_iter().collect()).await?;
    Ok(MergeLocks { lessons, members })
}

fn merge_records(
    tx: &mut StudioTx,
    kept: &mut Locked<person::Model>,
    duplicate: &mut Locked<person::Model>,
    phone: Option<Phone>,
) {
    let memo = [kept.memo.clone(), duplicate.memo.clone()].into_iter().flatten().reduce(|all, memo| all + "\n" + &memo);
    let erasure_requested_at = kept.erasure_asked_at.or(duplicate.erasure_asked_at);
    tx.update(kept, |kept| kept.instructor_id = kept.instructor_id.or(duplicate.instructor_id));
    tx.update(duplicate, |duplicate| duplicate.instructor_id = None);
    // A number is unique within a studio, so `duplicate` must release `phone` first.
    tx.update(duplicate, |duplicate| {
        (duplicate.phone, duplicate.memo, duplicate.erasure_asked_at) = (None, None, None);
        (duplicate.is_active, duplicate.is_guest, duplicate.merged_into) = (false, false, Some(kept.id));
    });
    tx.update(kept, |kept| (kept.phone, kept.memo, kept.erasure_asked_at) = (phone, memo, erasure_requested_at));
}

/// Returns the number to keep and the number to discard.
fn choose_phone(
    kept: &person::Model,
    duplicate: &person::Model,
    use_duplicate_phone: bool,
) -> (Option<Phone>, Option<Phone>) {
    let by_preference = if use_duplicate_phone { [duplicate, kept] } else { [kept, duplicate] };
    let mut phones = by_preference.into_iter().filter_map(|person| person.phone.clone());
    (phones.next(), phones.next())
}

/// An open charge would be left on a record that has no pass.
async fn ensure_charges_decided(tx: &mut StudioTx, member_id: PersonId) -> Result<()> {
    let bookings = booking::Entity::find().filter(booking::Column::MemberId.eq(member_id));
    let undecided = tx.fetch_optional(bookings.filter(booking::Column::Ruling.eq(Ruling::Pending)).limit(1)).await?;
    let uses_owed = MemberStatsLookup::load(tx, vec![member_id]).await?.get(member_id).uses_owed;
    if undecided.is_some() || uses_owed > 0 { Err(HAS_UNSETTLED.into()) } else { Ok(()) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_rows::build_member;

    #[test]
    fn number_is_discarded_only_if_both_records_have_one() {
        let [kept, duplicate] = ["010-2345-0001", "010-2345-0002"]
            .map(|number| person::Model { phone: Phone::parse(number), ..build_member("Kim") });
        let without_phone = build_member("Kim");
        assert_eq!(choose_phone(&kept, &duplicate, false), (kept.phone.clone(), duplicate.phone.clone()));
        assert_eq!(choose_phone(&kept, &duplicate, true), (duplicate.phone.clone(), kept.phone.clone()));
        assert_eq!(choose_phone(&without_phone, &duplicate, false), (duplicate.phone, None));
        assert_eq!(choose_phone(&kept, &without_phone, true), (kept.phone, None));
    }
}
