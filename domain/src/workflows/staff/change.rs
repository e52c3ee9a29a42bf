//! What a change to a staff member results in, and whether the rest of the staff allows it.

use poem_openapi::{Enum, types::MaybeUndefined};
use sea_orm::Iterable;

use crate::{
    identity::{
        members::extract_initials,
        violations::{LAST_OWNER, RESOURCE_LINKED},
    },
    kernel::is_grantable,
    prelude::*,
};

/// The roles that an owner can assign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Enum)]
#[serde(rename_all = "snake_case")]
#[oai(rename_all = "snake_case")]
pub enum StaffRole {
    Owner,
    FrontDesk,
    Instructor,
}

/// Omitted fields are unchanged.
#[derive(Clone, Debug, Default, Deserialize, Object)]
#[serde(default)]
pub struct StaffChange {
    pub name: Option<String>,
    /// A new role clears the grants, unless `grants` is given.
    pub role: Option<StaffRole>,
    /// The instructor resource of an instructor, or of an owner who teaches. Null unlinks an owner, and gives an
    /// instructor the resource with that instructor's name.
    pub resource_id: MaybeUndefined<ResourceId>,
    /// Replaces the extra permissions.
    pub grants: Option<Vec<Grant>>,
}

impl From<StaffRole> for Role {
    fn from(role: StaffRole) -> Self {
        match role {
            StaffRole::Owner => Self::Owner,
            StaffRole::FrontDesk => Self::FrontDesk,
            StaffRole::Instructor => Self::Instructor,
        }
    }
}

impl StaffChange {
    /// An instructor in the result may still lack a resource.
    pub(super) fn apply_to(&self, mut person: person::Model) -> Result<person::Model> {
        if let Some(name) = &self.name {
            person.name = validation::parse_name("name", name)?;
            person.initials = extract_initials(&person.name);
        }
        let role = self.role.map(Role::from).or(person.get_role()).ok_or(Error::NotFound)?;
        let mut person = with_role(person, Some(role));
        if let Some(resource_id) = self.resource_id.as_opt_ref() {
            if resource_id.is_some() && role == Role::FrontDesk {
                return Err(ValidationErrorKind::NotForThisRole.at("resource_id"));
            }
            person.resource_id = resource_id.copied();
        }
        if let Some(grants) = &self.grants {
            if !grants.iter().all(|grant| is_grantable(*grant, role)) {
                return Err(ValidationErrorKind::NotForThisRole.at("grants"));
            }
            // A fixed order without duplicates, so that equal sets compare as equal.
            person.grants = Grant::iter().filter(|grant| grants.contains(grant)).collect();
        }
        Ok(person)
    }
}

/// Lists the grants that a person with `role` can receive.
pub fn list_grantable(role: Role) -> Vec<Grant> {
    Grant::iter().filter(|grant| is_grantable(*grant, role)).collect()
}

/// Sets the role of `person`, and drops what belonged to the previous one.
pub(super) fn with_role(person: person::Model, role: Option<Role>) -> person::Model {
    if person.get_role() == role {
        return person;
    }
    person::Model {
        is_owner: role == Some(Role::Owner),
        staff_role: role.filter(|role| *role != Role::Owner),
        resource_id: person.resource_id.filter(|_| matches!(role, Some(Role::Owner | Role::Instructor))),
        grants: Vec::new(),
        ..person
    }
}

/// Checks that the studio keeps an owner, and that a resource has one login. `all_staff` is the staff before the change.
pub(super) fn check_against_staff(edited: &person::Model, all_staff: &[person::Model]) -> Result<(), RuleViolation> {
    let list_others = || all_staff.iter().filter(|other| other.id != edited.id);
    if !edited.is_owner && !list_others().any(|other| other.is_owner) {
        Err(LAST_OWNER)
    } else if edited.resource_id.is_some() && list_others().any(|other| other.resource_id == edited.resource_id) {
        Err(RESOURCE_LINKED)
    } else {
        Ok(())
    }
}

