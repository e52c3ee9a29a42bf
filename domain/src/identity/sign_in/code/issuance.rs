//! Issues a code, to be sent by SMS or read out by staff or the operator.

use super::{
    quota::{MAX_CODES_PER_DAY, check_quota},
    record::{derive_code_digits, hash_phone, is_code_redeemable, select_codes_in_quota, select_codes_newest_first},
};
use crate::{
    identity::{
        sign_in::{form_key::FormKey, session::find_person_by_phone},
        staff_protection::authorize_account_change,
        violations::{IS_AN_OWNER, NO_PHONE},
    },
    kernel::outbox,
    prelude::*,
};

#[derive(Clone, Deserialize, Object)]
pub struct CodeRequest {
    pub phone: String,
    /// The last path segment of an offer link. Codes requested through an open offer have a separate quota.
    pub offer: Option<String>,
    /// The language of the SMS. Defaults to the recipient's language.
    pub language: Option<Language>,
}

pub(crate) struct IssuedCode {
    pub digits: String,
    /// True if an earlier submission under the same form key issued it.
    pub is_replay: bool,
}

pub(crate) async fn send_if_allowed(
    tx: &mut StudioTx,
    phone: &Phone,
    via_offer: Option<&offer::Model>,
    language: Option<Language>,
    form_key: Option<FormKey<'_>>,
) -> Result<()> {
    let mut code = build_next_code(tx, phone, via_offer.map(|offer| offer.id), form_key).await?;
    let recent =
        tx.fetch_all(select_codes_in_quota(&code.phone_digest, code.offer_id).limit(MAX_CODES_PER_DAY as u64)).await?;
    let now = code.requested_at;
    if recent.first().is_some_and(|latest| has_same_form_key(latest, &code) && is_code_redeemable(latest, now)) {
        return Ok(());
    }
    check_quota(&recent.iter().map(|code| code.requested_at).collect::<Vec<_>>(), now)?;

    code.language = language;
    code.person_id = code.person_id.filter(|id| via_offer.is_none_or(|offer| offer.member_id == *id));
    let code = tx.insert(code);
    outbox::enqueue_code_sms(tx, &code);
    Ok(())
}

/// Issues a code that staff read out when SMS delivery fails. It supersedes any code sent by SMS.
pub async fn issue_member_code(
    tx: &mut StudioTx,
    staff: Authorized<ManageMembers>,
    member_id: PersonId,
    form_key: Option<FormKey<'_>>,
) -> Result<String> {
    let member = lock::active_member(tx, member_id).await?;
    authorize_account_change(&member, staff.actor())?;
    // Otherwise one owner could impersonate another.
    if member.is_owner {
        return Err(IS_AN_OWNER.into());
    }
    Ok(issue_manual_code(tx, &member, staff.actor(), Authentication::StaffCode, form_key).await?.digits)
}

/// Issues a code that the operator reads out to the owner `id`.
pub(crate) async fn issue_owner_code(
    tx: &mut StudioTx,
    id: PersonId,
    form_key: Option<FormKey<'_>>,
) -> Result<IssuedCode> {
    let owner =
        Some(lock::row(tx, person::Entity, id).await?).filter(|person| person.is_owner).ok_or(Error::NotFound)?;
    issue_manual_code(tx, &owner, Actor::Operator, Authentication::OperatorCode, form_key).await
}

/// Returns the person who can currently sign in with `phone`.
pub(crate) async fn find_phone_holder(tx: &mut StudioTx, phone: &Phone) -> Result<Option<PersonId>> {
    Ok(find_person_by_phone(tx, phone).await?.filter(person::Model::can_sign_in).map(|person| person.id))
}

async fn issue_manual_code(
    tx: &mut StudioTx,
    person: &person::Model,
    actor: Actor,
    authentication: Authentication,
    form_key: Option<FormKey<'_>>,
) -> Result<IssuedCode> {
    let phone = person.phone.as_ref().ok_or(NO_PHONE)?;
    let code = sign_in_code::Model { authentication, ..build_next_code(tx, phone, None, form_key).await? };
    let latest = tx.fetch_optional(select_codes_in_quota(&code.phone_digest, None).limit(1)).await?;
    // A code sent by SMS is never disclosed, even to a request that copies the key of the form that requested it.
    let latest = latest
        .filter(|latest| latest.authentication == authentication && is_code_redeemable(latest, code.requested_at));
    if let Some(earlier) = latest.filter(|latest| has_same_form_key(latest, &code)) {
        return Ok(IssuedCode { digits: derive_code_digits(tx, earlier.id), is_replay: true });
    }
    let code = tx.insert(code);
    audit_log::record_event(tx, Event::CodeIssued, person.id, actor.at(code.requested_at));
    Ok(IssuedCode { digits: derive_code_digits(tx, code.id), is_replay: false })
}

fn has_same_form_key(earlier: &sign_in_code::Model, later: &sign_in_code::Model) -> bool {
    later.form_key_hash.is_some() && earlier.form_key_hash == later.form_key_hash
}

/// Builds the next code for `phone` without storing it. A concurrent insert conflicts with it on `sequence`.
async fn build_next_code(
    tx: &mut StudioTx,
    phone: &Phone,
    offer_id: Option<OfferId>,
    form_key: Option<FormKey<'_>>,
) -> Result<sign_in_code::Model> {
    let phone_digest = hash_phone(tx, phone);
    let latest = tx.fetch_optional(select_codes_newest_first(&phone_digest).limit(1)).await?;
    Ok(sign_in_code::Model {
        studio_id: tx.studio_id(),
        id: CodeId::generate(),
        phone_digest,
        sequence: latest.map_or(1, |latest| latest.sequence + 1),
        person_id: find_phone_holder(tx, phone).await?,
        offer_id,
        authentication: Authentication::SmsCode,
        form_key_hash: form_key.map(FormKey::calculate_hash),
        requested_at: tx.now(),
        language: None,
        wrong_tries: 0,
        last_attempt_hash: None,
        used_at: None,
    })
}
