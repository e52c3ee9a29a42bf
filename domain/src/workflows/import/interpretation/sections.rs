//! Finds each header in a table, and the rows that belong to it.

use std::ops::Range;

use crate::workflows::import::{
    cells::{
        fields::Field,
        headers::{is_unrelated_group, recognise_header},
        phones::is_phone,
    },
    reading::table::{HEADER_SEARCH_ROWS, Row, Table},
};

const MAX_LABEL_CHARS: usize = 100;

pub(super) struct Section<'a> {
    pub table: &'a Table,
    pub titles: &'a [Row],
    /// One row, two if the lower subdivides the upper, or none in a file that starts with a member.
    pub header: &'a [Row],
    pub rows: &'a [Row],
}

impl Section<'_> {
    /// One label for each column, empty if it has none.
    pub fn list_labels(&self) -> Vec<String> {
        match self.header {
            [] => vec![String::new(); self.rows.first().map_or(0, Row::column_count)],
            [upper, lower] => combine_labels(upper, lower),
            [row, ..] => (0..row.column_count()).map(|column| to_label(row.cell(column))).collect(),
        }
    }

    /// The row number of the header, or of the first row if there is no header.
    pub fn first_row_number(&self) -> usize {
        self.header.first().or(self.rows.first()).map_or(1, |row| row.number)
    }
}

/// Returns at least one section. `table` has at least one row.
pub(super) fn split_sections(table: &Table) -> Vec<Section<'_>> {
    let rows = table.rows.as_slice();
    let mut header = find_first_header(rows);
    let mut titles = &rows[..header.start];
    // binjari's own export has exactly one header, even if a member's row looks like one.
    let is_own_export = rows[header.clone()].iter().any(|row| has_header_for(row, Field::MemberId));

    let mut sections = Vec::new();
    while let Some(index) = (header.end..rows.len()).find(|index| !is_own_export && is_likely_header(&rows[*index])) {
        let next_header = extend_header(rows, index, header.end);
        let has_title = next_header.start > header.end && is_title(&rows[next_header.start - 1]);
        let end = next_header.start - usize::from(has_title);
        sections.push(Section { table, titles, header: &rows[header.clone()], rows: &rows[header.end..end] });
        // A header that is repeated for printing continues under the same title.
        if has_title || !rows[header.start].cells().eq(rows[next_header.start].cells()) {
            titles = &rows[end..next_header.start];
        }
        header = next_header;
    }
    sections.push(Section { table, titles, rows: &rows[header.end..], header: &rows[header] });
    sections
}

fn find_first_header(rows: &[Row]) -> Range<usize> {
    let top = &rows[..rows.len().min(HEADER_SEARCH_ROWS)];
    // A title may contain the studio's phone number, so the search for a member starts at the first likely header.
    let start = top.iter().position(is_likely_header).unwrap_or(0);
    let first_member = (start..top.len()).find(|index| has_phone(&top[*index]));
    // If no header is recognised, use the widest row above the first member's.
    let candidates = top[..first_member.unwrap_or(top.len())].iter().enumerate().rev();
    let candidates = candidates.filter(|(_, row)| first_member.is_none() || row.cell_count() > 1);
    match candidates.max_by_key(|(_, row)| (row.count_headers(), row.cell_count())) {
        Some((index, _)) => extend_header(rows, index, 0),
        None => first_member.map_or(0..0, |first| first..first),
    }
}

/// Returns the header at `index`, with the adjacent row if the two form one. It starts at `min_index` or later.
fn extend_header(rows: &[Row], index: usize, min_index: usize) -> Range<usize> {
    let is_pair = |upper_index: &usize| {
        let Some([upper, lower]) = rows.get(*upper_index..*upper_index + 2) else { return false };
        if upper.number + 1 != lower.number || upper.cell_count() < 2 || has_data(upper) || has_data(lower) {
            return false;
        }
        let combined_count = combine_labels(upper, lower).iter().filter_map(|label| recognise_header(label)).count();
        let (upper_count, lower_count) = (upper.count_headers(), lower.count_headers());
        let has_unrelated_group = lower_count > 1 && upper.cells().any(|(_, cell)| is_unrelated_group(cell));
        combined_count > upper_count.max(lower_count)
            || combined_count == upper_count.max(lower_count) && upper_count.min(lower_count) > 0
            || combined_count > 1 && has_unrelated_group
    };
    let above = index.checked_sub(1).filter(|above| *above >= min_index);
    [Some(index), above].into_iter().flatten().find(is_pair).map_or(index..index + 1, |upper| upper..upper + 2)
}

/// 횟수 above 총, 사용 and 잔여 gives 횟수 총, 횟수 사용 and 횟수 잔여. A label spans the empty cells to its right.
fn combine_labels(upper: &Row, lower: &Row) -> Vec<String> {
    let combine = |column| {
        let Some(child) = lower.cell(column) else { return to_label(upper.cell(column)) };
        let group = upper.cells().take_while(|(start, _)| *start <= column).last().map(|(_, cell)| cell);
        let (group, child) = (to_label(group), to_label(Some(child)));
        let joined = format!("{group} {child}").trim().to_owned();
        let child_label = (!is_unrelated_group(&group)).then_some(child);
        let mut candidates = [Some(joined.clone()), child_label].into_iter().flatten();
        candidates.find(|label| recognise_header(label).is_some()).unwrap_or(joined)
    };
    (0..upper.column_count().max(lower.column_count())).map(combine).collect()
}

fn to_label(cell: Option<&str>) -> String {
    cell.unwrap_or_default().chars().take(MAX_LABEL_CHARS).collect()
}

fn is_likely_header(row: &Row) -> bool {
    !has_data(row) && row.count_headers() > 1 && has_header_for(row, Field::Name)
}

fn is_title(row: &Row) -> bool {
    row.cell_count() == 1 && !has_data(row)
}

fn has_header_for(row: &Row, field: Field) -> bool {
    row.cells().any(|(_, cell)| recognise_header(cell).is_some_and(|header| header.field == field))
}

fn has_phone(row: &Row) -> bool {
    row.cell_count() > 1 && row.cells().any(|(_, cell)| is_phone(cell))
}

/// A cheap test for a phone number or a date, which no header consists of.
fn has_data(row: &Row) -> bool {
    row.cells()
        .any(|(_, cell)| cell.is_ascii() && cell.bytes().filter(u8::is_ascii_digit).count() * 2 > cell.len().max(10))
}
