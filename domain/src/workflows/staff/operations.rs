//! Adding, changing and removing staff. The studio's lock serializes them, so that two owners cannot remove each other.

use poem_openapi::types::MaybeUndefined;

use super::{
    change::{StaffChange, StaffRole, check_against_staff, list_events, with_role},
    view::{StaffView, load_staff_view, select_staff},
};
use crate::{
    identity::{members::build_person, sign_in::revoke_sessions},
    kernel::{
        outbox::{self, SendTiming},
        violations::PHONE_TAKEN,
    },
    prelude::*,
    schedule::find_or_create_resource,
};

const MAX_STAFF: usize = 200;

#[derive(Clone, Debug, Deserialize, Object)]
pub struct NewStaff {
    /// Ignored if a member or a former staff member has `phone`.
    pub name: String,
    pub phone: String,
    pub role: StaffRole,
    /// The instructor resource of an instructor, or of an owner who teaches. An instructor's defaults to the resource
    /// with that instructor's name, which is created if necessary.
    pub resource_id: Option<ResourceId>,
    /// Permissions in addition to those of `role`.
    pub grants: Option<Vec<Grant>>,
}

/// Gives the person with `request.phone` a role, and texts them an invitation. `language` is that of a new person.
pub async fn add_staff(
    tx: &mut StudioTx,
    owner: Authorized<ManageStaff>,
    request: &NewStaff,
    language: Language,
) -> Result<StaffView> {
    let staff = assign_role_by_phone(tx, owner, request, language).await?;
    outbox::enqueue_notice_sms(tx, TextKind::StaffInvited, staff.id, staff.id, SendTiming::AfterNightPause);
    Ok(staff)
}

pub async fn update_staff(
    tx: &mut StudioTx,
    owner: Authorized<ManageStaff>,
    id: PersonId,
    change: &StaffChange,
) -> Result<StaffView> {
    let all_staff = lock_all_staff(tx).await?;
    let person = lock_staff_member(tx, id).await?;
    let edited = change.apply_to(person::Model::clone(&person))?;
    save_change(tx, owner, person, edited, &all_staff).await
}

/// The person remains a member if on the roster. The instructor resource keeps its lessons.
pub async fn remove_staff(tx: &mut StudioTx, owner: Authorized<ManageStaff>, id: PersonId) -> Result<StaffView> {
    let all_staff = lock_all_staff(tx).await?;
    let person = lock_staff_member(tx, id).await?;
    let edited = with_role(person::Model::clone(&person), None);
    save_change(tx, owner, person, edited, &all_staff).await
}

/// Like [`add_staff`], without the invitation.
pub(crate) async fn assign_role_by_phone(
    tx: &mut StudioTx,
    owner: Authorized<ManageStaff>,
    request: &NewStaff,
    language: Language,
) -> Result<StaffView> {
    let (name, phone) =
        (validation::parse_name("name", &request.name)?, validation::parse_phone("phone", &request.phone)?);
    let all_staff = lock_all_staff(tx).await?;
    if all_staff.len() >= MAX_STAFF {
        return Err(ValidationErrorKind::TooMany { max: MAX_STAFF }.at("phone"));
    }
    let person = match lock::person_by_phone(tx, &phone).await? {
        Some(existing) if existing.is_staff() => return Err(PHONE_TAKEN.into()),
        Some(existing) => existing,
        None => tx.insert(person::Model { language, ..build_person(tx, &name, Some(&phone)) }),
    };
    let change = StaffChange {
        name: None,
        role: Some(request.role),
        resource_id: MaybeUndefined::from_opt_undefined(request.resource_id),
        grants: request.grants.clone(),
    };
    let edited = change.apply_to(person::Model::clone(&person))?;
    save_change(tx, owner, person, edited, &all_staff).await
}

async fn lock_all_staff(tx: &mut StudioTx) -> Result<Vec<person::Model>> {
    lock::studio(tx).await?;
    tx.fetch_all(select_staff()).await
}

async fn lock_staff_member(tx: &mut StudioTx, id: PersonId) -> Result<Locked<person::Model>> {
    Some(lock::row(tx, person::Entity, id).await?).filter(|person| person.is_staff()).ok_or(Error::NotFound)
}

/// Replaces `person` with `edited`. A change of role or grants revokes the person's sessions, codes and tokens, so
/// that none was obtained under other permissions.
async fn save_change(
    tx: &mut StudioTx,
    owner: Authorized<ManageStaff>,
    mut person: Locked<person::Model>,
    mut edited: person::Model,
    all_staff: &[person::Model],
) -> Result<StaffView> {
    edited.resource_id = resolve_resource(tx, &edited).await?;
    check_against_staff(&edited, all_staff)?;

    let audit = owner.actor().at(tx.now());
    for event in list_events(&person, &edited) {
        audit_log::record_event(tx, event, person.id, audit);
    }
    if edited.get_role() != person.get_role() || edited.grants != person.grants {
        revoke_sessions(tx, person.id).await?;
    }
    tx.update(&mut person, |person| *person = edited);
    load_staff_view(tx, person.into_inner()).await
}

/// Validates the resource of `person`. An instructor without one gets the resource with the same name.
async fn resolve_resource(tx: &mut StudioTx, person: &person::Model) -> Result<Option<ResourceId>> {
    match person.resource_id {
        Some(id) => {
            let query = resource::Entity::find().filter(resource::Column::Id.eq(id));
            let instructor =
                tx.fetch_optional(query.filter(resource::Column::Kind.eq(ResourceKind::Instructor))).await?;
            instructor.map(|_| Some(id)).ok_or_else(|| ValidationErrorKind::Unknown.at("resource_id"))
        }
        None if person.staff_role == Some(Role::Instructor) => {
            find_or_create_resource(tx, ResourceKind::Instructor, Some(&person.name)).await
        }
        None => Ok(None),
    }
}
