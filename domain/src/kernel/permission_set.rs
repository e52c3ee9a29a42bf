//! Evaluates the table in [`super::permission`] for a role, its grants and a token's scopes.

use binjari_entity::{Grant, Role, TokenScope};
use serde::{Serialize, Serializer};
use strum::IntoEnumIterator;

use super::permission::{Permission, PermissionId, PermissionRule};

/// A bit for each permission. It serializes to a map from every permission's snake_case name to a boolean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PermissionSet(u64);

impl PermissionSet {
    /// What `role` may do in the whole studio. A grant that `role` cannot receive has no effect.
    pub(super) fn from_role(role: Role, grants: &[Grant]) -> Self {
        Self::from_rules(|rule| rule.roles.contains(&role) || grants.iter().any(|grant| gives(rule, *grant, role)))
    }

    /// What `role` may do for the lessons of its own resource.
    pub(super) fn from_scoped_role(role: Role) -> Self {
        Self::from_rules(|rule| rule.scoped_roles.contains(&role))
    }

    pub(super) fn intersect_with_scopes(self, scopes: &[TokenScope]) -> Self {
        Self(self.0 & Self::from_rules(|rule| scopes.iter().any(|scope| rule.token_scopes.contains(scope))).0)
    }

    pub(super) fn contains<P: Permission>(self) -> bool {
        self.contains_id(P::ID)
    }

    fn contains_id(self, id: PermissionId) -> bool {
        self.0 & to_bit(id) != 0
    }

    fn from_rules(is_included: impl Fn(&PermissionRule) -> bool) -> Self {
        Self(PermissionId::iter().filter(|id| is_included(&id.get_rule())).map(to_bit).sum())
    }
}

impl Serialize for PermissionSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(PermissionId::iter().map(|id| (<&str>::from(id), self.contains_id(id))))
    }
}

/// Returns true if a person with `role` can receive `grant`.
pub fn is_grantable(grant: Grant, role: Role) -> bool {
    PermissionId::iter().any(|id| gives(&id.get_rule(), grant, role))
}

fn gives(rule: &PermissionRule, grant: Grant, role: Role) -> bool {
    rule.grants.contains(&grant) && rule.grantee_roles.contains(&role)
}

fn to_bit(id: PermissionId) -> u64 {
    1 << id as u32
}

#[cfg(test)]
mod tests {
    use sea_orm::Iterable;

    use super::{Grant, PermissionId, PermissionSet, Role, TokenScope, is_grantable};
    use crate::kernel::permission::{ManageApiTokens, ManageStaff, RefundPass};

    fn list_names(permissions: PermissionSet) -> Vec<&'static str> {
        PermissionId::iter().filter(|id| permissions.contains_id(*id)).map(Into::into).collect()
    }

    #[test]
    fn every_permission_has_a_bit() {
        assert!(PermissionId::iter().count() <= u64::BITS as usize);
    }

    #[test]
    fn no_grant_or_scope_manages_staff_or_tokens() {
        let (grants, scopes) = (Vec::from_iter(Grant::iter()), Vec::from_iter(TokenScope::iter()));
        for permissions in [
            PermissionSet::from_role(Role::FrontDesk, &grants),
            PermissionSet::from_role(Role::Owner, &[]).intersect_with_scopes(&scopes),
        ] {
            assert!(permissions.contains::<RefundPass>());
            assert!(!permissions.contains::<ManageStaff>() && !permissions.contains::<ManageApiTokens>());
        }
    }

    #[test]
    fn instructor_with_every_grant_has_only_schedule_permissions() {
        let permissions = PermissionSet::from_role(Role::Instructor, &Vec::from_iter(Grant::iter()));
        assert_eq!(list_names(permissions), ["view_schedule", "manage_schedule", "mark_attendance"]);
    }

    #[test]
    fn every_grant_adds_a_permission_to_a_role_that_can_receive_it() {
        for grant in Grant::iter() {
            assert!(Role::iter().any(|role| is_grantable(grant, role)), "{grant:?}");
            for role in Role::iter() {
                let has_effect = PermissionSet::from_role(role, &[grant]) != PermissionSet::from_role(role, &[]);
                assert_eq!(has_effect, is_grantable(grant, role), "{grant:?} for {role:?}");
            }
        }
    }

    #[test]
    fn read_scope_has_only_view_permissions() {
        let permissions = PermissionSet::from_role(Role::Owner, &[]).intersect_with_scopes(&[TokenScope::Read]);
        assert!(list_names(permissions).iter().all(|name| name.starts_with("view_")));
    }

    #[test]
    fn scope_never_exceeds_the_role() {
        let permissions = PermissionSet::from_role(Role::FrontDesk, &[]).intersect_with_scopes(&[TokenScope::Passes]);
        assert!(!permissions.contains::<RefundPass>());
    }
}
