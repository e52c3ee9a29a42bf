use binjari_domain::{kernel::permission::ExportData, queries::export::Export};

use super::downloads::build_export_download;
use crate::{
    routes::page_prelude::*,
    web::{Download, FormatParams},
};

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes.at("/owner/export", get(render_export_form)).at("/owner/export/:kind", post(export_data))
}

#[derive(Serialize)]
struct ExportPage {
    exports: &'static [Export],
}

impl Template for ExportPage {
    const PATH: &str = "pages/owner/export.html";
}

#[handler]
async fn render_export_form(page: Page<Staff>) -> Result<Response> {
    page.principal.authorize::<ExportData>()?;
    page.load_and_render(async |_| Ok(ExportPage { exports: &Export::ALL })).await
}

#[handler]
async fn export_data(form: Form<Staff, FormatParams>, Path(kind): Path<Export>) -> Result<Download> {
    build_export_download(&form.context, form.principal, kind, form.input.format).await
}
