//! Assigning one instructor to a selection of members.

use crate::{
    identity::members::{assign_instructor, load_instructor},
    prelude::*,
    queries::member_table::MemberSelection,
    schedule::ScheduleNames,
};

#[derive(Clone, Debug, Deserialize, Object)]
pub struct BulkAssignment {
    pub members: MemberSelection,
    /// Null removes the members' assignments.
    pub instructor_id: Option<ResourceId>,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct AssignmentOutcome {
    /// The new instructor's name.
    pub instructor: Option<String>,
    /// The members whose instructor changed, by name.
    pub items: Vec<ReassignedMember>,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct ReassignedMember {
    pub member_id: PersonId,
    pub name: String,
    pub previous_instructor_id: Option<ResourceId>,
    pub previous_instructor: Option<String>,
}

/// Fails with `unchanged` if every member already has that instructor.
pub async fn assign_selected_members(
    tx: &mut StudioTx,
    staff: Authorized<ManageMembers>,
    request: &BulkAssignment,
) -> Result<AssignmentOutcome> {
    let instructor = load_instructor(tx, request.instructor_id).await?;
    let mut members = request.members.lock_members(tx).await?;
    members.retain(|member| member.instructor_id != request.instructor_id);
    if members.is_empty() {
        return Err(ValidationErrorKind::Unchanged.at("instructor_id"));
    }
    let previous_names = ScheduleNames::select_by_ids(tx, members.iter().map(|member| member.instructor_id));
    let (previous_names, audit) = (ScheduleNames::from(tx.fetch(previous_names).await?), staff.actor().at(tx.now()));

    let mut items = Vec::new();
    for member in &mut members {
        items.push(ReassignedMember {
            member_id: member.id,
            name: member.name.clone(),
            previous_instructor_id: member.instructor_id,
            previous_instructor: previous_names.get(member.instructor_id),
        });
        assign_instructor(tx, member, instructor.as_ref(), audit);
    }
    Ok(AssignmentOutcome { instructor: instructor.map(|instructor| instructor.name), items })
}
