use std::{collections::BTreeMap, str::FromStr, sync::Arc};

use binjari_domain as domain;
use binjari_domain::kernel::{StudioTx, ValidationErrorKind, WriteRunner, idempotency::IdempotencyKey};
use poem::{FromRequest, Request, RequestBody, Response};
use poem_openapi::types::MaybeUndefined;
use serde::{Deserialize, de::DeserializeOwned};

use super::{flash::FlashMessage, redirect::Redirect, submitted_form::SubmittedForm};
use crate::web::{
    context::RequestContext, error::Result, fields::parse_fields, request_data::get_request_data, role::Role,
};

/// A form that a caller with role `R` posted, parsed as `T`.
pub(crate) struct Form<R, T> {
    pub principal: R,
    pub input: T,
    pub context: Arc<RequestContext>,
    pub(super) submitted: Arc<SubmittedForm>,
    idempotency_key: Option<IdempotencyKey>,
}

#[derive(Deserialize)]
pub(crate) struct NoFields {}

impl<R, T> Form<R, T> {
    /// The raw body, for fields whose names are not known in advance.
    pub fn body(&self) -> &[u8] {
        &self.submitted.body
    }

    pub fn fields(&self) -> &BTreeMap<String, String> {
        &self.submitted.fields
    }

    /// Parses the ticked checkboxes that are named `GROUP.VALUE`. Their names differ, since a name has one value.
    pub fn list_checked<V: FromStr>(&self, group: &'static str) -> Result<Vec<V>> {
        let values = self.fields().keys().filter_map(|name| name.strip_prefix(group)?.strip_prefix('.'));
        values.map(|value| value.parse().map_err(|_| ValidationErrorKind::Unknown.at(group).into())).collect()
    }

    /// Returns `parsed`, or `Null` if the field `name` was posted empty. Parsing treats an empty field as absent.
    pub fn get_nullable<V>(&self, name: &str, parsed: MaybeUndefined<V>) -> MaybeUndefined<V> {
        if self.fields().get(name).is_some_and(String::is_empty) { MaybeUndefined::Null } else { parsed }
    }

    /// Returns a redirect to the form's page, which then shows `message`.
    pub fn redirect_back(&self, message: impl FlashMessage) -> Redirect {
        Redirect::to(self.submitted.page_url()).with_flash(message).with_anchor(self.submitted.find_anchor())
    }

    /// Runs `operation` in one transaction, at most once per idempotency key, and responds with its redirect.
    pub fn run(
        &self,
        operation: impl AsyncFnOnce(&mut StudioTx) -> domain::Result<Redirect> + Clone,
    ) -> impl Future<Output = Result<Response>> {
        self.build_runner().run(operation, Redirect::encode, Redirect::decode)
    }

    /// Like `run`, for a `message` that does not depend on the result of `operation`.
    pub fn run_and_redirect_back<U>(
        &self,
        message: impl FlashMessage,
        operation: impl AsyncFnOnce(&mut StudioTx) -> domain::Result<U> + Clone,
    ) -> impl Future<Output = Result<Response>> {
        let redirect = self.redirect_back(message);
        self.build_runner().run(operation, move |_| redirect.clone().encode(), Redirect::decode)
    }

    /// Runs `operation`, whose result is rendered immediately and never stored. A retry fails with `already_shown`.
    pub(super) fn run_without_replay<U>(
        &self,
        operation: impl AsyncFnOnce(&mut StudioTx) -> domain::Result<U> + Clone,
    ) -> impl Future<Output = Result<U>> {
        self.build_runner().run_without_replay(operation)
    }

    pub(super) fn build_runner(&self) -> WriteRunner<'_> {
        self.context.build_write_runner(self.idempotency_key.as_ref())
    }
}

impl<'a, R: Role, T: DeserializeOwned> FromRequest<'a> for Form<R, T> {
    async fn from_request(request: &'a Request, _: &mut RequestBody) -> poem::Result<Self> {
        let Form { principal, input: (), context, submitted, idempotency_key } = extract_unparsed_form(request)?;
        Ok(Self { principal, input: parse_fields(&submitted.body)?, context, submitted, idempotency_key })
    }
}

/// The part of the extractor that does not depend on the input type, and so is compiled once per role.
fn extract_unparsed_form<R: Role>(request: &Request) -> Result<Form<R, ()>> {
    let context = get_request_data::<RequestContext>(request)?;
    let submitted = get_request_data::<SubmittedForm>(request)?;
    let principal = context.require_role()?;
    let idempotency_key = submitted.build_idempotency_key(&context, request)?;
    Ok(Form { principal, input: (), context, submitted, idempotency_key })
}
