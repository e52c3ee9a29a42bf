//! Maps each column of a section to a field.

use strum::IntoEnumIterator;

use super::sections::Section;
use crate::{
    prelude::*,
    workflows::import::{
        cells::{
            fields::Field,
            headers::{Caveat, Header, find_caveat, find_price_unit, recognise_header},
            names::NamePart,
            terms::{Heading, parse_heading, parse_kind},
            text::{contains_any, is_null_marker, is_one_of, to_key, unescape_cell},
        },
        error::ImportErrorKind,
        reading::table::Row,
    },
};

/// How many cells above the header are searched for the unit of prices.
const MAX_TITLE_CELLS: usize = 50;

#[derive(Clone, Debug, Serialize, Object)]
pub struct ColumnView {
    pub header: String,
    /// Null if the column is ignored.
    pub field: Option<Field>,
    /// The field that is detected without the `columns` parameter.
    pub detected_field: Option<Field>,
}

/// The owner's manual mapping of one column.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ColumnChoice {
    Auto,
    Ignore,
    Field(Field),
}

/// Parses a comma-separated mapping such as `name,,auto,phone`.
pub(super) fn parse_choices(list: &str) -> Result<Vec<ColumnChoice>> {
    let parse = |name| match name {
        "" => Ok(ColumnChoice::Ignore),
        "auto" => Ok(ColumnChoice::Auto),
        _ => serde_json::from_value(name.into())
            .map(ColumnChoice::Field)
            .map_err(|_| ValidationErrorKind::Unknown.at("columns")),
    };
    list.split(',').map(str::trim).map(parse).collect()
}

pub(super) struct Column {
    pub index: usize,
    pub label: String,
    /// `None` if the column is not read.
    pub header: Option<Header>,
    pub caveat: Option<Caveat>,
    /// True if the owner mapped or ignored the column manually.
    pub is_manual: bool,
}

pub(super) struct Layout<'a> {
    pub section: &'a Section<'a>,
    pub columns: Vec<Column>,
    /// From the sheet's name and the section's title.
    pub headings: Vec<Heading>,
    /// The multiplier that converts a value in the price column to won.
    pub price_unit: i64,
    /// An error that prevents every row from being read.
    pub error: Option<ImportErrorKind>,
}

impl Column {
    pub fn field(&self) -> Option<Field> {
        self.header.map(|header| header.field)
    }

    /// Returns true if the label identifies the field unambiguously.
    pub fn is_unambiguous(&self) -> bool {
        self.header.is_some_and(|header| header.rank == 0)
    }

    fn apply_choice(&mut self, choice: ColumnChoice) {
        self.header = match choice {
            ColumnChoice::Auto => return,
            ColumnChoice::Ignore => None,
            ColumnChoice::Field(field) => {
                let recognised = recognise_header(&self.label).filter(|header| header.field == field);
                Some(recognised.unwrap_or(Header { field, rank: 0, name_part: None }))
            }
        };
        self.caveat = self.caveat.filter(|caveat| *caveat == Caveat::Payment);
        self.is_manual = true;
    }
}

impl<'a> Layout<'a> {
    /// A column past the end of `choices` is ignored.
    pub fn new(section: &'a Section<'a>, choices: Option<&[ColumnChoice]>) -> Self {
        let mut labels = section.list_labels();
        let last_used = choices.and_then(|choices| choices.iter().rposition(|choice| *choice != ColumnChoice::Ignore));
        labels.resize(labels.len().max(last_used.map_or(0, |index| index + 1).min(u8::MAX.into())), String::new());
        let mut columns: Vec<_> =
            labels.into_iter().enumerate().map(|(index, label)| detect_column(section, index, label)).collect();
        if let Some(choices) = choices {
            for column in &mut columns {
                column.apply_choice(choices.get(column.index).copied().unwrap_or(ColumnChoice::Ignore));
            }
        }
        drop_outranked_columns(&mut columns);

        let titles = || section.titles.iter().flat_map(Row::cells).map(|(_, cell)| cell).take(MAX_TITLE_CELLS);
        // A row of several cells is a summary or a legend, and does not describe the table.
        let title = section.titles.last().filter(|row| row.cell_count() == 1).and_then(|row| row.cells().next());
        let texts = [section.table.name.as_deref(), title.map(|(_, cell)| cell)];
        let headings = texts.into_iter().flatten().filter_map(parse_heading).collect();
        let price_labels =
            columns.iter().filter(|column| column.field() == Some(Field::Price)).map(|column| &*column.label);
        let price_unit = price_labels.chain(titles().filter(|title| title.contains("단위"))).find_map(find_price_unit);
        let mut layout = Self { section, columns, headings, price_unit: price_unit.unwrap_or(1), error: None };
        layout.error = layout.find_error();
        layout
    }

