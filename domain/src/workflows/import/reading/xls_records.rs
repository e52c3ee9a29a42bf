//! Measures and edits the records of an .xls workbook stream. Record numbers and layouts are those of [MS-XLS].

use super::limits::{MAX_SHEETS, check_workbook_size};
use crate::workflows::import::error::ImportErrorKind;

/// A cell in calamine's growing list, without its string.
const CELL_BYTES: usize = 120;
/// A formula's cell, and calamine's placeholder for its text.
const FORMULA_BYTES: usize = 3 * CELL_BYTES;
/// A character in UTF-8, in calamine's range and in the copy that it returns.
const CHAR_BYTES: usize = 6;
const RECORD_HEADER_BYTES: usize = 4;
const FORMULA: u16 = 0x0006;
const EXTERN_SHEET: u16 = 0x0017;
const DEFINED_NAME: u16 = 0x0018;
const FILE_PASS: u16 = 0x002F;
const CONTINUE: u16 = 0x003C;
const BOUND_SHEET: u16 = 0x0085;
const MUL_RK: u16 = 0x00BD;
const RICH_STRING: u16 = 0x00D6;
const MERGE_CELLS: u16 = 0x00E5;
const SST: u16 = 0x00FC;
const LABEL_SST: u16 = 0x00FD;
const NUMBER: u16 = 0x0203;
const LABEL: u16 = 0x0204;
const BOOL_ERR: u16 = 0x0205;
const STRING: u16 = 0x0207;
const ARRAY: u16 = 0x0221;
const RK: u16 = 0x027E;
const SHARED_FORMULA: u16 = 0x04BC;
const BOF: u16 = 0x0809;
const EOF: u16 = 0x000A;

/// Checks an upper bound on what calamine allocates for `stream`.
pub(super) fn measure_stream(stream: &[u8]) -> Result<(), ImportErrorKind> {
    let (mut estimated_bytes, mut string_lengths, mut sheet_offsets, mut depth) = (0, Vec::new(), Vec::new(), 0_usize);
    for record in iterate_records(stream, 0) {
        estimated_bytes += match record.kind {
            FILE_PASS => return Err(ImportErrorKind::EncryptedWorkbook),
            BOUND_SHEET if sheet_offsets.len() == MAX_SHEETS => {
                return Err(ImportErrorKind::TooManySheets { max: MAX_SHEETS });
            }
            BOUND_SHEET => {
                sheet_offsets.push(read_integer(record.data, 0, 4));
                0
            }
            BOF => {
                let index = sheet_offsets.iter().position(|offset| depth == 0 && *offset == Some(record.offset));
                if let Some(index) = index {
                    sheet_offsets.swap_remove(index);
                }
                depth += 1;
                0
            }
            EOF => {
                depth = depth.saturating_sub(1);
                0
            }
            SST if string_lengths.is_empty() => {
                string_lengths = read_string_lengths(stream, record).ok_or(ImportErrorKind::UnreadableFile)?;
                string_lengths.iter().map(|length| CELL_BYTES + usize::from(*length) * CHAR_BYTES / 2).sum()
            }
            SST => return Err(ImportErrorKind::UnreadableFile),
            LABEL_SST => {
                let length = read_integer(record.data, 6, 4).and_then(|index| string_lengths.get(index));
                CELL_BYTES + usize::from(*length.unwrap_or(&0)) * CHAR_BYTES
            }
            LABEL | RICH_STRING | STRING => CELL_BYTES + record.data.len() * CHAR_BYTES,
            NUMBER | RK | BOOL_ERR => CELL_BYTES,
            // Six bytes for each number or range, or more.
            MUL_RK | MERGE_CELLS => record.data.len() / 6 * CELL_BYTES,
            FORMULA => FORMULA_BYTES,
            CONTINUE => 3 * size_of::<&[u8]>(),
            _ => 0,
        };
        check_workbook_size(estimated_bytes)?;
    }
    // calamine reads a sheet from its offset. One that starts no substream of its own has not been measured.
    if sheet_offsets.is_empty() { Ok(()) } else { Err(ImportErrorKind::UnreadableFile) }
}

/// Keeps each formula's cached value. Every record keeps its length, so that the sheets' offsets stay valid.
pub(super) fn remove_formulas(stream: &mut [u8]) {
    const TOKEN_LENGTH_OFFSET: usize = RECORD_HEADER_BYTES + 20;
    let mut offset = 0;
    while let Some(record) = Record::read_at(stream, offset) {
        let (kind, end_offset) = (record.kind, record.end_offset());
        let cleared = match kind {
            FORMULA => stream[offset..end_offset].get_mut(TOKEN_LENGTH_OFFSET..TOKEN_LENGTH_OFFSET + 2),
            // calamine skips a record of type 0.
            DEFINED_NAME | EXTERN_SHEET | SHARED_FORMULA | ARRAY => stream.get_mut(offset..offset + 2),
            _ => None,
        };
        cleared.unwrap_or_default().fill(0);
        offset = end_offset;
    }
}

