use std::fs::File;

use poem::{Body, IntoResponse, Response, http::header};
use poem_openapi::{
    ApiResponse,
    payload::{Binary, Payload},
    registry::{MetaMediaType, MetaResponses, Registry},
};
use serde::Deserialize;

use super::spreadsheet::Format;

/// The file format of a download.
#[derive(Deserialize)]
pub(crate) struct FormatParams {
    #[serde(default)]
    pub format: Format,
}

/// A spreadsheet, as an attachment.
pub(crate) struct Download {
    /// The file name, without the extension.
    pub name: String,
    pub format: Format,
    pub file: File,
}

impl IntoResponse for Download {
    fn into_response(self) -> Response {
        let (extension, content_type) = self.format.extension_and_type();
        Response::builder()
            .content_type(content_type)
            .header(header::CONTENT_DISPOSITION, format!("attachment; filename=\"{}.{extension}\"", self.name))
            .body(Body::from_async_read(tokio::fs::File::from_std(self.file)))
    }
}

impl ApiResponse for Download {
    fn meta() -> MetaResponses {
        let file = |format: Format| MetaMediaType {
            content_type: format.extension_and_type().1,
            schema: Binary::<Vec<u8>>::schema_ref(),
        };
        let mut meta = Binary::<Vec<u8>>::meta();
        meta.responses.iter_mut().for_each(|response| response.content = [Format::Xlsx, Format::Csv].map(file).into());
        meta
    }

    fn register(_: &mut Registry) {}
}
