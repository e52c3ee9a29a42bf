use super::{
    assignment::{assign_instructor, load_instructor},
    search::extract_initials,
    view::{MemberView, load_member},
};
use crate::{
    identity::violations::{NO_PHONE, STAFF_PHONE},
    kernel::violations::PHONE_TAKEN,
    prelude::*,
};

#[derive(Clone, Debug, Default, Deserialize, Object)]
pub struct NewMember {
    /// 1 to 100 characters.
    pub name: String,
    /// In any common format. A member without a phone number is on the roster, but cannot sign in.
    pub phone: Option<String>,
    /// The instructor who is assigned to the member.
    pub instructor_id: Option<ResourceId>,
}

pub async fn add_member(
    tx: &mut StudioTx,
    staff: Authorized<ManageMembers>,
    request: &NewMember,
) -> Result<MemberView> {
    let (name, phone) =
        (validation::parse_name("name", &request.name)?, validation::parse_optional_phone(request.phone.as_deref())?);
    let instructor = load_instructor(tx, request.instructor_id).await?;
    let existing = match &phone {
        Some(phone) => lock::person_by_phone(tx, phone).await?,
        None => None,
    };
    if existing.as_ref().is_some_and(|person| person.is_member) {
        return Err(PHONE_TAKEN.into());
    }
    // Any other holder is current or former staff, whose name the new member's would replace.
    if existing.is_some() && !staff.can::<ManageStaff>() {
        return Err(STAFF_PHONE.into());
    }
    let audit = staff.actor().at(tx.now());
    let mut member = enrol_member(tx, existing, build_person(tx, &name, phone.as_ref()), audit);
    assign_instructor(tx, &mut member, instructor.as_ref(), audit);
    Ok(member.into_inner().into())
}

/// Adds a person to the roster. Staff who also take lessons keep a single person row and account.
pub(crate) fn enrol_member(
    tx: &mut StudioTx,
    existing: Option<Locked<person::Model>>,
    new_member: person::Model,
    audit: AuditContext,
) -> Locked<person::Model> {
    let member = match existing {
        Some(mut person) => {
            tx.update(&mut person, |person| {
                let person::Model {
                    id,
                    is_owner,
                    staff_role,
                    resource_id,
                    language,
                    is_language_chosen,
                    created_at,
                    ..
                } = *person;
                *person = person::Model {
                    id,
                    is_member: true,
                    is_owner,
                    staff_role,
                    resource_id,
                    grants: std::mem::take(&mut person.grants),
                    language,
                    is_language_chosen,
                    created_at,
                    ..new_member
                };
            });
            person
        }
        None => tx.insert(person::Model { is_member: true, ..new_member }),
    };
    audit_log::record_event(tx, Event::MemberAdded, member.id, audit);
    member
}

/// Returns the member's unmasked phone number, and records the access in the audit log.
pub async fn reveal_phone_number(
    tx: &mut StudioTx,
    staff: Authorized<RevealPhoneNumber>,
    id: PersonId,
) -> Result<String> {
    let phone = load_member(tx, id).await?.phone.ok_or(NO_PHONE)?;
    audit_log::record_event(tx, Event::NumberRevealed, id, staff.actor().at(tx.now()));
    Ok(phone.to_formatted())
}

/// Sets the language of the caller's text messages. No token scope includes this.
pub async fn set_language(tx: &mut StudioTx, caller: &Caller, language: Language) -> Result<()> {
    if caller.scopes.is_some() {
        return Err(Error::Forbidden);
    }
    let mut person = lock::row(tx, person::Entity, caller.id).await?;
    tx.update(&mut person, |person| (person.language, person.is_language_chosen) = (language, true));
    Ok(())
}

pub(crate) fn add_guest(tx: &mut StudioTx, name: &str) -> PersonId {
    let guest = person::Model { is_member: true, is_guest: true, is_active: false, ..build_person(tx, name, None) };
    tx.insert(guest).id
}

/// Builds a person who is not yet a member or staff.
pub(crate) fn build_person(tx: &StudioTx, name: &str, phone: Option<&Phone>) -> person::Model {
    person::Model {
        studio_id: tx.studio_id(),
        id: PersonId::generate(),
        name: name.to_owned(),
        initials: extract_initials(name),
        phone: phone.cloned(),
        memo: None,
        imported_as: None,
        is_active: true,
        is_member: false,
        is_guest: false,
        is_owner: false,
        staff_role: None,
        resource_id: None,
        grants: Vec::new(),
        language: Language::Ko,
        is_language_chosen: false,
        created_at: tx.now(),
        has_read_privacy: false,
        feed_resets: 0,
        erasure_asked_at: None,
        is_erased: false,
        instructor_id: None,
        merged_into: None,
    }
}