#[derive(Clone, Copy)]
struct Record<'a> {
    offset: usize,
    kind: u16,
    data: &'a [u8],
}

impl<'a> Record<'a> {
    fn read_at(stream: &'a [u8], offset: usize) -> Option<Self> {
        let (kind, length) = (read_integer(stream, offset, 2)?, read_integer(stream, offset + 2, 2)?);
        Some(Self { offset, kind: kind as u16, data: stream.get(offset + RECORD_HEADER_BYTES..)?.get(..length)? })
    }

    fn end_offset(self) -> usize {
        self.offset + RECORD_HEADER_BYTES + self.data.len()
    }
}

fn iterate_records(stream: &[u8], offset: usize) -> impl Iterator<Item = Record<'_>> {
    std::iter::successors(Record::read_at(stream, offset), move |record| Record::read_at(stream, record.end_offset()))
}

/// Reads a little-endian unsigned integer of `size` bytes.
fn read_integer(bytes: &[u8], offset: usize, size: usize) -> Option<usize> {
    Some(bytes.get(offset..offset + size)?.iter().rfold(0, |value, byte| value << 8 | usize::from(*byte)))
}

/// Returns the character count of each shared string. The table may span `CONTINUE` records.
fn read_string_lengths(stream: &[u8], table: Record) -> Option<Vec<u16>> {
    let continuations = iterate_records(stream, table.end_offset()).take_while(|record| record.kind == CONTINUE);
    let mut fragments = continuations.map(|record| record.data);
    let (mut data, mut lengths) = (table.data.get(8..)?, Vec::new());
    loop {
        while data.is_empty() {
            let Some(next) = fragments.next() else { return Some(lengths) };
            data = next;
        }
        let (length, flags) = (read_integer(data, 0, 2)?, *data.get(2)?);
        let (run_count_size, extension_size) = (usize::from(flags & 8) / 4, usize::from(flags & 4));
        let mut trailing_bytes =
            4 * read_integer(data, 3, run_count_size)? + read_integer(data, 3 + run_count_size, extension_size)?;
        data = &data[3 + run_count_size + extension_size..];

        // Each fragment of the characters has its own flag for one or two bytes a character.
        let (mut unread_chars, mut char_size) = (length, 1 + usize::from(flags & 1));
        while unread_chars * char_size > data.len() {
            unread_chars -= data.len() / char_size;
            let (flags, rest) = fragments.next()?.split_first()?;
            (char_size, data) = (1 + usize::from(flags & 1), rest);
        }
        data = &data[unread_chars * char_size..];
        while trailing_bytes > data.len() {
            trailing_bytes -= data.len();
            data = fragments.next()?;
        }
        data = &data[trailing_bytes..];
        lengths.push(length as u16);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn encode_record(kind: u16, data: &[u8]) -> Vec<u8> {
        [&kind.to_le_bytes(), &(data.len() as u16).to_le_bytes(), data].concat()
    }

    #[test]
    fn shared_string_lengths_are_read_across_continue_records() {
        // "abc" with one formatting run, split inside its characters and inside its run; then "de".
        let stream = [
            encode_record(SST, b"\0\0\0\0\0\0\0\0\x03\0\x08\x01\0a"),
            encode_record(CONTINUE, b"\x01b\0c\0rr"),
            encode_record(CONTINUE, b"rr\x02\0\0de"),
        ]
        .concat();
        assert_eq!(read_string_lengths(&stream, Record::read_at(&stream, 0).unwrap()), Some(vec![3, 2]));
    }

    #[test]
    fn long_string_in_many_cells_is_rejected_before_copying() {
        let table = encode_record(SST, &[b"\0\0\0\0\0\0\0\0\x40\x1F\0".as_slice(), &[b'a'; 8000]].concat());
        let create_stream =
            |cell_count| [table.clone(), encode_record(LABEL_SST, &[0; 10]).repeat(cell_count)].concat();
        assert_eq!(measure_stream(&create_stream(100)), Ok(()));
        assert_eq!(measure_stream(&create_stream(1000)), Err(ImportErrorKind::UnpacksTooLarge { megabytes: 40 }));
    }

    #[test]
    fn two_sheets_cannot_share_one_substream() {
        let create_stream = |sheet_count: usize| {
            let sheets = encode_record(BOUND_SHEET, &[8 * sheet_count as u8, 0, 0, 0]).repeat(sheet_count);
            [sheets, encode_record(BOF, &[]), encode_record(EOF, &[])].concat()
        };
        assert_eq!(measure_stream(&create_stream(1)), Ok(()));
        assert_eq!(measure_stream(&create_stream(2)), Err(ImportErrorKind::UnreadableFile));
    }
}