pub(super) fn list_events(before: &person::Model, after: &person::Model) -> Vec<Event> {
    let is_same_role = before.get_role() == after.get_role();
    let is_new_role = |role| !is_same_role && after.get_role() == Some(role);
    [
        (before.is_owner && !after.is_owner, Event::OwnerRemoved),
        (before.staff_role.is_some() && !after.is_staff(), Event::StaffRemoved),
        (is_new_role(Role::Owner), Event::OwnerAdded),
        (is_new_role(Role::FrontDesk), Event::FrontDeskAdded),
        (is_new_role(Role::Instructor), Event::InstructorAdded),
        (if is_same_role { before.grants != after.grants } else { !after.grants.is_empty() }, Event::GrantsChanged),
        (before.name != after.name || (is_same_role && before.resource_id != after.resource_id), Event::StaffEdited),
    ]
    .into_iter()
    .filter_map(|(has_occurred, event)| has_occurred.then_some(event))
    .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_rows::build_member;

    fn build_instructor() -> person::Model {
        person::Model {
            staff_role: Some(Role::Instructor),
            resource_id: Some(ResourceId::generate()),
            grants: vec![Grant::ManageSchedule],
            ..build_member("Kim")
        }
    }

    fn change_role(person: &person::Model, role: StaffRole) -> person::Model {
        StaffChange { role: Some(role), ..StaffChange::default() }.apply_to(person.clone()).unwrap()
    }

    #[test]
    fn new_role_drops_the_grants_and_keeps_the_resource_only_if_it_can_teach() {
        let instructor = build_instructor();
        let [owner, front_desk] = [StaffRole::Owner, StaffRole::FrontDesk].map(|role| change_role(&instructor, role));

        assert_eq!(change_role(&instructor, StaffRole::Instructor), instructor);
        assert_eq!((owner.staff_role, owner.resource_id), (None, instructor.resource_id));
        assert_eq!(front_desk.resource_id, None);
        assert!(owner.grants.is_empty() && front_desk.grants.is_empty());
    }

    #[test]
    fn grants_are_a_set_that_the_role_can_receive() {
        let apply = |grants: &[Grant]| {
            StaffChange { grants: Some(grants.into()), ..StaffChange::default() }.apply_to(build_instructor())
        };
        let edited = apply(&[Grant::MarkAttendance, Grant::ViewSchedule, Grant::MarkAttendance]).unwrap();
        assert_eq!(edited.grants, [Grant::ViewSchedule, Grant::MarkAttendance]);
        assert!(matches!(apply(&[Grant::ViewReports]), Err(Error::Validation(_))));
    }

    #[test]
    fn studio_keeps_an_owner_and_a_resource_has_one_login() {
        let all_staff = [change_role(&build_instructor(), StaffRole::Owner), build_instructor()];
        let [owner, instructor] = &all_staff;
        let relinked = person::Model { resource_id: owner.resource_id, ..instructor.clone() };

        assert_eq!(check_against_staff(instructor, &all_staff), Ok(()));
        assert_eq!(check_against_staff(&change_role(owner, StaffRole::FrontDesk), &all_staff), Err(LAST_OWNER));
        assert_eq!(check_against_staff(&relinked, &all_staff), Err(RESOURCE_LINKED));
    }

    #[test]
    fn events_name_the_role_that_began_or_ended() {
        let instructor = build_instructor();
        let owner = change_role(&instructor, StaffRole::Owner);

        assert!(list_events(&instructor, &instructor).is_empty());
        assert_eq!(list_events(&instructor, &owner), [Event::OwnerAdded]);
        assert_eq!(list_events(&instructor, &with_role(instructor.clone(), None)), [Event::StaffRemoved]);
        assert_eq!(
            list_events(&owner, &instructor),
            [Event::OwnerRemoved, Event::InstructorAdded, Event::GrantsChanged]
        );
    }
}
