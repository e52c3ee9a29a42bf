//! Selects the sheets of a workbook that hold the roster.

use std::collections::HashSet;

use super::{columns::Layout, sections::Section};
use crate::{
    prelude::*,
    workflows::import::cells::{fields::Field, phones::to_phone_key, terms::Heading},
};

#[derive(Clone, Debug, Serialize, Object)]
pub struct SheetView {
    pub name: String,
    pub is_read: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum SheetAction {
    Read,
    /// The sheet is not read but may hold members or passes, so it is reported to the owner.
    Reported,
    Ignored,
}

/// Decides by each sheet's first section. At least one sheet is read, if there is any.
pub(super) fn choose_sheets(sheets: &[Vec<Section>]) -> Vec<SheetAction> {
    let layouts: Vec<_> = sheets.iter().map(|sections| Layout::new(&sections[0], None)).collect();
    let is_roster = |layout: &Layout| layout.has_names_and_phones() && !is_staff_list(layout);
    let pass_sheets: Vec<_> = layouts.iter().filter(|layout| is_roster(layout) && layout.has_passes()).collect();
    // If other sheets have passes, a sheet of only names and phone numbers does not necessarily list members.
    let lists_members = |layout: &Layout| {
        let pass_phone_keys: HashSet<_> = pass_sheets.iter().flat_map(|sheet| list_phone_keys(sheet)).collect();
        layout.headings.contains(&Heading::Members)
            || list_phone_keys(layout).iter().any(|key| pass_phone_keys.contains(key))
    };
    let choose = |layout: &Layout| match is_roster(layout) {
        true if layout.has_passes() || pass_sheets.is_empty() || lists_members(layout) => SheetAction::Read,
        true => SheetAction::Reported,
        false if layout.has_field(Field::Name) && layout.has_passes() => SheetAction::Reported,
        false => SheetAction::Ignored,
    };
    let mut actions: Vec<_> = layouts.iter().map(choose).collect();
    if !actions.contains(&SheetAction::Read) {
        let score = |layout: &Layout| (layout.has_names_and_phones(), layout.has_passes(), layout.columns.len());
        if let Some(index) = (0..layouts.len()).rev().max_by_key(|index| score(&layouts[*index])) {
            actions[index] = SheetAction::Read;
        }
    }
    actions
}

pub(super) fn is_staff_list(layout: &Layout) -> bool {
    layout.headings.contains(&Heading::Staff) && !layout.has_passes()
}

fn list_phone_keys(layout: &Layout) -> Vec<u32> {
    layout.section.rows.iter().filter_map(|row| to_phone_key(layout.get_cell(row, Field::Phone)?)).collect()
}
