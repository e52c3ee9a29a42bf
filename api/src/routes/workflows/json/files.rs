use std::mem;

use binjari_domain::{
    kernel::{permission::ImportRoster, violations::CHANGED_SINCE},
    queries::export::Export,
    workflows::{
        import,
        import::{DateOrder, ImportOptions},
    },
};

use crate::{
    routes::{
        json_prelude::*,
        queries::downloads::{build_export_download, build_roster_template},
        workflows::roster_import::{Imported, acquire_import_permit, read_roster},
    },
    web::{Download, Format, Result, json::Upload},
};

pub(crate) struct Api;

#[OpenApi(tag = "Tag::Files")]
impl Api {
    /// Import members and passes from a CSV, xlsx or xls file
    ///
    /// The body is the file: one row for each pass, up to 10 MB and 50,000 rows. Valid rows are stored, and each
    /// invalid row gets an error message. Importing the same file again adds nothing.
    #[oai(path = "/imports/roster", method = "post")]
    #[allow(clippy::too_many_arguments)]
    async fn import_roster(
        &self,
        auth: Bearer<Staff>,
        /// Return the result, and save nothing.
        dry_run: Query<Option<bool>>,
        /// The field of each column, if its header is not recognised: `name,,auto` ignores the second column, and
        /// detects the third from its header.
        columns: Query<Option<String>>,
        /// The one sheet of a workbook to read.
        sheet: Query<Option<String>>,
        /// How to parse a date such as 03/04/2027.
        date_order: Query<Option<DateOrder>>,
        /// The `digest` of a dry run. If the import would now add different data, it fails with `changed_since`.
        expected_digest: Query<Option<String>>,
        file: Upload,
    ) -> Reply<Imported> {
        auth.principal.authorize::<ImportRoster>()?;
        let (Upload(mut write, _upload_permit), is_dry_run) = (file, dry_run.unwrap_or_default());
        let hints = ImportOptions { columns: columns.0, sheet: sheet.0, date_order: date_order.0 };
        let permit = acquire_import_permit(&auth.context).await?;
        let (file, _permit) = read_roster(&auth.context, permit, mem::take(&mut write.input), hints).await?;
        let import = async |tx: &mut _| {
            let outcome = import::import_roster(tx, auth.principal.authorize()?, &file, is_dry_run).await?;
            if expected_digest.0.as_ref().is_some_and(|expected| *expected != outcome.calculate_digest()) {
                return Err(CHANGED_SINCE.into());
            }
            Ok(Imported::new(&auth.context, &file, &outcome, usize::MAX))
        };
        if is_dry_run { auth.read(import).await } else { write.run(import).await }
    }

    /// A blank roster template
    #[oai(path = "/imports/roster/template", method = "get")]
    async fn download_roster_template(&self, auth: Bearer<Staff>, format: Query<Option<Format>>) -> Result<Download> {
        auth.principal.authorize::<ImportRoster>()?;
        build_roster_template(&auth.context, format.unwrap_or_default())
    }

    /// Export members, passes, bookings, the ledger or rentals
    ///
    /// Each export is logged. The members file contains full phone numbers, and can be imported into another studio.
    #[oai(path = "/exports/:kind", method = "post")]
    async fn export_data(
        &self,
        auth: Bearer<Staff>,
        kind: Path<Export>,
        format: Query<Option<Format>>,
    ) -> Result<Download> {
        build_export_download(&auth.context, auth.principal, *kind, format.unwrap_or_default()).await
    }
}
