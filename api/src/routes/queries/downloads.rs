//! An export, a report or the blank roster, as a file in the caller's language.

use binjari_domain::{
    kernel::Staff,
    queries::{
        export,
        export::{Cell, Export, ExportCursor},
        member_table::MemberSelection,
        reports,
        reports::{ReportFilter, RowKind},
    },
};
use binjari_templates::Translator;
use chrono::NaiveDate;
use serde_json::Value;

use crate::web::{Download, Format, RequestContext, Result, Spreadsheet, run_blocking};

/// The blank roster has the members' columns up to the price.
const TEMPLATE_COLUMN_COUNT: usize = 8;

pub(crate) async fn build_export_download(
    context: &RequestContext,
    owner: Staff,
    export: Export,
    format: Format,
) -> Result<Download> {
    let _permit = context.app.acquire_spreadsheet_permit().await?;
    let cursor = context.transact(async move |tx| export::begin_export(tx, owner.authorize()?, export)).await?;
    write_export(context, cursor, format).await
}

pub(crate) async fn build_selection_download(
    context: &RequestContext,
    staff: Staff,
    selection: &MemberSelection,
    format: Format,
) -> Result<Download> {
    let _permit = context.app.acquire_spreadsheet_permit().await?;
    let cursor =
        context.transact(async |tx| export::begin_selection_export(tx, staff.authorize()?, selection).await).await?;
    write_export(context, cursor, format).await
}

/// The caller holds a spreadsheet permit.
async fn write_export(context: &RequestContext, mut cursor: ExportCursor, format: Format) -> Result<Download> {
    let export = cursor.export();
    let mut sheet = Spreadsheet::new(format, translate_headers(context.translator(), export.header_keys())?)?;

    // Read one snapshot, so that the rows are consistent however long the writing takes.
    let replica = context.with_replica().await;
    let sheet = replica.read(async move |tx| {
        while let Some(rows) = cursor.fetch_next_batch(tx).await? {
            let (templates, language) = (context.app.templates.clone(), context.language);
            sheet = run_blocking(move || {
                for row in rows {
                    sheet.write_row(
                        row.into_iter()
                            .map(|cell| translate_cell(templates.translator(language), cell))
                            .collect::<anyhow::Result<_>>()?,
                    )?;
                }
                Ok(sheet)
            })
            .await?;
        }
        Ok(sheet)
    });
    let (sheet, name) = (sheet.await?, format!("{}-{}-{}", context.studio.slug, <&str>::from(export), context.today()));
    Ok(Download { name, format, file: run_blocking(|| sheet.finish()).await? })
}

pub(crate) async fn build_report_download(
    context: &RequestContext,
    owner: Staff,
    day: NaiveDate,
    row_kind: RowKind,
    filter: ReportFilter,
    format: Format,
) -> Result<Download> {
    let _permit = context.app.acquire_spreadsheet_permit().await?;
    let table = context
        .with_replica()
        .await
        .read(async |tx| reports::get_report_table(tx, owner.authorize()?, (day, row_kind), filter).await)
        .await?;
    let log_export = async move |tx: &mut _| {
        reports::record_report_export(tx, owner.authorize()?, row_kind);
        Ok(())
    };
    context.transact(log_export).await?;
    let mut sheet = Spreadsheet::new(format, translate_headers(context.translator(), table.columns.iter().copied())?)?;
    let file = run_blocking(move || {
        table.rows.into_iter().try_for_each(|row| sheet.write_row(row))?;
        sheet.finish()
    });
    let name = format!("{}-{}-{}", context.studio.slug, <&str>::from(row_kind), day.format("%Y-%m"));
    Ok(Download { name, format, file: file.await? })
}

pub(crate) fn build_roster_template(context: &RequestContext, format: Format) -> Result<Download> {
    let headers = translate_headers(context.translator(), Export::Members.header_keys().take(TEMPLATE_COLUMN_COUNT))?;
    Ok(Download { name: "roster".into(), format, file: Spreadsheet::new(format, headers)?.finish()? })
}

fn translate_headers(translator: &Translator, keys: impl Iterator<Item = &'static str>) -> anyhow::Result<Vec<String>> {
    keys.map(|key| translator.translate(&format!("column-{key}"), &Value::Null)).collect()
}

fn translate_cell(translator: &Translator, cell: Cell) -> anyhow::Result<Cell> {
    match cell {
        Cell::Word(key) => translator.translate(&key, &Value::Null).map(Cell::Word),
        other => Ok(other),
    }
}
