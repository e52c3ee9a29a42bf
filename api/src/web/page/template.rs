//! Rendering a page's typed context within the layout.

use binjari_domain as domain;
use binjari_domain::{
    Error,
    kernel::{Caller, PermissionSet, Staff},
    platform::Operator,
};
use binjari_entity::{Language, Role};
use binjari_templates::TemplateContext;
use poem::{IntoResponse, Request, Response, web::Html};
use serde::Serialize;
use serde_json::Value;

use super::{cookies::resolve_language, flash::FlashView, rejected_form::RejectedForm};
use crate::web::{app::App, context::RequestContext, error::Result};

/// The context of a page: a struct whose fields are the variables of the template at `PATH`.
pub(crate) trait Template: Serialize {
    const PATH: &str;
}

/// A serialized [`Template`]. Rendering takes this type, so that it is compiled once.
pub(crate) struct TemplateInput {
    path: &'static str,
    pub variables: TemplateContext,
}

/// Renders a page of the base domain, which belongs to no studio.
pub(crate) fn render_front(app: &App, request: &Request, page: &impl Template) -> Result<Response> {
    Renderer::new(app, resolve_language(app, request), None).render_response(page)
}

impl TemplateInput {
    pub fn new<T: Template>(page: &T) -> domain::Result<Self> {
        match TemplateContext::from_serialize(page) {
            Ok(variables) => Ok(Self { path: T::PATH, variables }),
            Err(error) => Err(Error::Internal(format!("cannot serialize the context of {}: {error}", T::PATH))),
        }
    }
}

/// Adds the variables that every page has.
pub(super) struct Renderer<'a> {
    pub app: &'a App,
    pub language: Language,
    /// `None` on the base domain, and for an error before the studio is resolved.
    pub context: Option<&'a RequestContext>,
    pub current_url: &'a str,
    pub rejected_form: Option<&'a RejectedForm>,
    pub flash: Option<FlashView>,
}

/// The values that the layout reads as `layout`.
#[derive(Default, Serialize)]
struct LayoutContext<'a> {
    studio: Option<String>,
    /// The studio's origin. `None` on the console.
    origin: Option<String>,
    caller: Option<&'a Caller>,
    /// The caller's staff role.
    role: Option<Role>,
    /// True if the caller's login is linked to an instructor resource.
    teaches: bool,
    /// The permissions that the caller has in the whole studio.
    can: PermissionSet,
    operator: Option<&'a Operator>,
    uses_appointments: bool,
    uses_rentals: bool,
    /// The URL of the demo's guide, on a sample studio.
    guide: Option<String>,
    flash: Option<FlashView>,
}

impl<'a> Renderer<'a> {
    pub fn new(app: &'a App, language: Language, context: Option<&'a RequestContext>) -> Self {
        Self { app, language, context, current_url: "/", rejected_form: None, flash: None }
    }

    pub fn render_response(self, page: &impl Template) -> Result<Response> {
        Ok(Html(self.render(TemplateInput::new(page)?)?).into_response())
    }

    pub fn render(self, TemplateInput { path, mut variables }: TemplateInput) -> Result<String> {
        let layout = self.context.map(LayoutContext::from_context).transpose()?.unwrap_or_default();
        variables.insert("layout", &LayoutContext { flash: self.flash, ..layout });
        variables.insert("current_url", self.current_url);
        variables.insert("rejected_form", &self.rejected_form);
        if let Some(context) = self.context {
            variables.insert("zone", &context.studio.settings.timezone);
        }
        Ok(self.app.templates.render(self.language, path, &variables)?)
    }
}

impl<'a> LayoutContext<'a> {
    fn from_context(context: &'a RequestContext) -> Result<Self> {
        let RequestContext { app, studio, caller, operator, .. } = context;
        let (name, origin) = if context.is_console() {
            (context.translator().translate("console", &Value::Null)?, None)
        } else {
            (studio.name.clone(), Some(app.site.studio_origin(&studio.slug)))
        };
        let staff = caller.as_ref().and_then(Caller::as_staff);
        Ok(Self {
            studio: Some(name),
            origin,
            caller: caller.as_ref(),
            role: staff.map(Staff::role),
            teaches: staff.and_then(Staff::resource_id).is_some(),
            can: staff.map(Staff::permissions).unwrap_or_default(),
            operator: operator.as_ref(),
            uses_appointments: studio.settings.uses_appointments,
            uses_rentals: studio.settings.uses_rentals,
            guide: app.demo_slugs.contains(&studio.slug.as_str()).then(|| app.site.origin()),
            flash: None,
        })
    }
}
