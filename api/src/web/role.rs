use binjari_domain::{
    kernel::{Caller, Member, Staff},
    platform::Operator,
};

use super::{
    context::RequestContext,
    error::{HttpError, Result},
};

/// The role that a handler requires. The value is the proof of authorization that domain operations take.
pub(crate) trait Role: Sized + Send + Sync + 'static {
    fn from_context(context: &RequestContext) -> Result<Self>;
}

impl RequestContext {
    pub fn require_role<R: Role>(&self) -> Result<R> {
        R::from_context(self)
    }
}

/// Anyone, signed in or not.
impl Role for () {
    fn from_context(_: &RequestContext) -> Result<Self> {
        Ok(())
    }
}

impl Role for Caller {
    fn from_context(context: &RequestContext) -> Result<Self> {
        context.caller.clone().ok_or(HttpError::Unauthenticated)
    }
}

impl Role for Member {
    fn from_context(context: &RequestContext) -> Result<Self> {
        context.caller.as_ref().ok_or(HttpError::Unauthenticated)?.as_member().ok_or(HttpError::FORBIDDEN)
    }
}

impl Role for Staff {
    fn from_context(context: &RequestContext) -> Result<Self> {
        context.caller.as_ref().ok_or(HttpError::Unauthenticated)?.as_staff().ok_or(HttpError::FORBIDDEN)
    }
}

impl Role for Operator {
    fn from_context(context: &RequestContext) -> Result<Self> {
        context.operator.clone().ok_or(HttpError::Unauthenticated)
    }
}
