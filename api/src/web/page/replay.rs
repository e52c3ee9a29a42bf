//! Second submissions of forms whose result is a secret, which the idempotency record cannot store.

use binjari_domain as domain;
use binjari_domain::{
    Error,
    identity::sign_in::FormKey,
    kernel::{StudioTx, violations::ALREADY_SHOWN},
};

use super::form::Form;
use crate::web::error::{HttpError, Result};

impl<R, T> Form<R, T> {
    /// For an operation that issues a code or a token, and returns the same one for the same key.
    pub fn form_key(&self) -> Option<FormKey<'_>> {
        FormKey::parse(self.submitted.raw_idempotency_key()?)
    }

    /// Runs `read`, whose only write is its audit log entry. A second submission reads again, and is not logged again.
    pub async fn run_logged_read<U>(
        &self,
        read: impl AsyncFnOnce(&mut StudioTx) -> domain::Result<U> + Clone,
    ) -> Result<U> {
        match self.run_without_replay(read.clone()).await {
            Err(HttpError::Domain(Error::RuleViolation(ALREADY_SHOWN))) => self.context.dry_run(read).await,
            result => result,
        }
    }
}
