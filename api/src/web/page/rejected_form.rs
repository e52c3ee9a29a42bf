use std::collections::BTreeMap;

use binjari_templates::{FieldError, Submission, Translator};
use serde::Serialize;
use serde_json::Value;

use super::{preview::Preview, submitted_form::SubmittedForm};
use crate::web::error::{HttpError, Result};

/// A form that was not saved, with the error, for the page that renders it again.
#[derive(Serialize)]
pub(crate) struct RejectedForm {
    action: String,
    pub code: &'static str,
    field: Option<String>,
    /// The label of `field`, in the caller's language.
    label: Option<String>,
    message: String,
    fields: BTreeMap<String, String>,
    #[serde(skip)]
    pub body: Vec<u8>,
    #[serde(skip)]
    pub preview: Option<Preview>,
}

impl RejectedForm {
    pub(super) fn from_error(submitted: &SubmittedForm, error: &HttpError, translator: &Translator) -> Self {
        Self {
            field: error.field().map(String::from),
            label: error.label(translator),
            ..Self::new(submitted, error.code(), error.message(translator))
        }
    }

    /// For a valid form whose `preview` has not been confirmed.
    pub(super) fn from_preview(submitted: &SubmittedForm, preview: Preview, translator: &Translator) -> Result<Self> {
        let (code, message_key) =
            if preview.is_changed { ("changed", "form-changed") } else { ("unconfirmed", "form-unsaved") };
        let message = translator.translate(message_key, &Value::Null)?;
        Ok(Self { preview: Some(preview), ..Self::new(submitted, code, message) })
    }

    pub(super) fn as_submission(&self) -> Submission<'_> {
        let error = self.field.as_deref().map(|field| FieldError { field, message: &self.message });
        Submission { action: &self.action, fields: &self.fields, error }
    }

    fn new(submitted: &SubmittedForm, code: &'static str, message: String) -> Self {
        Self {
            action: submitted.action.clone(),
            code,
            field: None,
            label: None,
            message,
            fields: submitted.fields.clone(),
            body: submitted.body.clone(),
            preview: None,
        }
    }
}
