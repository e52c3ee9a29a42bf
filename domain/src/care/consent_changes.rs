//! Granting and withdrawing consent. The member's lock orders them, and a withdrawal deletes what it covered.

use super::{
    cautions::delete_member_cautions,
    consent::{ConsentView, load_consent_view, load_latest_consent},
    violations::{CONSENT_NEEDS_OWN_SIGN_IN, CONSENT_WITHDRAWN},
};
use crate::{kernel::Calendar, prelude::*};

#[derive(Clone, Copy, Debug, Deserialize, Object)]
pub struct ConsentChoice {
    /// False withdraws the consent.
    pub is_granted: bool,
}

#[derive(Clone, Copy, Debug, Deserialize, Object)]
pub struct RecordedConsent {
    /// False records a withdrawal.
    pub is_granted: bool,
    /// The date on which the member signed. Defaults to today, and is ignored for a withdrawal.
    pub signed_on: Option<NaiveDate>,
}

/// Repeating the current state records nothing. Any session can withdraw, but only the member's own can grant.
pub async fn set_own_consent(
    tx: &mut StudioTx,
    member: Member,
    purpose: ConsentPurpose,
    &ConsentChoice { is_granted }: &ConsentChoice,
) -> Result<ConsentView> {
    if is_granted && member.is_staff_issued() {
        return Err(CONSENT_NEEDS_OWN_SIGN_IN.into());
    }
    let change = ConsentChange { purpose, is_granted, signed_on: None };
    apply_change(tx, member.as_self(), change).await
}

/// Records a consent that the member signed on paper, or a withdrawal that the member asked staff for.
pub async fn record_consent(
    tx: &mut StudioTx,
    staff: Authorized<ManageCautions>,
    member_id: PersonId,
    purpose: ConsentPurpose,
    request: &RecordedConsent,
) -> Result<ConsentView> {
    let signed_on = validation::check_date("signed_on", request.signed_on.unwrap_or(tx.today()))?;
    if signed_on > tx.today() {
        return Err(ValidationErrorKind::InTheFuture.at("signed_on"));
    }
    let is_granted = request.is_granted;
    let change = ConsentChange { purpose, is_granted, signed_on: is_granted.then_some(signed_on) };
    apply_change(tx, staff.on_behalf_of(member_id), change).await
}

#[derive(Clone, Copy)]
struct ConsentChange {
    purpose: ConsentPurpose,
    is_granted: bool,
    signed_on: Option<NaiveDate>,
}

async fn apply_change(tx: &mut StudioTx, principal: MemberScope, change: ConsentChange) -> Result<ConsentView> {
    let ConsentChange { purpose, is_granted, signed_on } = change;
    let member = lock::present_member(tx, principal.member_id).await?;
    let latest = load_latest_consent(tx, member.id, purpose).await?;
    if is_new_record(latest.as_ref(), change, tx.calendar())? {
        let audit = principal.actor.at(tx.now());
        tx.insert(consent::Model {
            studio_id: tx.studio_id(),
            id: ConsentId::generate(),
            member_id: member.id,
            purpose,
            is_granted,
            recorded_by: audit.actor.id().filter(|_| audit.actor.is_staff()),
            signed_on,
            at: audit.at,
        });
        let event = match (purpose, is_granted) {
            (ConsentPurpose::Health, true) => Event::HealthConsentGranted,
            (ConsentPurpose::Health, false) => {
                delete_member_cautions(tx, &member).await?;
                Event::HealthConsentWithdrawn
            }
        };
        audit_log::record_event(tx, event, member.id, audit);
    }
    load_consent_view(tx, member.id, purpose).await
}

/// Returns true if `change` alters the state, or corrects the date of a signature. A paper that was signed before the
/// member's own withdrawal cannot override it.
fn is_new_record(
    latest: Option<&consent::Model>,
    change: ConsentChange,
    calendar: Calendar,
) -> Result<bool, RuleViolation> {
    let Some(latest) = latest else { return Ok(change.is_granted) };
    let is_own_withdrawal = !latest.is_granted && latest.recorded_by.is_none();
    if is_own_withdrawal && change.signed_on.is_some_and(|signed_on| signed_on < calendar.to_local_date(latest.at)) {
        return Err(CONSENT_WITHDRAWN);
    }
    let is_redated = latest.signed_on.zip(change.signed_on).is_some_and(|(before, after)| before != after);
    Ok(latest.is_granted != change.is_granted || is_redated)
}

#[cfg(test)]
mod tests {
    use super::*;

    const CALENDAR: Calendar = Calendar(chrono_tz::Asia::Seoul);

    /// Builds the member's own record of 2027-09-15.
    fn build_consent(is_granted: bool) -> consent::Model {
        consent::Model {
            studio_id: StudioId::generate(),
            id: ConsentId::generate(),
            member_id: PersonId::generate(),
            purpose: ConsentPurpose::Health,
            is_granted,
            recorded_by: None,
            signed_on: None,
            at: "2027-09-15T03:00:00Z".parse().unwrap(),
        }
    }

    fn build_change(is_granted: bool, signed_on: Option<&str>) -> ConsentChange {
        let signed_on = signed_on.map(|day| day.parse().unwrap());
        ConsentChange { purpose: ConsentPurpose::Health, is_granted, signed_on }
    }

    #[test]
    fn only_a_change_of_state_or_signature_date_is_recorded() {
        let online = build_consent(true);
        let on_paper = consent::Model { signed_on: "2027-09-01".parse().ok(), ..build_consent(true) };
        assert_eq!(is_new_record(None, build_change(false, None), CALENDAR), Ok(false));
        assert_eq!(is_new_record(Some(&online), build_change(true, Some("2027-09-15")), CALENDAR), Ok(false));
        assert_eq!(is_new_record(Some(&online), build_change(false, None), CALENDAR), Ok(true));
        assert_eq!(is_new_record(Some(&on_paper), build_change(true, Some("2027-09-02")), CALENDAR), Ok(true));
    }

    #[test]
    fn older_paper_overrides_a_withdrawal_only_if_staff_recorded_it() {
        let by_member = build_consent(false);
        let by_staff = consent::Model { recorded_by: Some(PersonId::generate()), ..build_consent(false) };
        let older_paper = build_change(true, Some("2027-09-14"));
        assert_eq!(is_new_record(Some(&by_member), older_paper, CALENDAR), Err(CONSENT_WITHDRAWN));
        assert_eq!(is_new_record(Some(&by_member), build_change(true, Some("2027-09-15")), CALENDAR), Ok(true));
        assert_eq!(is_new_record(Some(&by_staff), older_paper, CALENDAR), Ok(true));
    }
}
