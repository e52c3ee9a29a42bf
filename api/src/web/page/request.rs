use std::sync::Arc;

use binjari_domain::kernel::PageRequest;
use binjari_templates::refill_form;
use poem::{FromRequest, IntoResponse, Request, RequestBody, Response, http::Uri, web::Html};
use serde::de::DeserializeOwned;

use super::{
    flash::Flash,
    rejected_form::RejectedForm,
    template::{Renderer, Template, TemplateInput},
};
use crate::web::{
    context::RequestContext, error::Result, fields::parse_fields, pagination::Pagination,
    request_data::get_request_data, role::Role,
};

/// A request for a page, by a caller with role `R`.
pub(crate) struct Page<R> {
    pub principal: R,
    pub context: Arc<RequestContext>,
    pub rejected_form: Option<Arc<RejectedForm>>,
    flash: Option<Flash>,
    uri: Uri,
}

impl<R> Page<R> {
    pub fn query<T: DeserializeOwned>(&self) -> Result<T> {
        parse_fields(self.query_string().as_bytes())
    }

    /// Returns the requested page of the page's list.
    pub fn paging(&self) -> Result<PageRequest> {
        Ok(Pagination::from_page_query(self.query_string())?.0)
    }

    pub async fn with_replica(self) -> Self {
        Self { context: self.context.with_replica().await, ..self }
    }

    pub fn render(&self, page: &impl Template) -> Result<Response> {
        self.render_input(TemplateInput::new(page)?)
    }

    pub fn render_input(&self, mut input: TemplateInput) -> Result<Response> {
        let (context, rejected_form) = (&*self.context, self.rejected_form.as_deref());
        let is_in_setup = !context.studio.settings.is_live;
        input.variables.insert("is_in_setup", &is_in_setup);
        input.variables.insert("today", &context.today());
        // A submitted form's preview replaces the page's own. Without either, `preview` is null.
        let preview = rejected_form.and_then(|form| form.preview.as_ref());
        if preview.is_some() || !input.variables.contains_key("preview") {
            input.variables.insert("preview", &preview);
        }

        let mut html = Renderer {
            current_url: &self.uri.to_string(),
            rejected_form,
            flash: self.flash.as_ref().and_then(|flash| flash.translate(context.translator(), is_in_setup)),
            ..Renderer::new(&context.app, context.language, Some(context))
        }
        .render(input)?;
        if let Some(rejected_form) = rejected_form {
            html = refill_form(&html, &rejected_form.as_submission())?;
        }
        let mut response = Html(html).into_response();
        if self.flash.is_some() {
            Flash::clear_cookie(&context.app, &mut response);
        }
        Ok(response)
    }

    fn query_string(&self) -> &str {
        self.uri.query().unwrap_or_default()
    }
}

impl<'a, R: Role> FromRequest<'a> for Page<R> {
    async fn from_request(request: &'a Request, _: &mut RequestBody) -> poem::Result<Self> {
        let context = get_request_data::<RequestContext>(request)?;
        let rejected_form = request.data::<Arc<RejectedForm>>().cloned();
        let flash = Flash::from_cookie(&context.app, request).filter(|_| rejected_form.is_none());
        Ok(Self { principal: context.require_role()?, rejected_form, flash, uri: request.uri().clone(), context })
    }
}
