use std::time::Duration;

use binjari_domain::{Error, kernel::ValidationErrorKind, workflows::import::MAX_FILE_BYTES};
use poem::{Body, Request, http::header};
use tokio::{io::AsyncReadExt, sync::OwnedSemaphorePermit};

use super::{
    context::RequestContext,
    error::{HttpError, Result},
};

const MAX_BODY_BYTES: usize = 64 * 1024;
/// A file plus its multipart envelope.
const MAX_UPLOAD_BYTES: usize = MAX_FILE_BYTES + MAX_BODY_BYTES;

/// An upload takes one permit of `App::upload_permits` for each of these, which bounds the bytes in memory.
const UPLOAD_BYTES_PER_PERMIT: usize = 3 * 1024 * 1024;

const BODY_READ_TIMEOUT: Duration = Duration::from_secs(15);
const UPLOAD_READ_TIMEOUT: Duration = Duration::from_mins(2);

pub(crate) async fn read_body(request: &Request, body: Body) -> Result<Vec<u8>> {
    read_with_limit(request, body, MAX_BODY_BYTES, BODY_READ_TIMEOUT).await
}

/// Reads a roster file. Keep the permit for as long as the bytes are in memory.
pub(crate) async fn read_file(
    context: &RequestContext,
    request: &Request,
    body: Body,
) -> Result<(Vec<u8>, OwnedSemaphorePermit)> {
    let byte_count = get_content_length(request).unwrap_or(MAX_UPLOAD_BYTES).clamp(1, MAX_UPLOAD_BYTES);
    let permit_count = byte_count.div_ceil(UPLOAD_BYTES_PER_PERMIT) as u32;
    let permit =
        context.app.upload_permits.clone().try_acquire_many_owned(permit_count).map_err(|_| Error::Unavailable)?;
    Ok((read_with_limit(request, body, MAX_UPLOAD_BYTES, UPLOAD_READ_TIMEOUT).await?, permit))
}

async fn read_with_limit(request: &Request, body: Body, limit: usize, timeout: Duration) -> Result<Vec<u8>> {
    let content_length = get_content_length(request).unwrap_or_default();
    if content_length > limit {
        return Err(HttpError::PayloadTooLarge);
    }
    let (mut bytes, mut reader) = (Vec::with_capacity(content_length), body.into_async_read().take(limit as u64 + 1));
    match tokio::time::timeout(timeout, reader.read_to_end(&mut bytes)).await {
        Ok(Ok(byte_count)) if byte_count > limit => Err(HttpError::PayloadTooLarge),
        Ok(Ok(_)) => Ok(bytes),
        Ok(Err(_)) => Err(ValidationErrorKind::Malformed.at("body").into()),
        Err(_) => Err(HttpError::RequestTimeout),
    }
}

fn get_content_length(request: &Request) -> Option<usize> {
    request.header(header::CONTENT_LENGTH)?.parse().ok()
}
