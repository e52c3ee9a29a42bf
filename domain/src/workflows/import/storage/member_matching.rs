//! Matches a file's members against the existing roster. A row with an ambiguous match is rejected.

use std::{
    collections::{HashMap, HashSet},
    hash::{BuildHasher, RandomState},
    iter::successors,
};

use super::pass_matching::{PassMatcher, load_pass_versions};
use crate::{
    identity::members::build_person,
    kernel::ValidationError,
    prelude::*,
    workflows::import::{
        cells::names::fold_name,
        error::ImportErrorKind,
        interpretation::{lines::Line, pass_line::PassLine},
    },
};

/// The roster is read in batches, and only what the file may refer to is kept.
const BATCH_SIZE: usize = 1000;

/// The person who has a phone number.
enum PhoneOwner {
    Member {
        id: PersonId,
        folded_name: String,
    },
    /// Current or former staff who are not on the roster.
    Staff(PersonId),
}

#[derive(Default)]
pub(super) struct RosterMatcher {
    by_phone: HashMap<Phone, PhoneOwner>,
    /// Members without a phone number that no line has matched yet, oldest last.
    by_name: HashMap<String, Vec<PersonId>>,
    /// Imported members, including those from this file, by import key.
    by_import_key: HashMap<Vec<u8>, PersonId>,
    /// The folded names of members with a phone number, on the roster or in the file.
    names_with_phone: HashSet<String>,
    matched_member_ids: HashSet<PersonId>,
    passes: PassMatcher,
    /// False if a row with the number of current or former staff is rejected, since it would replace their name.
    can_enrol_staff: bool,
}

/// The records that one line adds.
pub(super) struct NewRecords<'a> {
    pub member_id: PersonId,
    pub member: Option<person::Model>,
    /// True if `member` already has a person row, as current or former staff.
    pub is_staff: bool,
    pub pass: Option<&'a PassLine>,
}

impl RosterMatcher {
    pub async fn load(tx: &mut StudioTx, lines: &[Line], can_enrol_staff: bool) -> Result<Self> {
        let (mut roster, hasher) = (Self { can_enrol_staff, ..Self::default() }, RandomState::new());
        let (mut name_hashes, mut import_key_hashes) = (HashSet::new(), HashSet::new());
        let phones: HashSet<_> = lines.iter().filter_map(|line| line.phone.as_ref()).collect();
        for line in lines {
            let (name, import_key) = (fold_name(&line.name), derive_import_key(tx, line));
            if let Some(pass) = &line.pass {
                roster.passes.add_file_pass(&import_key, pass);
            }
            name_hashes.insert(hasher.hash_one(&name));
            import_key_hashes.insert(hasher.hash_one(import_key));
            roster.names_with_phone.extend(line.phone.is_some().then_some(name));
        }

        let (mut merged, mut member_ids, mut last_id) = (HashMap::new(), HashSet::new(), None);
        loop {
            let query = person::Entity::find().filter(person::Column::IsGuest.eq(false));
            let query = query.filter(person::Column::IsErased.eq(false)).order_by_desc(person::Column::Id);
            let before = last_id.unwrap_or(PersonId(uuid::Uuid::max()));
            let batch = tx.fetch_all(query.filter(person::Column::Id.lt(before)).limit(BATCH_SIZE as u64)).await?;
            let is_last_batch = batch.len() < BATCH_SIZE;
            for person in batch {
                last_id = Some(person.id);
                merged.extend(person.merged_into.map(|target_id| (person.id, target_id)));
                if person
                    .imported_as
                    .as_ref()
                    .is_some_and(|import_key| import_key_hashes.contains(&hasher.hash_one(import_key)))
                    || person.phone.as_ref().is_some_and(|phone| phones.contains(phone))
                    || name_hashes.contains(&hasher.hash_one(fold_name(&person.name)))
                {
                    member_ids.insert(person.id);
                    roster.add_person(person);
                }
            }
            if is_last_batch {
                break;
            }
        }

        // A merged duplicate's row resolves to the merge target. Otherwise, importing it again would undo the merge.
        let resolve_merged_id = |id| successors(Some(id), |id| merged.get(id).copied()).last().unwrap_or(id);
        roster.by_import_key.values_mut().for_each(|id| *id = resolve_merged_id(*id));
        let target_ids: HashSet<_> = member_ids.into_iter().map(resolve_merged_id).collect();
        let duplicate_ids = merged.keys().filter(|id| target_ids.contains(&resolve_merged_id(**id)));
        for ids in target_ids.iter().chain(duplicate_ids).copied().collect::<Vec<_>>().chunks(BATCH_SIZE) {
            for pass in load_pass_versions(tx, ids).await? {
                roster.passes.add_stored_pass(resolve_merged_id(pass.member_id), pass);
            }
        }
        Ok(roster)
    }

