//! The members whom a bulk action applies to.

use std::{borrow::Borrow, collections::BTreeSet};

use super::{filter::MemberFilter, table::list_matching_ids};
use crate::{identity::members::MemberView, prelude::*};

pub const MAX_SELECTED_MEMBERS: u32 = 1000;

/// 1 to 1,000 members. Set exactly one of the fields.
#[derive(Clone, Debug, Default, Deserialize, Object)]
pub struct MemberSelection {
    pub member_ids: Option<Vec<PersonId>>,
    /// Every row of the member table that matches.
    pub filter: Option<MemberFilter>,
}

/// Lists the members of `selection` by name.
pub async fn list_selected_members(
    tx: &mut StudioTx,
    _: Authorized<ViewMembers>,
    selection: &MemberSelection,
) -> Result<Vec<MemberView>> {
    Ok(selection.load_members(tx).await?.into_iter().map(MemberView::from).collect())
}

impl MemberSelection {
    pub fn from_ids(member_ids: Vec<PersonId>) -> Self {
        Self { member_ids: Some(member_ids), filter: None }
    }

    pub fn from_filter(filter: MemberFilter) -> Self {
        Self { member_ids: None, filter: Some(filter) }
    }

    /// Returns the members by name. A request names its selection `members`, and so do the validation errors.
    pub(crate) async fn load_members(&self, tx: &mut StudioTx) -> Result<Vec<person::Model>> {
        let ids = self.resolve_ids(tx).await?;
        let people = tx.fetch_by_ids(person::Entity::find(), person::Column::Id, ids.clone()).await?;
        check_and_sort(people, ids.len())
    }

    /// Like [`Self::load_members`], and locks them.
    pub(crate) async fn lock_members(&self, tx: &mut StudioTx) -> Result<Vec<Locked<person::Model>>> {
        let ids = self.resolve_ids(tx).await?;
        check_and_sort(lock::members(tx, ids.clone()).await?, ids.len())
    }

    /// Returns distinct ids.
    async fn resolve_ids(&self, tx: &mut StudioTx) -> Result<Vec<PersonId>> {
        let ids: BTreeSet<_> = match (&self.member_ids, &self.filter) {
            (Some(_), Some(_)) => return Err(ValidationErrorKind::Malformed.at("members")),
            (member_ids, None) => member_ids.iter().flatten().copied().collect(),
            (None, Some(filter)) => {
                list_matching_ids(tx, filter, MAX_SELECTED_MEMBERS + 1).await?.into_iter().collect()
            }
        };
        let max = MAX_SELECTED_MEMBERS as usize;
        match ids.len() {
            0 => Err(ValidationErrorKind::Required.at("members")),
            count if count > max => Err(ValidationErrorKind::TooMany { max }.at("members")),
            _ => Ok(ids.into_iter().collect()),
        }
    }
}

/// Fails unless `people` are `expected_count` members, none of them erased or merged.
fn check_and_sort<P: Borrow<person::Model>>(mut people: Vec<P>, expected_count: usize) -> Result<Vec<P>> {
    people.retain(|person| person.borrow().is_member && !person.borrow().is_erased_or_merged());
    if people.len() != expected_count {
        return Err(ValidationErrorKind::Unknown.at("members"));
    }
    people.sort_by_cached_key(|person| (person.borrow().name.clone(), person.borrow().id));
    Ok(people)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_rows::build_member;

    #[test]
    fn members_are_sorted_by_name_and_must_all_be_present() {
        let (kim, lee) = (build_member("Kim"), build_member("Lee"));
        assert_eq!(check_and_sort(vec![lee.clone(), kim.clone()], 2).unwrap(), [kim.clone(), lee.clone()]);
        assert!(check_and_sort(vec![kim.clone()], 2).is_err());
        assert!(check_and_sort(vec![kim, person::Model { is_erased: true, ..lee }], 2).is_err());
    }
}
