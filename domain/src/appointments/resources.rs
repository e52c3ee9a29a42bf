//! The instructor and room of an appointment.
//!
//! An appointment is booked with one resource, whose hours apply. If that is an instructor, it can also take a room.

use poem_openapi::types::MaybeUndefined;

use crate::{
    prelude::*,
    schedule::{ResourceView, list_resource_ids},
};

/// The choices for booking or moving an appointment, sorted by name with instructors first.
#[derive(Clone, Debug, Serialize)]
pub struct ResourceChoices {
    pub resources: Vec<ResourceView>,
    /// Empty if `resources` has no instructor.
    pub rooms: Vec<ResourceView>,
}

/// The resources that a request names.
#[derive(Clone, Copy)]
pub(super) struct ResourceRequest {
    pub resource_id: ResourceId,
    pub room_id: MaybeUndefined<ResourceId>,
    /// Applies if `room_id` is undefined.
    pub default_room_id: Option<ResourceId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Assignment {
    pub instructor_id: Option<ResourceId>,
    pub room_id: Option<ResourceId>,
}

pub async fn list_resource_choices(tx: &mut StudioTx, staff: Scoped<ManageBookings>) -> Result<ResourceChoices> {
    let rows = tx.fetch_all(resource::Entity::find().order_by_asc(resource::Column::Name)).await?;
    let mut resources: Vec<_> = rows.into_iter().map(ResourceView::from).collect();
    let has_instructor = resources.iter().any(|resource| resource.kind == ResourceKind::Instructor);
    let rooms =
        resources.iter().filter(|resource| has_instructor && resource.kind == ResourceKind::Room).cloned().collect();
    resources.sort_by_key(|resource| resource.kind == ResourceKind::Room);
    resources.retain(|resource| staff.instructor_id().is_none_or(|own_id| own_id == resource.id));
    Ok(ResourceChoices { resources, rooms })
}

impl ResourceRequest {
    /// It takes no lock, since a resource is never deleted and its kind never changes.
    pub async fn resolve(self, tx: &mut StudioTx) -> Result<Assignment> {
        let kind = tx.get(resource::Entity, self.resource_id).await?.kind;
        check_room(tx, self.room_id.take()).await?;
        self.decide_assignment(kind)
    }

    /// `kind` is that of `resource_id`.
    fn decide_assignment(self, kind: ResourceKind) -> Result<Assignment> {
        let Self { resource_id, room_id, default_room_id } = self;
        match kind {
            ResourceKind::Instructor if room_id.is_undefined() => {
                Ok(Assignment { instructor_id: Some(resource_id), room_id: default_room_id })
            }
            ResourceKind::Instructor => Ok(Assignment { instructor_id: Some(resource_id), room_id: room_id.take() }),
            ResourceKind::Room if room_id.take().is_some_and(|id| id != resource_id) => {
                Err(ValidationErrorKind::RoomWithoutInstructor.at("room_id"))
            }
            ResourceKind::Room => Ok(Assignment { instructor_id: None, room_id: Some(resource_id) }),
        }
    }
}

impl Assignment {
    pub fn apply_to(self, lesson: lesson::Model) -> lesson::Model {
        lesson::Model { instructor_id: self.instructor_id, room_id: self.room_id, ..lesson }
    }
}

/// Fails if `room_id` is set and is not a room of the studio.
pub(super) async fn check_room(tx: &mut StudioTx, room_id: Option<ResourceId>) -> Result<Option<ResourceId>> {
    let room = tx.get_optional(resource::Entity, room_id).await?.filter(|room| room.kind == ResourceKind::Room);
    if room.is_some() == room_id.is_some() { Ok(room_id) } else { Err(ValidationErrorKind::NotARoom.at("room_id")) }
}

/// Returns the instructor of `appointment`, or else its room. It always has one of them.
pub(super) fn get_resource_id(appointment: &lesson::Model) -> Result<ResourceId> {
    let resource_id = list_resource_ids(appointment).next();
    resource_id.ok_or_else(|| Error::internal(format!("appointment {} has no instructor or room", appointment.id)))
}

/// Returns the room that `appointment` takes in addition to an instructor.
pub(super) fn get_additional_room_id(appointment: &lesson::Model) -> Option<ResourceId> {
    appointment.instructor_id.and(appointment.room_id)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_instructor_takes_an_additional_room() {
        let [resource_id, default_id, named_id] = [(); 3].map(|()| ResourceId::generate());
        let decide_room = |kind, room_id| {
            let request = ResourceRequest { resource_id, room_id, default_room_id: Some(default_id) };
            request.decide_assignment(kind).ok().map(|assignment| assignment.room_id)
        };
        for (kind, room_id, expected) in [
            (ResourceKind::Instructor, MaybeUndefined::Undefined, Some(Some(default_id))),
            (ResourceKind::Instructor, MaybeUndefined::Null, Some(None)),
            (ResourceKind::Instructor, MaybeUndefined::Value(named_id), Some(Some(named_id))),
            (ResourceKind::Room, MaybeUndefined::Undefined, Some(Some(resource_id))),
            (ResourceKind::Room, MaybeUndefined::Value(named_id), None),
        ] {
            assert_eq!(decide_room(kind, room_id), expected, "{kind:?} with {room_id:?}");
        }
    }
}
