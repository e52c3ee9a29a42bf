//! The stored record of a code: its digits, its validity, and the queries that find it.

use super::quota::QUOTA_WINDOW;
use crate::prelude::*;

const CODE_LIFETIME: TimeDelta = TimeDelta::minutes(5);
const MAX_ATTEMPTS: i32 = 5;

pub(crate) fn is_code_redeemable(code: &sign_in_code::Model, now: Instant) -> bool {
    code.used_at.is_none() && code.wrong_tries < MAX_ATTEMPTS && now < code.requested_at + CODE_LIFETIME
}

pub(crate) fn derive_code_digits(tx: &StudioTx, id: CodeId) -> String {
    let [a, b, c, d, e, f, g, h, ..] = tx.keys().derive("sign-in code", tx.studio_id(), id.0.as_bytes());
    format!("{:06}", u64::from_be_bytes([a, b, c, d, e, f, g, h]) % 1_000_000)
}

/// Deletes the codes that no longer count against a quota (`QUOTA_WINDOW`), and their text message rows.
pub(crate) async fn delete_expired_codes(tx: &mut StudioTx) -> Result<()> {
    let query = sql!(
        "with texts as (delete from text_message where studio_id = $1 and kind = 'sign_in_code' and due_at < $2)
         delete from sign_in_code where studio_id = $1 and requested_at < $2"
    )
    .bind([tx.studio_id().into(), (tx.now() - QUOTA_WINDOW).into()]);
    tx.execute(query).await
}

pub(super) fn hash_phone(tx: &StudioTx, phone: &Phone) -> Vec<u8> {
    tx.keys().derive("phone", tx.studio_id(), phone.e164().as_bytes()).to_vec()
}

pub(super) fn select_codes_newest_first(phone_digest: &[u8]) -> sea_orm::Select<sign_in_code::Entity> {
    sign_in_code::Entity::find()
        .filter(sign_in_code::Column::PhoneDigest.eq(phone_digest))
        .order_by_desc(sign_in_code::Column::Sequence)
}

/// Selects the codes of one number that share a quota: those of `offer_id`, or those requested without an offer.
pub(super) fn select_codes_in_quota(
    phone_digest: &[u8],
    offer_id: Option<OfferId>,
) -> sea_orm::Select<sign_in_code::Entity> {
    select_codes_newest_first(phone_digest).filter(match offer_id {
        Some(id) => sign_in_code::Column::OfferId.eq(id),
        None => sign_in_code::Column::OfferId.is_null(),
    })
}
