//! Collects a file's parsed rows, and runs the checks that compare rows with each other.

use std::{
    collections::HashMap,
    hash::{BuildHasher, RandomState},
};

use super::{
    columns::Layout,
    lines::{Line, is_member_row, read_line, read_name, read_phone},
    pass_line::read_statuses,
};
use crate::{
    kernel::ValidationError,
    prelude::*,
    workflows::import::{
        cells::{
            dates::DateContext, fields::Field, headers::Caveat, names::fold_name, numbers::parse_number,
            phones::to_phone_key, terms::PassStatus,
        },
        error::{ImportErrorKind, RowAddress, RowError},
        reading::table::Row,
    },
};

/// The rows, valid or not, that describe one pass of one member.
struct Purchase {
    price_hash: u64,
    has_split_payment: bool,
    /// The number of a row that marks the pass as refunded or transferred.
    ended_row: Option<usize>,
}

/// Rows are compared by hash, so that the memory used does not grow with their length.
#[derive(Default)]
pub(super) struct LineCollector {
    hasher: RandomState,
    lines: Vec<Line>,
    /// For each line, its key in `purchases`.
    purchase_keys: Vec<Option<u64>>,
    purchases: HashMap<u64, Purchase>,
    /// For each phone number, the hash of the name in the first rejected row that has it.
    rejected_name_hashes: HashMap<Phone, u64>,
    errors: Vec<RowError>,
}

impl LineCollector {
    pub fn add_error(&mut self, address: RowAddress, field: &'static str, kind: ImportErrorKind) {
        self.errors.push(RowError { address, invalid: ValidationError::new(field, kind) });
    }

    pub fn add_row<'a>(
        &mut self,
        address: RowAddress,
        layout: &Layout<'a>,
        row: &'a Row,
        date_context: DateContext,
    ) -> Result<()> {
        if !is_member_row(layout, row) {
            return Ok(());
        }
        let purchase_key = self.add_purchase(layout, row);
        match read_line(&address, layout, row, date_context) {
            Ok(mut line) => {
                let first_name_hash = line.phone.as_ref().and_then(|phone| self.rejected_name_hashes.get(phone));
                line.has_phone_conflict =
                    first_name_hash.is_some_and(|name_hash| *name_hash != self.hash_name(&line.name));
                self.lines.push(line);
                self.purchase_keys.push(purchase_key);
            }
            Err(Error::Validation(invalid)) => {
                if let (Ok(name), Ok(Some(phone))) = (read_name(layout, row), read_phone(layout, row)) {
                    let name_hash = self.hash_name(&name);
                    self.rejected_name_hashes.entry(phone).or_insert(name_hash);
                }
                self.errors.push(RowError { address, invalid });
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Returns the valid lines and the errors. The memos of all of a member's lines are merged into the first one.
    pub fn finish(self) -> Result<(Vec<Line>, Vec<RowError>)> {
        let Self { hasher, mut lines, purchase_keys, purchases, mut errors, .. } = self;
        let (mut first_indexes, mut is_valid) = (HashMap::new(), Vec::new());
        for (index, key) in purchase_keys.into_iter().enumerate() {
            let line = &lines[index];
            let validation = match key.and_then(|key| purchases.get(&key)).filter(|_| line.pass.is_some()) {
                Some(Purchase { ended_row: Some(row), .. }) => Err(ImportErrorKind::SameAsRow { row: *row }.at("row")),
                Some(Purchase { has_split_payment: true, .. }) => Err(ImportErrorKind::SplitPayment.at("price")),
                _ if line.phone.is_none() => Ok(()),
                _ => {
                    let member_key = hasher.hash_one((&line.phone, fold_name(&line.name)));
                    let first_index = *first_indexes.entry(member_key).or_insert(index);
                    move_memo(&mut lines, index, first_index)
                }
            };
            is_valid.push(validation.is_ok());
            match validation {
                Err(Error::Validation(invalid)) => {
                    errors.push(RowError { address: lines[index].address.clone(), invalid })
                }
                other => other?,
            }
        }
        let mut is_valid = is_valid.into_iter();
        lines.retain(|_| is_valid.next() == Some(true));
        Ok((lines, errors))
    }

    /// Uses the raw cells, since the row of a refund or an instalment may not be valid by itself.
    fn add_purchase<'a>(&mut self, layout: &Layout<'a>, row: &'a Row) -> Option<u64> {
        let cell = |field| layout.get_cell(row, field);
        if cell(Field::EndsOn).is_none() || layout.is_own_export(row) {
            return None;
        }
        let terms = [Field::Name, Field::Pass, Field::Total, Field::StartsOn, Field::EndsOn].map(cell);
        let key = self.hasher.hash_one((cell(Field::Phone).map(to_phone_key), terms));
        let price_hash = self.hasher.hash_one(cell(Field::Price).map(|price| parse_number("price", price).ok()));
        let has_payments = layout.columns.iter().any(|column| column.caveat == Some(Caveat::Payment));
        let purchase = self
            .purchases
            .entry(key)
            .and_modify(|purchase| purchase.has_split_payment |= has_payments || purchase.price_hash != price_hash)
            .or_insert(Purchase { price_hash, has_split_payment: false, ended_row: None });
        if read_statuses(layout, row).is_ok_and(|statuses| statuses.contains(&PassStatus::Ended)) {
            purchase.ended_row = Some(row.number);
        }
        Some(key)
    }

    fn hash_name(&self, name: &str) -> u64 {
        self.hasher.hash_one(fold_name(name))
    }
}

/// Appends the memo of `lines[index]` to that of `lines[first_index]`, unless it is there already.
fn move_memo(lines: &mut [Line], index: usize, first_index: usize) -> Result<()> {
    let Some(memo) = lines[index].memo.take() else { return Ok(()) };
    let first = &mut lines[first_index].memo;
    *first = match first.as_deref() {
        Some(earlier) if earlier.contains(&memo) => return Ok(()),
        Some(earlier) => validation::parse_memo(Some(&format!("{earlier}\n{memo}")))?,
        None => Some(memo),
    };
    Ok(())
}
