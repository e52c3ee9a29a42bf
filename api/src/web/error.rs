use binjari_domain::{
    Error,
    identity::violations::WRONG_CODE,
    kernel::{ValidationErrorKind, violations::IDEMPOTENCY_KEY_REUSED},
    platform::violations::WRONG_CREDENTIALS,
};
use binjari_templates::Translator;
use poem::{
    Response,
    error::ResponseError,
    http::{StatusCode, header},
};
use poem_openapi::error::{ParseParamError, ParsePathError};
use serde_json::{Value, json};

use super::telemetry::InternalErrorCause;

pub(crate) type Result<T, E = HttpError> = std::result::Result<T, E>;

/// The error of a request. Pages and the JSON API give it the same status, code and message.
#[derive(Debug, thiserror::Error)]
pub(crate) enum HttpError {
    #[error(transparent)]
    Domain(#[from] Error),
    #[error("not signed in")]
    Unauthenticated,
    #[error("cross-origin write request")]
    CrossOrigin,
    #[error("the studio is suspended")]
    Suspended,
    #[error("the request body is too large")]
    PayloadTooLarge,
    #[error("timed out reading the request body")]
    RequestTimeout,
    #[error("the method is not allowed")]
    MethodNotAllowed,
}

impl HttpError {
    pub const NOT_FOUND: Self = Self::Domain(Error::NotFound);
    pub const FORBIDDEN: Self = Self::Domain(Error::Forbidden);

    pub fn code(&self) -> &'static str {
        match self {
            Self::Domain(Error::RuleViolation(violation)) => violation.code(),
            Self::Domain(Error::Validation(_)) => "invalid_input",
            Self::Domain(Error::NotFound) => "not_found",
            Self::Domain(Error::RateLimited { .. }) => "too_many_requests",
            Self::Domain(Error::Unavailable | Error::TransactionConflict) => "busy",
            Self::Domain(Error::Internal(_)) => "internal",
            Self::Unauthenticated => "signed_out",
            Self::Domain(Error::Forbidden) => "wrong_role",
            Self::CrossOrigin => "foreign_origin",
            Self::Suspended => "studio_suspended",
            Self::PayloadTooLarge => "too_large",
            Self::RequestTimeout => "too_slow",
            Self::MethodNotAllowed => "method_not_allowed",
        }
    }

    /// Returns the input field that the caller can change to resolve the error.
    pub fn field(&self) -> Option<&str> {
        match self {
            Self::Domain(Error::RuleViolation(violation)) => violation.field(),
            Self::Domain(Error::Validation(invalid)) => Some(&invalid.field),
            _ => None,
        }
    }

    /// Returns the translated label of the field.
    pub fn label(&self, translator: &Translator) -> Option<String> {
        self.field()
            .map(|field| translator.translate(&format!("field-{field}"), &Value::Null).unwrap_or_else(|_| field.into()))
    }

    pub fn validation_kind(&self) -> Option<ValidationErrorKind> {
        match self {
            Self::Domain(Error::Validation(invalid)) => Some(invalid.kind),
            _ => None,
        }
    }

    pub fn message(&self, translator: &Translator) -> String {
        let (key, arguments) = match (self.validation_kind(), self.retry_after()) {
            (Some(kind), _) => (format!("problem-{}", kind.code()), json!(kind)),
            (_, Some(seconds @ 3601..)) => ("failure-wait_hours".into(), json!({ "hours": seconds.div_ceil(3600) })),
            (_, Some(seconds @ 121..)) => ("failure-wait_minutes".into(), json!({ "minutes": seconds.div_ceil(60) })),
            (_, seconds) => (format!("failure-{}", self.code()), json!({ "seconds": seconds })),
        };
        translator.translate(&key, &arguments).unwrap_or(key)
    }

    /// Sets this error's status and headers on `response`.
    pub fn apply_to_response(&self, mut response: Response) -> Response {
        if let Self::Domain(Error::Internal(cause)) = self {
            response.set_data(InternalErrorCause(cause.clone()));
        }
        response.set_status(self.status());
        if let Some(seconds) = self.retry_after() {
            response.headers_mut().insert(header::RETRY_AFTER, seconds.into());
        }
        response
    }

    fn retry_after(&self) -> Option<u64> {
        match self {
            Self::Domain(Error::RateLimited { retry_after }) => {
                Some(retry_after.num_milliseconds().unsigned_abs().div_ceil(1000))
            }
            Self::Domain(Error::Unavailable | Error::TransactionConflict) => Some(1),
            _ => None,
        }
    }
}

impl ResponseError for HttpError {
    fn status(&self) -> StatusCode {
        match self {
            Self::Domain(Error::RuleViolation(WRONG_CODE | WRONG_CREDENTIALS)) | Self::Unauthenticated => {
                StatusCode::UNAUTHORIZED
            }
            // The IETF draft for `Idempotency-Key` gives 422 for a key that is reused with another payload.
            Self::Domain(Error::RuleViolation(IDEMPOTENCY_KEY_REUSED)) => StatusCode::UNPROCESSABLE_ENTITY,
            Self::Domain(Error::RuleViolation(_)) => StatusCode::CONFLICT,
            Self::Domain(Error::Validation(_)) => StatusCode::UNPROCESSABLE_ENTITY,
            Self::Domain(Error::NotFound) => StatusCode::NOT_FOUND,
            Self::Domain(Error::RateLimited { .. }) => StatusCode::TOO_MANY_REQUESTS,
            Self::Domain(Error::Unavailable | Error::TransactionConflict) => StatusCode::SERVICE_UNAVAILABLE,
            Self::Domain(Error::Internal(_)) => StatusCode::INTERNAL_SERVER_ERROR,
            Self::Domain(Error::Forbidden) | Self::CrossOrigin | Self::Suspended => StatusCode::FORBIDDEN,
            Self::PayloadTooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::RequestTimeout => StatusCode::REQUEST_TIMEOUT,
            Self::MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
        }
    }
}

/// poem wraps a handler's error in the same type as those of its router and extractors.
impl From<poem::Error> for HttpError {
    fn from(error: poem::Error) -> Self {
        if let Some(parameter) = error.downcast_ref::<ParseParamError>() {
            return ValidationErrorKind::Malformed.at(parameter.name).into();
        }
        // A malformed id identifies no resource, so it is a 404.
        if error.is::<ParsePathError>() || error.is::<poem::error::ParsePathError>() {
            return Self::NOT_FOUND;
        }
        error.downcast().unwrap_or_else(|other| match other.status() {
            StatusCode::NOT_FOUND => Self::NOT_FOUND,
            StatusCode::METHOD_NOT_ALLOWED => Self::MethodNotAllowed,
            status if status.is_client_error() => ValidationErrorKind::Malformed.at("request").into(),
            _ => Error::Internal(other.to_string()).into(),
        })
    }
}

impl From<anyhow::Error> for HttpError {
    fn from(error: anyhow::Error) -> Self {
        Error::Internal(format!("{error:#}")).into()
    }
}
