use binjari_entity::{Grant, PersonId, ResourceId, Role, TokenScope};

use crate::kernel::{permission::Permission, permission_set::PermissionSet};

/// A caller with a staff role. By itself it permits nothing: see [`Staff::authorize`].
#[derive(Clone, Copy, Debug)]
pub struct Staff {
    id: PersonId,
    role: Role,
    resource_id: Option<ResourceId>,
    permissions: PermissionSet,
    /// These apply only to the lessons of `resource_id`.
    scoped_permissions: PermissionSet,
}

impl Staff {
    pub(crate) fn new(id: PersonId, role: Role, resource_id: Option<ResourceId>, grants: &[Grant]) -> Self {
        Self {
            id,
            role,
            resource_id,
            permissions: PermissionSet::from_role(role, grants),
            scoped_permissions: PermissionSet::from_scoped_role(role),
        }
    }

    /// The result has no resource, so that a token cannot reach what is personal to its issuer, such as a feed URL.
    pub(super) fn limit_to_scopes(self, scopes: &[TokenScope]) -> Self {
        Self { resource_id: None, permissions: self.permissions.intersect_with_scopes(scopes), ..self }
    }

    pub fn id(self) -> PersonId {
        self.id
    }

    pub fn role(self) -> Role {
        self.role
    }

    /// The instructor resource of this login.
    pub fn resource_id(self) -> Option<ResourceId> {
        self.resource_id
    }

    /// The permissions that apply to the whole studio.
    pub fn permissions(self) -> PermissionSet {
        self.permissions
    }

    /// Returns true if `P` applies to the whole studio.
    pub fn can<P: Permission>(self) -> bool {
        self.permissions.contains::<P>()
    }

    /// Returns true if `P` applies to a lesson that `instructor_id` teaches.
    pub fn can_for<P: Permission>(self, instructor_id: Option<ResourceId>) -> bool {
        self.can::<P>() || (instructor_id.is_some() && self.find_scope::<P>() == instructor_id)
    }

    /// Returns the resource to whose lessons the role confines `P`.
    pub(super) fn find_scope<P: Permission>(self) -> Option<ResourceId> {
        self.resource_id.filter(|_| self.scoped_permissions.contains::<P>())
    }
}
