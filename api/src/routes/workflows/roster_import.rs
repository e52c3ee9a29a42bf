//! Parsing a roster file, and translating the outcome of its import.

use binjari_domain::{
    Error,
    workflows::{
        import,
        import::{ColumnView, ImportOptions, ImportOutcome, RosterFile, RowError, SheetView},
    },
};
use poem_openapi::Object;
use serde::Serialize;
use serde_json::Value;
use tokio::sync::OwnedSemaphorePermit;

use crate::web::{HttpError, RequestContext, Result, run_blocking};

/// What an import did or, in a dry run, would do.
#[derive(Serialize, Object)]
pub(crate) struct Imported {
    pub members_added: usize,
    pub passes_added: usize,
    /// The number of valid rows that add nothing, because the roster already has them.
    rows_already_there: usize,
    /// The rows that were rejected. No part of them is stored.
    problems: Vec<RejectedRow>,
    /// The rows whose member is imported, but whose pass was refunded, transferred or ended.
    skipped_passes: Vec<RejectedRow>,
    /// Identifies what is added. Pass a dry run's as `expected_digest`.
    digest: String,
    /// The field that each column was mapped to.
    columns: Vec<ColumnView>,
    /// A workbook's sheets.
    sheets: Vec<SheetView>,
}

#[derive(Serialize, Object)]
#[oai(rename = "RefusedRow")]
struct RejectedRow {
    /// Set if the workbook has several sheets.
    sheet: Option<String>,
    /// The row number, as a spreadsheet shows it.
    row: usize,
    field: String,
    /// A stable, machine-readable code: `ambiguous_date`, `lost_digits`.
    problem: String,
    message: String,
}

/// While it is held, the process reads or writes no other spreadsheet. That bounds the memory of imports.
pub(crate) struct ImportPermit {
    _permit: OwnedSemaphorePermit,
}

/// Call it before a stored file is loaded or a copy of an upload is made.
pub(crate) async fn acquire_import_permit(context: &RequestContext) -> Result<ImportPermit> {
    Ok(ImportPermit { _permit: context.app.acquire_exclusive_spreadsheet_permit().await? })
}

/// Keep the returned permit for as long as the file is in use.
pub(crate) async fn read_roster(
    context: &RequestContext,
    permit: ImportPermit,
    bytes: Vec<u8>,
    options: ImportOptions,
) -> Result<(RosterFile, ImportPermit)> {
    let (calendar, today) = (context.studio.settings.calendar(), context.today());
    // The permit moves to the thread, which keeps running even if the request future is dropped.
    let (file, permit) =
        run_blocking(move || Ok((import::parse_roster_file(bytes, &options, calendar, today), permit))).await?;
    Ok((file?, permit))
}

impl Imported {
    /// Lists the first `max_rows` problems, and as many skipped passes.
    pub fn new(context: &RequestContext, file: &RosterFile, outcome: &ImportOutcome, max_rows: usize) -> Self {
        let to_rejected_row = |RowError { address, invalid }: &RowError| {
            let cause = HttpError::from(Error::Validation(invalid.clone())).message(context.translator());
            let column = context.translator().translate(&format!("column-{}", invalid.field), &Value::Null);
            RejectedRow {
                sheet: address.sheet.as_deref().map(String::from),
                row: address.row,
                field: invalid.field.to_string(),
                problem: invalid.kind.code().into(),
                message: column.map_or_else(|_| cause.clone(), |column| format!("{column}: {cause}")),
            }
        };
        Self {
            members_added: outcome.added_member_count,
            passes_added: outcome.added_pass_count,
            rows_already_there: outcome.existing_row_count,
            problems: outcome.errors.iter().take(max_rows).map(to_rejected_row).collect(),
            skipped_passes: outcome.skipped_passes.iter().take(max_rows).map(to_rejected_row).collect(),
            digest: outcome.calculate_digest(),
            columns: file.columns.clone(),
            sheets: file.sheets.clone(),
        }
    }
}
