//! Decides whether a line's pass is new, already stored, or in conflict with a stored pass.

use std::{
    collections::{HashMap, HashSet, hash_map::Entry},
    hash::{BuildHasher, RandomState},
};

use crate::{
    passes::{NewPass, load_original_pass_versions},
    prelude::*,
    workflows::import::{
        cells::names::fold_name,
        error::ImportErrorKind,
        interpretation::{lines::Line, pass_line::PassLine},
    },
};

#[derive(Default)]
pub(super) struct PassMatcher {
    /// The passes that no line has matched yet.
    unmatched_passes: HashMap<PersonId, Vec<pass::Model>>,
    /// The row of each pass so far, by the hash of its member and terms.
    row_by_pass_hash: HashMap<u64, usize>,
    /// The hash of each line's import key, pass name and last day.
    file_pass_hashes: HashSet<u64>,
    hasher: RandomState,
}

impl PassMatcher {
    pub fn add_file_pass(&mut self, import_key: &[u8], pass: &PassLine) {
        self.file_pass_hashes.insert(self.hash_pass(import_key, &pass.terms.name, pass.terms.ends_on));
    }

    /// `member_id` is the merge target if the pass's own member was merged.
    pub fn add_stored_pass(&mut self, member_id: PersonId, pass: pass::Model) {
        // Most members have one pass, and a vector's first allocation would hold four.
        self.unmatched_passes.entry(member_id).or_insert_with(|| Vec::with_capacity(1)).push(pass);
    }

    /// Returns `None` if `line` has no pass, or if its pass is already stored.
    pub fn find_new_pass<'a>(
        &mut self,
        member_id: PersonId,
        import_key: &[u8],
        line: &'a Line,
    ) -> Result<Option<&'a PassLine>, ImportErrorKind> {
        let Some(pass) = &line.pass else { return Ok(None) };
        // The member may have bought the pass twice, or the rows may show one pass's balance at two times.
        let terms = NewPass { price: None, total: pass.terms.total.filter(|_| pass.has_total), ..pass.terms.clone() };
        match self.row_by_pass_hash.entry(self.hasher.hash_one((member_id, terms, &pass.id))) {
            Entry::Occupied(first) => return Err(ImportErrorKind::SameAsRow { row: *first.get() }),
            Entry::Vacant(first) => first.insert(line.address.row),
        };

        let Some(member_passes) = self.unmatched_passes.get_mut(&member_id) else { return Ok(Some(pass)) };
        if let Some(index) = member_passes
            .iter()
            .position(|stored| matches_initial_terms(stored, pass) && matches_last_day(stored, pass))
        {
            let matched_id = member_passes[index].id;
            member_passes.retain(|stored| stored.id != matched_id);
            return Ok(None);
        }
        if pass.id.is_some() {
            return Ok(Some(pass));
        }

        // The line may be a corrected copy of a stored pass, unless another line matches that pass.
        let is_listed = |stored: &pass::Model| {
            list_last_days(stored)
                .iter()
                .any(|day| self.file_pass_hashes.contains(&self.hash_pass(import_key, &stored.name, *day)))
        };
        let stored = &self.unmatched_passes[&member_id];
        let has_same_name = |stored: &pass::Model| fold_name(&stored.name) == fold_name(&pass.terms.name);
        if stored.iter().any(|stored| matches_initial_terms(stored, pass) && (pass.has_start || !is_listed(stored))) {
            Err(ImportErrorKind::OtherLastDay)
        } else if stored.iter().any(|stored| has_same_name(stored) && matches_last_day(stored, pass)) {
            Err(ImportErrorKind::OtherTerms)
        } else {
            Ok(Some(pass))
        }
    }

    fn hash_pass(&self, import_key: &[u8], name: &str, ends_on: NaiveDate) -> u64 {
        self.hasher.hash_one((import_key, fold_name(name), ends_on))
    }
}

/// Loads the current and the original version of each pass of `member_ids`.
pub(super) async fn load_pass_versions(tx: &mut StudioTx, member_ids: &[PersonId]) -> Result<Vec<pass::Model>> {
    let query = pass::Entity::find().filter(pass::Column::MovedTo.is_null()).filter(pass::Column::IsVoided.eq(false));
    let mut passes = tx.fetch_by_ids(query, pass::Column::MemberId, member_ids.to_vec()).await?;
    // An older file still has a pass's terms and dates from before they were corrected or moved.
    passes.extend(load_original_pass_versions(tx, passes.clone()).await?);
    Ok(passes)
}

/// The balance is not compared: the member may have used the pass since.
fn matches_initial_terms(stored: &pass::Model, line: &PassLine) -> bool {
    fold_name(&stored.name) == fold_name(&line.terms.name)
        && (stored.total == line.terms.total || !line.has_total)
        && (stored.starts_on == line.terms.starts_on || !line.has_start)
}

fn matches_last_day(stored: &pass::Model, line: &PassLine) -> bool {
    list_last_days(stored).contains(&line.terms.ends_on)
}

/// Returns the pass's current and original last day. A class cancellation may have extended it.
fn list_last_days(stored: &pass::Model) -> [NaiveDate; 2] {
    [stored.ends_on, stored.starts_on + TimeDelta::days((stored.days - 1).into())]
}
