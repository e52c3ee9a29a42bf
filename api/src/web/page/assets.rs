use poem::{Request, Response, http::header};

use crate::web::error::{HttpError, Result};

pub(crate) fn serve_asset(name: &str, request: &Request) -> Result<Response> {
    let asset = binjari_templates::get_asset(name).ok_or(HttpError::NOT_FOUND)?;
    let response = Response::builder()
        .content_type(asset.content_type)
        .header(header::CACHE_CONTROL, "public, max-age=31536000, immutable")
        .header(header::VARY, "accept-encoding");
    let mut accepted = request.header(header::ACCEPT_ENCODING).unwrap_or_default().split(',');
    Ok(match accepted.any(|coding| coding.trim() == "gzip") {
        true => response.header(header::CONTENT_ENCODING, "gzip").body(asset.gzipped.as_slice()),
        false => response.body(asset.bytes.as_slice()),
    })
}
