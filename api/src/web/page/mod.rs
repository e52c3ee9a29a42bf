//! The extractors, responses and middleware of the server-rendered pages.

mod assets;
mod confirmation;
pub(crate) mod cookies;
mod dispatch;
mod error_pages;
mod flash;
mod form;
mod local_path;
mod next_url;
mod preview;
mod redirect;
mod rejected_form;
mod replay;
mod request;
mod routes;
mod submitted_form;
mod template;

pub(crate) use assets::serve_asset;
pub(crate) use cookies::{build_session_cookie, read_session_token, resolve_language};
pub(crate) use dispatch::{call_with_origin_check, dispatch_page};
pub(crate) use error_pages::{render_error_page, render_suspended_page};
pub(crate) use flash::FlashMessage;
pub(crate) use form::{Form, NoFields};
pub(crate) use local_path::parse_local_path;
pub(crate) use next_url::{NextParams, append_next_parameter, build_sign_in_url, resolve_next_url};
pub(crate) use preview::Preview;
pub(crate) use redirect::Redirect;
pub(crate) use request::Page;
pub(crate) use routes::Routes;
pub(crate) use submitted_form::PAGE_FIELD;
pub(crate) use template::{Template, TemplateInput, render_front};
