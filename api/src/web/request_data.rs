use std::sync::Arc;

use binjari_domain::Error;
use poem::Request;

use super::error::Result;

/// Returns the `T` that the service attached to `request` before routing it.
pub(crate) fn get_request_data<T: Send + Sync + 'static>(request: &Request) -> Result<Arc<T>> {
    let missing = || Error::Internal(format!("request data `{}` is missing", std::any::type_name::<T>())).into();
    request.data::<Arc<T>>().cloned().ok_or_else(missing)
}
