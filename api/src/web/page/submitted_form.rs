use std::{collections::BTreeMap, sync::Arc};

use binjari_domain::kernel::idempotency::IdempotencyKey;
use poem::{
    Request,
    http::{HeaderMap, Uri},
};
use url::form_urlencoded;

use super::local_path::parse_local_path;
use crate::web::{body::read_body, context::RequestContext, error::Result};

/// The hidden field with the URL of the page that contained the form.
pub(crate) const PAGE_FIELD: &str = "_page";
/// The optional hidden field with the id of the element to which the page scrolls after the form is saved.
const ANCHOR_FIELD: &str = "_anchor";
const MAX_ANCHOR_LENGTH: usize = 64;
/// The hidden field with a key that is unique to each rendering of the form.
const IDEMPOTENCY_KEY_FIELD: &str = "_key";
/// The parameters that select what a page shows: its period, and the calendar's state.
const VIEW_PARAMETERS: &[&str] = &["day", "week", "month", "view", "by", "instructor_id", "room_id", "lesson"];

/// A posted form, before parsing.
pub(super) struct SubmittedForm {
    pub action: String,
    pub body: Vec<u8>,
    pub fields: BTreeMap<String, String>,
    pub headers: HeaderMap,
}

impl SubmittedForm {
    /// Reads the body of a write request, and attaches it to `request` for the `Form` extractor.
    pub async fn take(request: &mut Request) -> Result<Option<Arc<Self>>> {
        if request.method().is_safe() {
            return Ok(None);
        }
        // A multipart body is left for its handler. Such a form has its other fields in the query string.
        let body = if request.content_type().is_some_and(|kind| kind.starts_with("multipart/")) {
            request.uri().query().unwrap_or_default().into()
        } else {
            let body = request.take_body();
            read_body(request, body).await?
        };
        let fields = form_urlencoded::parse(&body).into_owned().collect();
        let submitted =
            Arc::new(Self { action: request.uri().path().into(), body, fields, headers: request.headers().clone() });
        request.set_data(submitted.clone());
        Ok(Some(submitted))
    }

    pub fn page_uri(&self) -> Option<Uri> {
        parse_local_path(self.fields.get(PAGE_FIELD)?)
    }

    /// Returns the URL of the form's page, with only its [`VIEW_PARAMETERS`].
    pub fn page_url(&self) -> String {
        let page_uri = self.page_uri().unwrap_or_default();
        let query = form_urlencoded::parse(page_uri.query().unwrap_or_default().as_bytes());
        let retained = query.filter(|(name, _)| VIEW_PARAMETERS.contains(&&**name));
        match form_urlencoded::Serializer::new(String::new()).extend_pairs(retained).finish() {
            query if query.is_empty() => page_uri.path().into(),
            query => format!("{}?{query}", page_uri.path()),
        }
    }

    pub fn find_anchor(&self) -> Option<&str> {
        let is_element_id = |anchor: &&str| {
            anchor.len() <= MAX_ANCHOR_LENGTH && anchor.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
        };
        self.fields.get(ANCHOR_FIELD).map(String::as_str).filter(is_element_id)
    }

    pub fn raw_idempotency_key(&self) -> Option<&str> {
        self.fields.get(IDEMPOTENCY_KEY_FIELD).map(String::as_str)
    }

    pub fn build_idempotency_key(&self, context: &RequestContext, request: &Request) -> Result<Option<IdempotencyKey>> {
        context.build_idempotency_key(IDEMPOTENCY_KEY_FIELD, self.raw_idempotency_key(), request, &self.body)
    }
}
