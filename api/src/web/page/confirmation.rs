//! Preview and confirmation, as one form.
//!
//! A preview is the operation itself, rolled back, so it cannot differ from the write. The form that shows it carries
//! digests of the outcome and of the inputs, and the operation commits only if it reproduces both.

use std::collections::BTreeMap;

use binjari_domain as domain;
use binjari_domain::{
    Error,
    kernel::{StudioTx, idempotency::StoredResponse, violations::CHANGED_SINCE},
};
use binjari_templates::calculate_digest;
use poem::Response;
use serde::Serialize;
use serde_json::Value;

use super::{form::Form, preview::Preview, redirect::Redirect, submitted_form::SubmittedForm};
use crate::web::error::{HttpError, Result};

const OUTCOME_FIELD: &str = "_outcome";
const INPUTS_FIELD: &str = "_inputs";
/// Free text, which is saved verbatim and decides no outcome.
const UNPREVIEWED_FIELDS: [&str; 2] = ["reason", "note"];

impl<R, T> Form<R, T> {
    /// Runs `operation`, which returns its outcome and a redirect, and commits it if the form confirms that outcome.
    /// Otherwise the form's page is shown again with a [`Preview`]. The outcome must be deterministic: it holds no
    /// generated id and no current time.
    pub async fn run_confirmed<O: Serialize>(
        &self,
        operation: impl AsyncFnOnce(&mut StudioTx) -> domain::Result<(O, Redirect)> + Clone,
    ) -> Result<Response> {
        let mut confirmation = Confirmation { submitted: &self.submitted, preview: None };
        let encode = |(outcome, redirect)| confirmation.check(serde_json::to_value::<O>(outcome)?, redirect);
        let result = self.build_runner().run(operation, encode, Redirect::decode).await;
        confirmation.into_response(result)
    }
}

/// Compares a submitted form with the outcome of its operation.
struct Confirmation<'a> {
    submitted: &'a SubmittedForm,
    /// Set if the form does not confirm the outcome.
    preview: Option<Preview>,
}

impl Confirmation<'_> {
    /// Encodes `redirect` if the form confirms `outcome`.
    fn check(&mut self, outcome: Value, redirect: Redirect) -> domain::Result<(Response, StoredResponse)> {
        let SubmittedForm { fields, action, .. } = self.submitted;
        let (confirmed_digest, inputs_digest) = (fields.get(OUTCOME_FIELD), calculate_inputs_digest(fields));
        if confirmed_digest == Some(&calculate_digest(&outcome))
            && fields.get(INPUTS_FIELD).is_none_or(|previewed| *previewed == inputs_digest)
        {
            return redirect.encode();
        }
        self.preview = Some(Preview {
            outcome,
            action: Some(action.clone()),
            inputs_digest: Some(inputs_digest),
            is_changed: confirmed_digest.is_some(),
        });
        // The error rolls back, and a retry of a committed request still gets the stored response.
        Err(CHANGED_SINCE.into())
    }

    /// If the outcome is unconfirmed, returns an empty response with the [`Preview`], which `dispatch_page` renders.
    fn into_response(self, result: Result<Response>) -> Result<Response> {
        match (result, self.preview) {
            (Err(HttpError::Domain(Error::RuleViolation(CHANGED_SINCE))), Some(preview)) => {
                Ok(Response::builder().extension(preview).finish())
            }
            (result, _) => result,
        }
    }
}

fn calculate_inputs_digest(fields: &BTreeMap<String, String>) -> String {
    let inputs = fields.iter().filter(|(name, value)| {
        !name.starts_with('_') && !UNPREVIEWED_FIELDS.contains(&name.as_str()) && !value.trim().is_empty()
    });
    calculate_digest(&inputs.map(|(name, value)| (name.clone(), Value::from(value.trim()))).collect())
}
