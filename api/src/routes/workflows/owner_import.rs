//! Importing a roster: the upload, then a preview that the owner confirms.

use std::collections::BTreeMap;

use binjari_domain as domain;
use binjari_domain::{
    kernel::{StudioTx, ValidationErrorKind, permission::ImportRoster},
    workflows::{
        import,
        import::{Addition, Field, ImportOptions, RosterFile, UploadState},
    },
};
use binjari_entity::UploadId;
use poem::{Body, FromRequest, Request, RequestBody, web::Multipart};

use super::{
    import_form::ImportForm,
    roster_import::{Imported, acquire_import_permit, read_roster},
};
use crate::{
    routes::{page_prelude::*, queries::downloads::build_roster_template},
    web::{Download, FormatParams, RequestContext, read_file},
};

const MAX_ROWS_SHOWN: usize = 200;

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes
        .at("/owner/import", get(render_upload_form).post(upload_roster))
        .at("/owner/import/template", get(download_roster_template))
        .at("/owner/import/:id", get(render_import_preview).post(import_roster))
}

#[derive(Serialize)]
struct UploadPage {}

impl Template for UploadPage {
    const PATH: &str = "pages/owner/import.html";
}

#[derive(Serialize)]
struct ImportPreviewPage {
    id: UploadId,
    preview: Preview,
    /// The fields that a column can be mapped to.
    fields: Vec<Field>,
    /// The owner's import options, by form field.
    options: BTreeMap<String, String>,
}

impl Template for ImportPreviewPage {
    const PATH: &str = "pages/owner/import_preview.html";
}

/// The outcome that the owner confirms. The preview page shows no other data from the file.
#[derive(Serialize)]
struct ImportSummary {
    /// Why no row can be read until the columns are matched. `result` is then empty.
    unmatched: Option<&'static str>,
    result: Imported,
    problem_count: usize,
    skipped_count: usize,
    additions: Vec<Addition>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum ImportFlash {
    Imported { members: usize, passes: usize },
    ImportedSome { members: usize, passes: usize },
    UploadGone,
    UploadErased,
}

impl FlashMessage for ImportFlash {}

#[handler]
async fn render_upload_form(page: Page<Staff>) -> Result<Response> {
    page.principal.authorize::<ImportRoster>()?;
    page.load_and_render(async |_| Ok(UploadPage {})).await
}

#[handler]
async fn download_roster_template(page: Page<Staff>) -> Result<Download> {
    page.principal.authorize::<ImportRoster>()?;
    build_roster_template(&page.context, page.query::<FormatParams>()?.format)
}

#[handler]
async fn upload_roster(page: Page<Staff>, request: &Request, body: Body) -> Result<Response> {
    page.principal.authorize::<ImportRoster>()?;
    let missing_file = || ValidationErrorKind::Required.at("file");
    let (form, _upload_permit) = read_file(&page.context, request, body).await?;
    let permit = acquire_import_permit(&page.context).await?;
    let mut body = RequestBody::new(form.into());
    let field = Multipart::from_request(request, &mut body).await?.next_field().await.map_err(|_| missing_file())?;
    let bytes = field.ok_or_else(missing_file)?.bytes().await.map_err(|_| missing_file())?;

    // An unreadable file is rejected here, before it is stored.
    let (file, _permit) = read_roster(&page.context, permit, bytes.clone(), ImportOptions::default()).await?;
    drop(file);
    let id =
        page.context.transact(async |tx| import::store_upload(tx, page.principal.authorize()?, &bytes).await).await?;
    Ok(Redirect::to(format!("/owner/import/{id}")).into_response())
}

#[handler]
async fn render_import_preview(page: Page<Staff>, Path(id): Path<UploadId>) -> Result<Response> {
    let permit = acquire_import_permit(&page.context).await?;
    let bytes = match look_up_upload(&page.context, page.principal, id).await? {
        UploadLookup::Available(bytes) => bytes,
        UploadLookup::Missing(flash) => return Ok(Redirect::to("/owner/import").with_flash(flash).into_response()),
    };
    let options: ImportForm = page.query()?;
    let (file, _permit) = read_roster(&page.context, permit, bytes, options.to_options()).await?;
    page.load_and_render(async |tx| {
        let summary = run_import(tx, &page.context, page.principal, &file, true).await?;
        Ok(ImportPreviewPage {
            id,
            preview: Preview::new(&summary),
            fields: Field::all(),
            options: options.to_fields(),
        })
    })
    .await
}

#[handler]
async fn import_roster(form: Form<Staff, ImportForm>, Path(id): Path<UploadId>) -> Result<Response> {
    let permit = acquire_import_permit(&form.context).await?;
    let bytes = match look_up_upload(&form.context, form.principal, id).await? {
        UploadLookup::Available(bytes) => bytes,
        // A duplicate submission finds the file deleted, and `run` replays the response to the first.
        UploadLookup::Missing(flash) => {
            return form.run(async move |_| Ok(Redirect::to("/owner/import").with_flash(flash))).await;
        }
    };
    let (file, _permit) = read_roster(&form.context, permit, bytes, form.input.to_options()).await?;
    form.run_confirmed(async |tx| {
        let summary = run_import(tx, &form.context, form.principal, &file, false).await?;
        let (members, passes) = (summary.result.members_added, summary.result.passes_added);
        // If any row was rejected, return to the preview, which lists those rows.
        if summary.problem_count > 0 || summary.unmatched.is_some() {
            let preview_url = form.input.build_url(format!("/owner/import/{id}"));
            return Ok((summary, Redirect::to(preview_url).with_flash(ImportFlash::ImportedSome { members, passes })));
        }
        import::delete_upload(tx, id).await?;
        Ok((summary, Redirect::to("/owner/members").with_flash(ImportFlash::Imported { members, passes })))
    })
    .await
}

enum UploadLookup {
    Available(Vec<u8>),
    /// The message says why the upload no longer exists.
    Missing(ImportFlash),
}

async fn look_up_upload(context: &RequestContext, staff: Staff, id: UploadId) -> Result<UploadLookup> {
    Ok(match context.read(async |tx| import::load_upload(tx, staff.authorize()?, id).await).await? {
        UploadState::Available(bytes) => UploadLookup::Available(bytes),
        UploadState::Deleted => UploadLookup::Missing(ImportFlash::UploadGone),
        UploadState::Erased => UploadLookup::Missing(ImportFlash::UploadErased),
    })
}

async fn run_import(
    tx: &mut StudioTx,
    context: &RequestContext,
    staff: Staff,
    file: &RosterFile,
    is_dry_run: bool,
) -> domain::Result<ImportSummary> {
    let outcome = match file.unmatched {
        Some(_) => import::ImportOutcome::default(),
        None => import::import_roster(tx, staff.authorize()?, file, is_dry_run).await?,
    };
    Ok(ImportSummary {
        unmatched: file.unmatched.map(ValidationErrorKind::code),
        result: Imported::new(context, file, &outcome, MAX_ROWS_SHOWN),
        problem_count: outcome.errors.len(),
        skipped_count: outcome.skipped_passes.len(),
        additions: outcome.first_additions,
    })
}
