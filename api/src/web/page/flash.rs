//! The message that confirms a write, shown once on the page that the write redirects to.
//!
//! It is carried in a cookie, so that a reload, Back or a live refresh cannot show it again, and no name is in a URL.

use std::collections::BTreeMap;

use binjari_templates::Translator;
use poem::{Request, Response, http::header};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{cookies::FLASH, local_path::parse_local_path};
use crate::web::app::App;

/// An enum whose name ends in `Flash`, with `#[serde(tag = "key", rename_all = "snake_case")]`.
///
/// The variant `MemberAdded` is the Fluent message `done-member_added`, and its fields are the arguments. `count` is a
/// number, and `undo` is the action of a form without fields that reverses the write.
pub(crate) trait FlashMessage: Serialize {}

/// A [`FlashMessage`] as the cookie and the idempotency record store it.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Flash {
    /// The only path that shows it, so that another tab does not consume it.
    path: String,
    key: String,
    arguments: BTreeMap<String, String>,
}

/// A flash message in the page's language.
#[derive(Serialize)]
pub(super) struct FlashView {
    message: String,
    undo_action: Option<String>,
}

impl Flash {
    /// `message` is a serialized [`FlashMessage`], for the page at `url`.
    pub fn new(url: &str, message: Value) -> Self {
        let fields = message.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
        let mut arguments: BTreeMap<_, _> = fields
            .map(|(name, value)| (name.clone(), value.as_str().map_or_else(|| value.to_string(), String::from)))
            .collect();
        let path = url.split_once('?').map_or(url, |(path, _)| path);
        Self { path: path.into(), key: arguments.remove("key").unwrap_or_default(), arguments }
    }

    /// Returns the pending message for this navigation. A script's `fetch` gets none.
    pub fn from_cookie(app: &App, request: &Request) -> Option<Self> {
        let is_navigation = request.header("x-requested-with").is_none();
        let flash: Self = serde_json::from_str(&FLASH.read(app, request)?).ok()?;
        (is_navigation && flash.path == request.uri().path()).then_some(flash)
    }

    /// Sets the cookie for the message that a redirect carries.
    pub fn set_cookie(app: &App, response: &mut Response) {
        let value = response.data::<Self>().and_then(|flash| serde_json::to_string(flash).ok());
        if let Some(value) = value {
            append_cookie(response, &FLASH.set(app, &value));
        }
    }

    pub fn clear_cookie(app: &App, response: &mut Response) {
        append_cookie(response, &FLASH.clear(app));
    }

    pub fn translate(&self, translator: &Translator, is_in_setup: bool) -> Option<FlashView> {
        let arguments = self.arguments.iter().map(|(name, value)| match value.parse::<i64>() {
            Ok(count) if name == "count" => (name.clone(), Value::from(count)),
            _ => (name.clone(), Value::from(value.as_str())),
        });
        let key = format!("done-{}", self.key);
        let key = translator.find_setup_variant(&key, is_in_setup).unwrap_or(key);
        // The client can edit the cookie, so an unknown key is not logged, and an invalid argument is only a warning.
        if !translator.has_message(&key) {
            return None;
        }
        let message = translator.translate(&key, &Value::Object(arguments.collect()));
        Some(FlashView {
            message: message.inspect_err(|error| tracing::warn!(%error, "cannot translate a flash message")).ok()?,
            undo_action: self.arguments.get("undo").filter(|action| parse_local_path(action).is_some()).cloned(),
        })
    }
}

fn append_cookie(response: &mut Response, cookie: &str) {
    // A cookie's value is percent-encoded, so it is always a valid header value.
    if let Ok(value) = cookie.parse() {
        response.headers_mut().append(header::SET_COOKIE, value);
    }
}
