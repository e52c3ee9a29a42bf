//! What an import added or, in a dry run, would add.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use sha2::{Digest, Sha256};

use super::member_matching::NewRecords;
use crate::{
    kernel::ValidationError,
    prelude::*,
    workflows::import::{
        error::{ImportErrorKind, RowError},
        interpretation::lines::Line,
    },
};

const MAX_PREVIEW_ADDITIONS: usize = 20;

#[derive(Default)]
pub struct ImportOutcome {
    pub added_member_count: usize,
    pub added_pass_count: usize,
    /// The number of valid rows that add nothing, because the roster already has their records.
    pub existing_row_count: usize,
    /// The parsed values of the first rows that add a record.
    pub first_additions: Vec<Addition>,
    pub errors: Vec<RowError>,
    /// Rows whose member is imported, but whose pass was refunded, transferred or ended.
    pub skipped_passes: Vec<RowError>,
    /// Covers everything that is added, so that an import can be compared with its dry run.
    hasher: Sha256,
}

#[derive(Serialize)]
pub struct Addition {
    name: String,
    phone: Option<String>,
    pass: Option<AddedPass>,
}

#[derive(Serialize)]
struct AddedPass {
    name: String,
    kind: Option<LessonKind>,
    /// `None` if it is unlimited.
    remaining: Option<i32>,
    starts_on: NaiveDate,
    ends_on: NaiveDate,
    price: Option<i64>,
}

impl ImportOutcome {
    /// `errors` are those of the rows that could not be parsed.
    pub(super) fn with_errors(errors: Vec<RowError>) -> Self {
        Self { errors, ..Self::default() }
    }

    /// Equal for two runs only if they add the same members and passes.
    pub fn calculate_digest(&self) -> String {
        BASE64_URL_SAFE_NO_PAD.encode(self.hasher.clone().finalize())
    }

    pub(super) fn count_line(&mut self, line: &Line, records: &NewRecords) {
        self.added_member_count += usize::from(records.member.is_some());
        self.added_pass_count += usize::from(records.pass.is_some());
        if line.has_ended_pass {
            let invalid = ValidationError::new("pass", ImportErrorKind::PassEnded);
            self.skipped_passes.push(RowError { address: line.address.clone(), invalid });
        }
        if records.member.is_none() && records.pass.is_none() {
            self.existing_row_count += usize::from(!line.has_ended_pass);
            return;
        }

        let member = records.member.as_ref().map(|member| (&member.memo, member.is_active));
        self.hasher.update(format!("{:?}", (&line.name, line.phone.as_ref().map(Phone::e164), member, records.pass)));
        if self.first_additions.len() < MAX_PREVIEW_ADDITIONS {
            let pass = records.pass.map(|pass| AddedPass {
                name: pass.terms.name.clone(),
                kind: pass.terms.kind,
                remaining: (!pass.terms.unlimited).then_some(pass.remaining),
                starts_on: pass.terms.starts_on,
                ends_on: pass.terms.ends_on,
                price: pass.terms.price,
            });
            let (name, phone) = (line.name.clone(), line.phone.as_ref().map(Phone::to_masked));
            self.first_additions.push(Addition { name, phone, pass });
        }
    }
}
