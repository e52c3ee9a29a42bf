//! The token in an offer's URL: its signed id. It identifies the offer, and does not authenticate the caller.

use binjari_entity::OfferId;

use super::{signed_id, transaction::StudioTx};

pub(crate) fn build_offer_token(tx: &StudioTx, id: OfferId) -> String {
    signed_id::sign_id(tx, "offer link", id.0, &[])
}

/// Returns the offer id in `token`, if its signature is valid for this studio.
pub fn verify_offer_token(tx: &StudioTx, token: &str) -> Option<OfferId> {
    signed_id::parse_unverified_id(token)
        .map(OfferId)
        .filter(|id| signed_id::is_equal_constant_time(&build_offer_token(tx, *id), token))
}