    pub fn get_cell(&self, row: &'a Row, field: Field) -> Option<&'a str> {
        self.get_cells(row, field).next().map(|(_, cell)| cell)
    }

    /// The non-empty cells of `field`, each with its column.
    pub fn get_cells(&self, row: &'a Row, field: Field) -> impl Iterator<Item = (&Column, &'a str)> {
        self.get_columns(field).filter_map(move |column| Some((column, self.get_value(row, column)?)))
    }

    /// Returns a cell's value, or that of the merged range which covers it.
    pub fn get_value(&self, row: &'a Row, column: &Column) -> Option<&'a str> {
        // A merged memo is read once, in its first row.
        let merged =
            || self.section.table.get_merged_cell(row, column.index).filter(|_| column.field() != Some(Field::Memo));
        let cell = row.cell(column.index).or_else(merged)?;
        // In binjari's own export, a dash is a value that a user entered, not an empty cell.
        let is_empty = is_null_marker(cell) && !self.is_own_export(row);
        (!is_empty).then(|| if row.width.is_some() { unescape_cell(cell) } else { cell })
    }

    pub fn is_own_export(&self, row: &Row) -> bool {
        self.get_columns(Field::MemberId).any(|column| row.cell(column.index).is_some())
    }

    pub fn has_field(&self, field: Field) -> bool {
        self.get_columns(field).next().is_some()
    }

    pub fn has_passes(&self) -> bool {
        self.has_field(Field::Remaining) || self.has_field(Field::EndsOn)
    }

    pub fn has_names_and_phones(&self) -> bool {
        self.has_field(Field::Name) && self.has_field(Field::Phone)
    }

    pub fn get_columns(&self, field: Field) -> impl Iterator<Item = &Column> {
        self.columns.iter().filter(move |column| column.field() == Some(field))
    }

    /// `detected` is the same section's layout without the owner's choices.
    pub fn list_views(&self, detected: &Self) -> Vec<ColumnView> {
        let to_view = |column: &Column| ColumnView {
            header: column.label.clone(),
            field: column.field(),
            detected_field: detected.columns.get(column.index).and_then(Column::field),
        };
        self.columns.iter().map(to_view).collect()
    }

    fn find_error(&self) -> Option<ImportErrorKind> {
        let get_part = |column: &Column| column.header.and_then(|header| header.name_part);
        // The owner can map several columns to the name, which are then joined.
        let is_duplicated = |field: Field| {
            let columns = || self.get_columns(field).filter(move |column| field != Field::Name || !column.is_manual);
            let is_same_part =
                |column: &Column, other: &Column| column.index < other.index && get_part(column) == get_part(other);
            !field.allows_multiple_columns()
                && columns().any(|column| columns().any(|other| is_same_part(column, other)))
        };
        let has_manual_mapping = self.columns.iter().any(|column| column.is_manual);
        if Field::iter().any(is_duplicated) {
            Some(ImportErrorKind::TwoColumns)
        } else {
            (!self.has_field(Field::Name) || !self.has_field(Field::Phone) && !has_manual_mapping)
                .then_some(ImportErrorKind::NoColumn)
        }
    }
}

/// Detects the field from `label`, or from the column's values if `label` is inconclusive.
fn detect_column(section: &Section, index: usize, label: String) -> Column {
    let values = || section.rows.iter().filter_map(move |row| row.cell(index)).filter(|cell| !is_null_marker(cell));
    let mut header = recognise_header(&label);
    // 성 can mean either family name or sex.
    if to_key(&label) == "성" && values().all(|cell| is_one_of(&to_key(cell), "남 여 남성 여성 남자 여자 m f"))
    {
        header = None;
    }
    let caveat = find_caveat(&label).filter(|_| header.is_none());
    let is_kind = |cell: &&str| parse_kind(cell).flatten().is_some();
    if header.is_none() && caveat.is_none() && values().filter(is_kind).count() * 2 > values().count() {
        header = Some(Header { field: Field::Kind, rank: 1, name_part: None });
    }
    Column { index, label, header, caveat, is_manual: false }
}

/// For each single-valued field, keeps the column that the owner mapped, or else those of the lowest rank.
fn drop_outranked_columns(columns: &mut [Column]) {
    let get_priority = |column: &Column| column.header.map(|header| (header.field, !column.is_manual, header.rank));
    let is_family_name =
        |column: &Column| column.header.is_some_and(|header| header.name_part == Some(NamePart::Family));
    // A family name alone does not outrank a column such as 회원.
    let priorities: Vec<_> = columns.iter().filter(|column| !is_family_name(column)).filter_map(get_priority).collect();
    for column in columns.iter_mut().filter(|column| !column.is_manual && !is_family_name(column)) {
        let Some((field, _, rank)) = get_priority(column) else { continue };
        let is_outranked = priorities.iter().any(|other| other.0 == field && (other.1, other.2) < (true, rank));
        if field.allows_multiple_columns() || !is_outranked {
            continue;
        }
        // If another column has the pass name, 수강권종류 is the lesson kind.
        let is_kind = field == Field::Pass && contains_any(&to_key(&column.label), "종류 권종 type");
        column.header = is_kind.then_some(Header { field: Field::Kind, rank: 0, name_part: None });
        column.caveat = matches!(field, Field::Total | Field::Used).then_some(Caveat::Count);
    }
}
