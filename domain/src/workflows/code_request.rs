//! Requesting a sign-in code. One that is requested from an offer page has a quota of its own.

use crate::{
    booking::waitlist::find_open_offer,
    identity::sign_in::{CodeRequest, FormKey, find_phone_holder, send_if_allowed},
    kernel::verify_offer_token,
    prelude::*,
};

/// A retry with the same `form_key` succeeds without a second SMS for as long as the first code is redeemable.
pub async fn request_code(tx: &mut StudioTx, request: &CodeRequest, form_key: Option<FormKey<'_>>) -> Result<()> {
    let phone = validation::parse_phone("phone", &request.phone)?;
    let offer = match request.offer.as_deref().and_then(|link| verify_offer_token(tx, link)) {
        Some(id) => find_open_offer(tx, id).await?,
        None => None,
    };
    let Some(offer) = offer else { return send_if_allowed(tx, &phone, None, request.language, form_key).await };

    send_if_allowed(tx, &phone, Some(&offer), request.language, form_key).await?;
    if find_phone_holder(tx, &phone).await? == Some(offer.member_id) {
        return Ok(());
    }
    // An offer's quota applies only to its member's number. The code above was a decoy, stored so that responses do not
    // reveal whose link it is. The real code counts against the regular quota.
    match send_if_allowed(tx, &phone, None, request.language, form_key).await {
        Err(Error::RateLimited { .. }) => Ok(()),
        result => result,
    }
}
