use binjari_domain as domain;
use binjari_domain::kernel::idempotency::StoredResponse;
use poem::{IntoResponse, Response, http::StatusCode};
use serde_json::json;

use super::flash::{Flash, FlashMessage};

/// A `303 See Other`, with the message that its target shows.
#[derive(Clone)]
pub(crate) struct Redirect {
    location: String,
    flash: Option<Flash>,
}

impl Redirect {
    pub fn to(location: impl Into<String>) -> Self {
        Self { location: location.into(), flash: None }
    }

    pub fn with_flash(self, message: impl FlashMessage) -> Self {
        Self { flash: Some(Flash::new(&self.location, json!(message))), ..self }
    }

    /// Call it after `with_flash`, which matches its message to the path alone.
    pub(super) fn with_anchor(self, anchor: Option<&str>) -> Self {
        match anchor {
            Some(anchor) => Self { location: format!("{}#{anchor}", self.location), ..self },
            None => self,
        }
    }

    /// Returns the response, and its copy for the idempotency record.
    pub(super) fn encode(self) -> domain::Result<(Response, StoredResponse)> {
        let stored = StoredResponse {
            status: StatusCode::SEE_OTHER.as_u16(),
            location: Some(self.location.clone()),
            // The message may name a member, so it is stored in `body`, which erasure covers.
            body: serde_json::to_string(&self.flash)?,
        };
        Ok((self.into_response(), stored))
    }

    /// An erased `body` yields a redirect without a message.
    pub(super) fn decode(stored: StoredResponse) -> domain::Result<Response> {
        let flash = serde_json::from_str(&stored.body).ok();
        Ok(Self { location: stored.location.unwrap_or_default(), flash }.into_response())
    }
}

impl IntoResponse for Redirect {
    fn into_response(self) -> Response {
        let mut response = poem::web::Redirect::see_other(self.location).into_response();
        if let Some(flash) = self.flash {
            response.set_data(flash);
        }
        response
    }
}
