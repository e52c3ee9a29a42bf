//! A member's assigned instructor.

use crate::prelude::*;

/// Fails with a 422 on `instructor_id` if `id` is unknown or a room.
pub(crate) async fn load_instructor(tx: &mut StudioTx, id: Option<ResourceId>) -> Result<Option<resource::Model>> {
    let instructor =
        tx.get_optional(resource::Entity, id).await?.filter(|resource| resource.kind == ResourceKind::Instructor);
    if id.is_some() && instructor.is_none() {
        Err(ValidationErrorKind::Unknown.at("instructor_id"))
    } else {
        Ok(instructor)
    }
}

/// The audit event names `instructor`, so that the timeline shows each earlier assignment.
pub(crate) fn assign_instructor(
    tx: &mut StudioTx,
    member: &mut Locked<person::Model>,
    instructor: Option<&resource::Model>,
    audit: AuditContext,
) {
    let instructor_id = instructor.map(|instructor| instructor.id);
    if member.instructor_id == instructor_id {
        return;
    }
    tx.update(member, |member| member.instructor_id = instructor_id);
    let event = if instructor.is_some() { Event::InstructorAssigned } else { Event::InstructorUnassigned };
    audit_log::record_event_with_note(
        tx,
        event,
        member.id,
        instructor.map(|instructor| instructor.name.clone()),
        audit,
    );
}