    fn add_person(&mut self, person: person::Model) {
        self.by_import_key.extend(person.imported_as.clone().map(|import_key| (import_key, person.id)));
        let (id, folded_name) = (person.id, fold_name(&person.name));
        match person.phone.clone() {
            _ if person.merged_into.is_some() => {}
            Some(phone) => {
                self.names_with_phone.insert(folded_name.clone());
                let phone_owner =
                    if person.is_member { PhoneOwner::Member { id, folded_name } } else { PhoneOwner::Staff(id) };
                self.by_phone.insert(phone, phone_owner);
            }
            None => self.by_name.entry(folded_name).or_default().push(id),
        }
    }

    pub fn match_line<'a>(&mut self, tx: &StudioTx, line: &'a Line) -> Result<NewRecords<'a>, ValidationError> {
        let import_key = derive_import_key(tx, line);
        let existing_id = match self.by_import_key.get(&import_key) {
            Some(id) => Some(*id),
            None => self.find_member(line).map_err(|kind| ValidationError::new("phone", kind))?,
        };
        let staff_id = match line.phone.as_ref().and_then(|phone| self.by_phone.get(phone)) {
            Some(PhoneOwner::Staff(id)) if existing_id.is_none() => Some(*id),
            _ => None,
        };
        let member_id = existing_id.or(staff_id).unwrap_or_else(PersonId::generate);
        // Two rows that share only a name may be different people.
        if !self.matched_member_ids.insert(member_id) && line.phone.is_none() && line.member_id.is_none() {
            return Err(ValidationError::new("phone", ImportErrorKind::Namesake));
        }

        let pass = self
            .passes
            .find_new_pass(member_id, &import_key, line)
            .map_err(|kind| ValidationError::new("row", kind))?;
        self.by_import_key.insert(import_key.clone(), member_id);
        let member = existing_id.is_none().then(|| {
            let defaults = build_person(tx, &line.name, line.phone.as_ref());
            let (memo, is_active, imported_as) = (line.memo.clone(), line.is_active, Some(import_key));
            let new_member = person::Model { id: member_id, memo, is_active, imported_as, is_member: true, ..defaults };
            let phone_owner = PhoneOwner::Member { id: member_id, folded_name: fold_name(&line.name) };
            self.by_phone.extend(line.phone.clone().map(|phone| (phone, phone_owner)));
            new_member
        });
        Ok(NewRecords { member_id, member, is_staff: staff_id.is_some(), pass })
    }

    /// Returns the existing member that `line` refers to. Ids in binjari's own export resolve name collisions.
    fn find_member(&mut self, line: &Line) -> Result<Option<PersonId>, ImportErrorKind> {
        let (name, may_be_name_collision) = (fold_name(&line.name), line.member_id.is_none());
        let Some(phone) = &line.phone else {
            // The row may be a second pass of the same member, with the phone number omitted.
            if may_be_name_collision && self.names_with_phone.contains(&name) {
                return Err(ImportErrorKind::Namesake);
            }
            return Ok(self.by_name.get_mut(&name).and_then(Vec::pop));
        };
        match self.by_phone.get(phone) {
            Some(PhoneOwner::Member { id, folded_name }) if *folded_name == name => Ok(Some(*id)),
            Some(PhoneOwner::Member { .. }) => Err(ImportErrorKind::NumberOfAnother),
            Some(PhoneOwner::Staff(_)) if !self.can_enrol_staff => Err(ImportErrorKind::NumberOfAnother),
            _ if line.has_phone_conflict => Err(ImportErrorKind::NumberOfAnother),
            // The row may add the phone number of an existing member who has none.
            _ if may_be_name_collision && self.by_name.contains_key(&name) => Err(ImportErrorKind::Namesake),
            _ => Ok(None),
        }
    }
}

fn derive_import_key(tx: &StudioTx, line: &Line) -> Vec<u8> {
    let identifier = line.phone.as_ref().map(Phone::e164).or(line.member_id.as_deref()).unwrap_or_default();
    tx.keys()
        .derive("imported member", tx.studio_id(), format!("{identifier} {}", fold_name(&line.name)).as_bytes())
        .to_vec()
}
