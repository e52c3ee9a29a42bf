use uuid::Uuid;

use super::{cell::Cell, definition::Export};
use crate::{prelude::*, queries::member_table::MemberSelection};

const BATCH_SIZE: i64 = 2000;

/// Records the export in the audit log. An [`ExportCursor`] cannot be obtained without that.
pub fn begin_export(tx: &mut StudioTx, staff: Authorized<ExportData>, export: Export) -> Result<ExportCursor> {
    if export == Export::LessonNotes {
        staff.authorize::<ViewLessonNotes>()?;
    }
    record_export(tx, staff, <&str>::from(export).into());
    Ok(ExportCursor { export, member_ids: None, after_id: Uuid::nil() })
}

/// Like [`begin_export`], for the rows of [`Export::Members`] that belong to `selection`.
pub async fn begin_selection_export(
    tx: &mut StudioTx,
    staff: Authorized<ExportData>,
    selection: &MemberSelection,
) -> Result<ExportCursor> {
    let member_ids: Vec<_> = selection.load_members(tx).await?.iter().map(|member| member.id.0).collect();
    record_export(tx, staff, format!("members ({} selected)", member_ids.len()));
    Ok(ExportCursor { export: Export::Members, member_ids: Some(member_ids), after_id: Uuid::nil() })
}

pub(crate) fn record_export(tx: &mut StudioTx, staff: Authorized<ExportData>, export_name: String) {
    audit_log::record_event_with_note(
        tx,
        Event::Exported,
        audit_log::EventSubject::default(),
        Some(export_name),
        staff.actor().at(tx.now()),
    );
}

pub struct ExportCursor {
    export: Export,
    /// `None` for all members.
    member_ids: Option<Vec<Uuid>>,
    after_id: Uuid,
}

impl ExportCursor {
    pub fn export(&self) -> Export {
        self.export
    }

    /// Returns the next batch of rows, oldest first, or `None` at the end.
    pub async fn fetch_next_batch(&mut self, tx: &mut StudioTx) -> Result<Option<Vec<Vec<Cell>>>> {
        #[derive(FromRow)]
        struct Row {
            id: Uuid,
            cells: String,
        }
        let (query, columns) = self.export.get_definition();
        let mut values = vec![tx.studio_id().into(), self.after_id.into(), BATCH_SIZE.into()];
        if self.export == Export::Members {
            values.push(self.member_ids.clone().into());
        }
        let rows: Vec<Row> = tx.query(query.bind(values)).await?;
        let Some(last) = rows.last() else { return Ok(None) };
        self.after_id = last.id;

        let to_cells = |row: &Row| {
            let raw_values: Vec<Option<String>> = serde_json::from_str(&row.cells)?;
            Ok(columns
                .iter()
                .zip(raw_values)
                .map(|((_, kind), text)| {
                    text.and_then(|text| kind.parse_cell(tx.calendar(), text)).unwrap_or(Cell::Empty)
                })
                .collect())
        };
        rows.iter().map(to_cells).collect::<Result<_>>().map(Some)
    }
}
