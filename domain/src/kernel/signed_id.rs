//! Signed ids, used as the last path segment of an unguessable link.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use subtle::ConstantTimeEq;
use uuid::Uuid;

use super::transaction::StudioTx;

const SIGNATURE_BYTES: usize = 11;

/// Returns `id` and its signature in base64url. A different `version` gives a different token for the same `id`.
pub(crate) fn sign_id(tx: &StudioTx, purpose: &str, id: Uuid, version: &[u8]) -> String {
    let signature = tx.keys().derive(purpose, tx.studio_id(), &[id.as_bytes(), version].concat());
    BASE64_URL_SAFE_NO_PAD.encode([id.as_bytes(), &signature[..SIGNATURE_BYTES]].concat())
}

/// Returns the id in `link`, without verifying the signature.
pub(crate) fn parse_unverified_id(link: &str) -> Option<Uuid> {
    Some(Uuid::from_bytes(*BASE64_URL_SAFE_NO_PAD.decode(link).ok()?.first_chunk()?))
}

pub(crate) fn is_equal_constant_time(expected: &str, actual: &str) -> bool {
    expected.as_bytes().ct_eq(actual.as_bytes()).into()
}
