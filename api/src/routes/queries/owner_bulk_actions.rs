//! The forms of the member table's bulk actions. Each write returns to the table as it was filtered.

use binjari_domain::{
    queries::member_table::MemberSelection,
    workflows::{
        bulk_assignment::{self, BulkAssignment},
        pass_changes::{self, BatchReversal, BulkExtension, ExtensionBatch, PassExtension},
    },
};
use binjari_entity::{BatchId, ResourceId};

use super::{
    downloads::build_selection_download,
    member_table_url::{TABLE_PATH, parse_member_ids},
};
use crate::{
    routes::page_prelude::*,
    web::{
        Download, FormatParams,
        page::{PAGE_FIELD, resolve_next_url},
    },
};

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes
        .at("/owner/bulk-extensions", post(extend_selected_passes))
        .at("/owner/bulk-extensions/:id/reversal", post(reverse_extension_batch))
        .at("/owner/bulk-assignments", post(assign_selected_members))
        .at("/owner/bulk-exports", post(export_selected_members))
}

/// `name` is that of the first member concerned.
#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum BulkActionFlash {
    BulkExtended { name: String, count: usize, days: i32, undo: String },
    BulkExtensionUndone { count: usize },
    BulkExtensionKept { name: String, count: usize, reversed_count: usize },
    InstructorAssigned { name: String, count: usize, instructor: String },
    InstructorUnassigned { name: String, count: usize },
}

impl FlashMessage for BulkActionFlash {}

/// The hidden fields that the forms share.
#[derive(Deserialize)]
struct SelectionForm {
    /// Comma-separated ids.
    members: String,
    /// The table's URL.
    next: Option<String>,
}

impl SelectionForm {
    fn parse_selection(&self) -> Result<MemberSelection> {
        parse_member_ids(self.members.split(','))
    }

    fn redirect_to_table(&self, message: BulkActionFlash) -> Redirect {
        Redirect::to(resolve_next_url(Some(self.next.as_deref().unwrap_or(TABLE_PATH)))).with_flash(message)
    }
}

#[handler]
async fn extend_selected_passes(
    form: Form<Staff, SelectionForm>,
    fields: Form<Staff, PassExtension>,
) -> Result<Response> {
    let PassExtension { days, reason } = fields.input;
    let request = BulkExtension { members: form.input.parse_selection()?, days, reason };
    form.run_confirmed(async |tx| {
        let ExtensionBatch { id, outcome } =
            pass_changes::extend_selected_passes(tx, form.principal.authorize()?, &request).await?;
        let flash = BulkActionFlash::BulkExtended {
            name: outcome.items.first().map(|pass| pass.member_name.clone()).unwrap_or_default(),
            count: outcome.items.len(),
            days,
            undo: format!("/owner/bulk-extensions/{id}/reversal"),
        };
        Ok((outcome, form.input.redirect_to_table(flash)))
    })
    .await
}

#[handler]
async fn reverse_extension_batch(form: Form<Staff, BatchReversal>, Path(id): Path<BatchId>) -> Result<Response> {
    // `Form::redirect_back` would drop the filter and the selection.
    let page_url = resolve_next_url(form.fields().get(PAGE_FIELD).map(String::as_str));
    form.run(async |tx| {
        let batch = pass_changes::reverse_extension_batch(tx, form.principal.authorize()?, id, &form.input).await?;
        Ok(Redirect::to(page_url.clone()).with_flash(match batch.kept.first() {
            None => BulkActionFlash::BulkExtensionUndone { count: batch.reversed_count },
            Some(first) => BulkActionFlash::BulkExtensionKept {
                name: first.member_name.clone(),
                count: batch.kept.len(),
                reversed_count: batch.reversed_count,
            },
        }))
    })
    .await
}

#[derive(Deserialize)]
struct InstructorForm {
    instructor_id: Option<ResourceId>,
}

#[handler]
async fn assign_selected_members(
    form: Form<Staff, SelectionForm>,
    fields: Form<Staff, InstructorForm>,
) -> Result<Response> {
    let request = BulkAssignment { members: form.input.parse_selection()?, instructor_id: fields.input.instructor_id };
    form.run_confirmed(async |tx| {
        let outcome = bulk_assignment::assign_selected_members(tx, form.principal.authorize()?, &request).await?;
        let (name, count) =
            (outcome.items.first().map(|member| member.name.clone()).unwrap_or_default(), outcome.items.len());
        let flash = match outcome.instructor.clone() {
            Some(instructor) => BulkActionFlash::InstructorAssigned { name, count, instructor },
            None => BulkActionFlash::InstructorUnassigned { name, count },
        };
        Ok((outcome, form.input.redirect_to_table(flash)))
    })
    .await
}

#[handler]
async fn export_selected_members(
    form: Form<Staff, SelectionForm>,
    fields: Form<Staff, FormatParams>,
) -> Result<Download> {
    build_selection_download(&form.context, form.principal, &form.input.parse_selection()?, fields.input.format).await
}
