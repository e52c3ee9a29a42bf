//! A write with an idempotency key runs once, and every retry gets the stored response.

use binjari_db::sql;
use binjari_entity::*;
use chrono::TimeDelta;
use sea_orm::{ColumnTrait, EntityTrait, ExprTrait, QueryFilter};
use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::{
    error::{Result, ValidationErrorKind},
    transaction::StudioTx,
    violations::IDEMPOTENCY_KEY_REUSED,
};

const MAX_KEY_LENGTH: usize = 255;
const RETENTION: TimeDelta = TimeDelta::days(7);

/// The response of a successful write. It contains no secret and no unmasked phone number.
#[derive(Debug, Default)]
pub struct StoredResponse {
    pub status: u16,
    pub location: Option<String>,
    pub body: String,
}

pub struct IdempotencyKey {
    caller_id: Uuid,
    key: String,
    request_hash: Vec<u8>,
}

impl IdempotencyKey {
    /// `request` holds the parts that identify the request: its method, path and body.
    pub fn new(caller_id: Uuid, key: &str, request: &[&[u8]]) -> Result<Self, ValidationErrorKind> {
        if key.len() > MAX_KEY_LENGTH {
            return Err(ValidationErrorKind::TooLong { max: MAX_KEY_LENGTH });
        }
        if key.is_empty() || !key.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_control()) {
            return Err(ValidationErrorKind::Malformed);
        }
        let hash = request.iter().fold(Sha256::new(), |hash, part| hash.chain_update(part).chain_update([0]));
        Ok(Self { caller_id, key: key.to_owned(), request_hash: hash.finalize().to_vec() })
    }
}

pub(crate) async fn delete_expired_idempotency_keys(tx: &mut StudioTx) -> Result<()> {
    let values = [tx.studio_id().into(), (tx.now() - RETENTION).into()];
    tx.execute(sql!("delete from request where studio_id = $1 and created_at < $2").bind(values)).await
}

pub(super) fn store_response(tx: &mut StudioTx, key: &IdempotencyKey, response: StoredResponse) {
    tx.insert(request::Model {
        studio_id: tx.studio_id(),
        caller_id: key.caller_id,
        key: key.key.clone(),
        request_hash: key.request_hash.clone(),
        status: response.status.cast_signed(),
        location: response.location,
        body: response.body,
        created_at: tx.now(),
    });
}

pub(super) async fn find_stored_response(tx: &mut StudioTx, key: &IdempotencyKey) -> Result<Option<StoredResponse>> {
    let key_filter = request::Column::CallerId.eq(key.caller_id).and(request::Column::Key.eq(&key.key));
    match tx.fetch_optional(request::Entity::find().filter(key_filter)).await? {
        Some(stored) if stored.request_hash != key.request_hash => Err(IDEMPOTENCY_KEY_REUSED.into()),
        stored => Ok(stored.map(|stored| StoredResponse {
            status: stored.status.cast_unsigned(),
            location: stored.location,
            body: stored.body,
        })),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn key_is_1_to_255_printable_ascii_characters() {
        let get_error = |key: &str| IdempotencyKey::new(Uuid::nil(), key, &[]).err();
        assert_eq!(get_error(&"k".repeat(255)), None);
        assert_eq!(get_error(&"k".repeat(256)), Some(ValidationErrorKind::TooLong { max: 255 }));
        for key in ["", "a\tb", "키"] {
            assert_eq!(get_error(key), Some(ValidationErrorKind::Malformed), "{key:?}");
        }
    }

    #[test]
    fn request_hash_depends_on_the_boundaries_between_parts() {
        let hash_request = |parts: &[&[u8]]| IdempotencyKey::new(Uuid::nil(), "key", parts).unwrap().request_hash;
        assert_ne!(hash_request(&[b"/a", b"b"]), hash_request(&[b"/ab", b""]));
    }
}
