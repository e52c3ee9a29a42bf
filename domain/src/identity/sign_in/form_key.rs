//! Makes a form that returns a secret idempotent, without storing the secret.

use sha2::{Digest, Sha256};

use super::session::Token;
use crate::prelude::*;

/// Pages generate 32 hexadecimal digits. A token derived from a shorter key could be guessed.
const MIN_LENGTH: usize = 32;

/// The random key of one rendering of a form. Each submission of that rendering carries the same key.
#[derive(Clone, Copy)]
pub struct FormKey<'a>(&'a str);

impl<'a> FormKey<'a> {
    /// Returns `None` if `key` is shorter than `MIN_LENGTH`.
    pub fn parse(key: &'a str) -> Option<Self> {
        (key.len() >= MIN_LENGTH).then_some(Self(key))
    }

    pub(crate) fn calculate_hash(self) -> Vec<u8> {
        Sha256::digest(self.0).to_vec()
    }

    /// Returns the same token for the same key, `purpose` and `inputs`. The key is not stored, so the database and the
    /// server's secret together do not give the token.
    pub(crate) fn derive_token(self, tx: &StudioTx, purpose: &str, inputs: &[&str]) -> Result<Token> {
        Ok(Token::from_bytes(tx.keys().derive(purpose, tx.studio_id(), &serde_json::to_vec(&(self.0, inputs))?)))
    }
}
