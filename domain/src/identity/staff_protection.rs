//! Staff who take lessons are also members. These checks keep an operation on members from taking over their accounts.

use super::violations::{IS_AN_OWNER, IS_STAFF};
use crate::prelude::*;

/// Returns `Forbidden` if `person` is staff and `actor` lacks [`ManageStaff`].
pub(crate) fn authorize_account_change(person: &person::Model, actor: Actor) -> Result<()> {
    if person.is_staff() && !actor.can::<ManageStaff>() { Err(Error::Forbidden) } else { Ok(()) }
}

/// For an operation that ends a record. The role must be removed first.
pub(crate) fn ensure_not_staff(person: &person::Model) -> Result<(), RuleViolation> {
    match person.get_role() {
        Some(Role::Owner) => Err(IS_AN_OWNER),
        Some(_) => Err(IS_STAFF),
        None => Ok(()),
    }
}

/// Whoever sets a number can sign in as `person`, so an owner's is replaced only by that owner. No staff number can be
/// removed, since it is the only way to sign in.
pub(crate) fn check_phone_change(person: &person::Model, phone: Option<&Phone>, actor: Actor) -> Result<()> {
    if phone == person.phone.as_ref() {
        return Ok(());
    }
    authorize_account_change(person, actor)?;
    if phone.is_none() || (person.is_owner && actor.id() != Some(person.id)) {
        ensure_not_staff(person)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_rows::build_member;

    #[test]
    fn number_of_staff_is_replaced_only_with_manage_staff_and_never_removed() {
        let build_person = |is_owner, staff_role| person::Model {
            phone: Phone::parse("010-2345-0001"),
            is_owner,
            staff_role,
            ..build_member("Kim")
        };
        let (member, front_desk) = (build_person(false, None), build_person(false, Some(Role::FrontDesk)));
        let (owner, other_owner) = (build_person(true, None), build_person(true, None));
        let new_phone = Phone::parse("010-2345-0002");

        for (index, (person, phone, caller, expected)) in [
            (&member, None, &front_desk, true),
            (&owner, owner.phone.as_ref(), &front_desk, true),
            (&owner, new_phone.as_ref(), &front_desk, false),
            (&front_desk, new_phone.as_ref(), &front_desk, false),
            (&front_desk, new_phone.as_ref(), &owner, true),
            (&front_desk, None, &owner, false),
            (&owner, new_phone.as_ref(), &owner, true),
            (&owner, new_phone.as_ref(), &other_owner, false),
            (&owner, None, &owner, false),
        ]
        .into_iter()
        .enumerate()
        {
            let actor = Caller::from_model(caller).actor();
            assert_eq!(check_phone_change(person, phone, actor).is_ok(), expected, "case {index}");
        }
    }
}
