//! An .xlsx workbook. calamine streams the cells but loads all else, so the archive is measured first.

use std::{
    io,
    io::{BufRead, BufReader, Cursor, Read},
};

use calamine::{Dimensions, Reader, Style, Xlsx};
use quick_xml::events::Event;
use zip::ZipArchive;

use super::{
    limits::{MAX_SHEETS, MEGABYTE, check_size, check_workbook_size},
    table::{Table, TableBuilder},
    workbook::{SheetScope, to_unreadable_error},
};
use crate::workflows::import::error::ImportErrorKind;

const MAX_UNPACKED_BYTES: usize = 50 * MEGABYTE;
const MAX_ARCHIVE_ENTRIES: usize = 5000;
/// For one tag or one text node, which the XML parser buffers whole.
const MAX_XML_EVENT_BYTES: u64 = MEGABYTE as u64;
const MAX_XML_DEPTH: usize = 64;
/// A vector or a string that grows by doubling has allocated up to three times its length.
const GROWTH_FACTOR: usize = 3;

pub(super) fn read_tables(bytes: &[u8], scope: SheetScope) -> Result<Vec<Table>, ImportErrorKind> {
    let has_merged_cells = measure_archive(bytes)?.has_merged_cells;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(to_unreadable_error)?;
    let mut sheets = workbook.sheets_metadata().to_vec();
    sheets.retain(|sheet| scope.includes(sheet));
    if sheets.len() > MAX_SHEETS {
        return Err(ImportErrorKind::TooManySheets { max: MAX_SHEETS });
    }

    let (mut tables, mut builder) = (Vec::new(), TableBuilder::default());
    for sheet in sheets {
        let merged_ranges = match has_merged_cells {
            true => workbook.merge_cells_by_sheet_name(&sheet.name).map_err(to_unreadable_error)?,
            false => Vec::new(),
        };
        // Stream the cells: a whole sheet is loaded as a dense grid, which one distant cell would make very large.
        let mut cells = workbook.worksheet_cells_reader(&sheet.name).map_err(to_unreadable_error)?;
        while let Some(cell) = cells.next_cell().map_err(to_unreadable_error)? {
            let (row_index, column) = cell.get_position();
            builder.push_cell(row_index as usize, column as usize, cell.get_value())?;
        }
        tables.push(builder.finish_table(Some(&sheet.name), &merged_ranges)?);
    }
    Ok(tables)
}

/// An upper bound on what calamine allocates, by element name, since a workbook may give its parts any path.
#[derive(Default)]
struct ArchiveSize {
    retained_bytes: usize,
    /// Cell formats and sheets. Each copies up to two attributes of another element.
    reference_count: usize,
    longest_referenced_tag: usize,
    has_merged_cells: bool,
}

/// An archive can declare false sizes, so every entry is decompressed, up to `MAX_UNPACKED_BYTES` in total.
fn measure_archive(bytes: &[u8]) -> Result<ArchiveSize, ImportErrorKind> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(to_unreadable_error)?;
    if archive.len() > MAX_ARCHIVE_ENTRIES {
        return Err(ImportErrorKind::UnreadableFile);
    }
    let (mut size, mut unpacked_bytes) = (ArchiveSize::default(), 0);
    for index in 0..archive.len() {
        let limit = (MAX_UNPACKED_BYTES - unpacked_bytes + 1) as u64;
        let mut entry = BufReader::new(archive.by_index(index).map_err(to_unreadable_error)?.take(limit));
        let measured = size.add_entry(&mut entry);
        io::copy(&mut entry, &mut io::sink()).map_err(to_unreadable_error)?;
        unpacked_bytes += (limit - entry.get_ref().limit()) as usize;
        check_size(unpacked_bytes, MAX_UNPACKED_BYTES).and(measured)?;
    }
    Ok(size)
}

impl ArchiveSize {
    /// Stops at the first XML error, as calamine does.
    fn add_entry(&mut self, entry: &mut impl BufRead) -> Result<(), ImportErrorKind> {
        let head = entry.fill_buf().map_err(to_unreadable_error)?;
        let is_binary = str::from_utf8(head).is_err_and(|error| error.error_len().is_some());
        let mut parser = quick_xml::Reader::from_reader(entry.take(MAX_XML_EVENT_BYTES));
        let config = parser.config_mut();
        (config.check_end_names, config.expand_empty_elements) = (false, true);

        let (mut buffer, mut depth, mut is_in_cell_formats) = (Vec::new(), 0_usize, false);
        loop {
            buffer.clear();
            parser.get_mut().set_limit(MAX_XML_EVENT_BYTES);
            let event = parser.read_event_into(&mut buffer);
            // An image may have a long run without `<`.
            if parser.get_ref().limit() == 0 && !(is_binary && event.is_err()) || depth > MAX_XML_DEPTH {
                return Err(ImportErrorKind::UnreadableFile);
            }
            match event {
                Ok(Event::Eof) | Err(_) => return Ok(()),
                Ok(Event::Start(tag)) => {
                    depth += 1;
                    let name = tag.local_name();
                    let name: &str = name.as_ref();
                    // calamine skips the named styles' formats, which come first and may be many.
                    is_in_cell_formats |= name == "cellXfs";
                    if name != "xf" || is_in_cell_formats {
                        self.add_element(name, tag.len());
                    }
                }
                Ok(Event::End(_)) => depth = depth.saturating_sub(1),
                Ok(text) => self.retained_bytes += GROWTH_FACTOR * text.len(),
            }
            check_workbook_size(self.retained_bytes + 2 * self.reference_count * self.longest_referenced_tag)?;
        }
    }

    fn add_element(&mut self, name: &str, tag_bytes: usize) {
        self.retained_bytes += match name {
            "si" => GROWTH_FACTOR * size_of::<String>(),
            "mergeCell" => GROWTH_FACTOR * size_of::<Dimensions>(),
            "xf" | "font" | "fill" | "border" | "sheet" | "definedName" | "numFmt" | "name" | "Relationship" => {
                GROWTH_FACTOR * (size_of::<Style>() + tag_bytes)
            }
            _ => 0,
        };
        match name {
            "mergeCell" => self.has_merged_cells = true,
            "xf" | "sheet" => self.reference_count += 1,
            "numFmt" | "name" | "Relationship" => {
                self.longest_referenced_tag = self.longest_referenced_tag.max(tag_bytes)
            }
            _ => {}
        }
    }
}
