use std::sync::Arc;

use subtle::ConstantTimeEq;
use unicode_normalization::UnicodeNormalization;

use super::record::{derive_code_digits, hash_phone, is_code_redeemable, select_codes_in_quota};
use crate::{
    identity::{
        sign_in::{
            form_key::FormKey,
            session::{Token, build_session},
        },
        violations::WRONG_CODE,
    },
    kernel::{Database, Studio, verify_offer_token},
    prelude::*,
};

#[derive(Clone, Deserialize, Object)]
pub struct CodeAttempt {
    pub phone: String,
    pub code: String,
    /// The offer link through which the code was requested, if any.
    pub offer: Option<String>,
}

/// Exchanges a correct code for a session. Runs its own transaction, because a failed attempt must commit.
///
/// A retry with the same `form_key` returns the same token for as long as that session lasts.
/// `chosen_language`, selected before signing in, becomes the language of the person's text messages.
pub async fn redeem_code(
    db: &Database,
    studio: &Arc<Studio>,
    attempt: &CodeAttempt,
    form_key: Option<FormKey<'_>>,
    chosen_language: Option<Language>,
) -> Result<Token> {
    let phone = validation::parse_phone("phone", &attempt.phone)?;
    let submitted_digits: String =
        attempt.code.nfkc().filter(|character| !character.is_whitespace() && *character != '-').collect();
    if submitted_digits.len() != 6 || !submitted_digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(ValidationErrorKind::NotACode.at("code"));
    }
    let token = db.transact(studio, async |tx| {
        // Locked first, so that a concurrent retry finds the session, and a change of number either revokes the new
        // session or precedes it.
        let holder = lock::person_by_phone(tx, &phone).await?.filter(|person| person.can_sign_in());
        let token = match form_key {
            Some(key) => key.derive_token(tx, "session", &[phone.e164(), &submitted_digits])?,
            None => Token::generate(),
        };
        if tx.get_optional(entity::login::Entity, form_key.map(|_| token.hash())).await?.is_some() {
            return Ok(Some(token));
        }

        let parsed_attempt = ParsedAttempt {
            phone: &phone,
            digits: &submitted_digits,
            offer_link: attempt.offer.as_deref(),
            holder_id: holder.as_ref().map(|holder| holder.id),
            hash: token.hash(),
        };
        let Some((authentication, mut person)) = verify_code(tx, &parsed_attempt).await?.zip(holder) else {
            return Ok(None);
        };
        if let Some(language) = chosen_language {
            tx.update(&mut person, |person| (person.language, person.is_language_chosen) = (language, true));
        }
        tx.insert(build_session(tx, person.id, &token, authentication));
        Ok(Some(token))
    });
    token.await?.ok_or(WRONG_CODE.into())
}

struct ParsedAttempt<'a> {
    phone: &'a Phone,
    digits: &'a str,
    offer_link: Option<&'a str>,
    /// The person who can sign in with `phone`.
    holder_id: Option<PersonId>,
    /// Equal for two submissions of one form with the same digits.
    hash: Vec<u8>,
}

/// Marks the code that `attempt` matches as used and returns its authentication, or counts a failed attempt.
async fn verify_code(tx: &mut StudioTx, attempt: &ParsedAttempt<'_>) -> Result<Option<Authentication>> {
    let phone_digest = hash_phone(tx, attempt.phone);
    // The offer link's own code is checked first. Only a caller who has the link can exhaust that code's attempts.
    let linked_offer_id = attempt.offer_link.and_then(|link| verify_offer_token(tx, link));
    for offer_id in linked_offer_id.map(Some).into_iter().chain([None]) {
        let latest = lock::rows(tx, select_codes_in_quota(&phone_digest, offer_id).limit(1)).await?.pop();
        let now = tx.now();
        let Some(mut code) = latest.filter(|code| is_code_redeemable(code, now)) else { continue };

        let is_correct = bool::from(derive_code_digits(tx, code.id).as_bytes().ct_eq(attempt.digits.as_bytes()));
        if is_correct && attempt.holder_id.is_some() && attempt.holder_id == code.person_id {
            tx.update(&mut code, |code| code.used_at = Some(now));
            return Ok(Some(code.authentication));
        }
        if code.last_attempt_hash.as_ref() != Some(&attempt.hash) {
            tx.update(&mut code, |code| {
                code.wrong_tries += 1;
                code.last_attempt_hash = Some(attempt.hash.clone());
            });
        }
    }
    Ok(None)
}
