use binjari_domain::workflows::{
    owners,
    owners::{NewOwner, OwnerView},
    staff,
    staff::{NewStaff, StaffChange, StaffView},
};

use crate::routes::json_prelude::*;

pub(crate) struct Api;

#[OpenApi(tag = "Tag::Staff")]
impl Api {
    /// The studio's owners, front desk and instructors (owner)
    #[oai(path = "/staff", method = "get")]
    async fn list_staff(&self, auth: Bearer<Staff>, Pagination(paging): Pagination) -> Reply<List<StaffView>> {
        auth.read(async |tx| staff::list_staff(tx, auth.principal.authorize()?, paging).await).await
    }

    /// Give the holder of a phone number a role, and text an invitation (owner)
    ///
    /// The invitation is in the person's language or, for a new person, in that of this request. A studio has up to
    /// 200 staff.
    #[oai(path = "/staff", method = "post")]
    async fn add_staff(&self, auth: Bearer<Staff>, write: WriteRequest<NewStaff>) -> Created<StaffView> {
        let language = auth.context.language;
        write.run(async |tx| staff::add_staff(tx, auth.principal.authorize()?, &write.input, language).await).await
    }

    /// One staff member (owner)
    #[oai(path = "/staff/:id", method = "get")]
    async fn get_staff(&self, auth: Bearer<Staff>, id: Path<PersonId>) -> Reply<StaffView> {
        auth.read(async |tx| staff::get_staff(tx, auth.principal.authorize()?, *id).await).await
    }

    /// Change a staff member's name, role, instructor resource or grants (owner)
    ///
    /// A change of role or grants revokes that person's sessions, codes and tokens. The last owner stays one.
    #[oai(path = "/staff/:id", method = "patch")]
    async fn update_staff(
        &self,
        auth: Bearer<Staff>,
        id: Path<PersonId>,
        write: WriteRequest<StaffChange>,
    ) -> Reply<StaffView> {
        write.run(async |tx| staff::update_staff(tx, auth.principal.authorize()?, *id, &write.input).await).await
    }

    /// Remove a staff member other than the last owner (owner)
    ///
    /// That person's sessions, codes and tokens are revoked. A membership and an instructor's lessons remain.
    #[oai(path = "/staff/:id/removal", method = "post")]
    async fn remove_staff(
        &self,
        auth: Bearer<Staff>,
        id: Path<PersonId>,
        write: WriteRequest<NoFields>,
    ) -> Reply<StaffView> {
        write.run(async |tx| staff::remove_staff(tx, auth.principal.authorize()?, *id).await).await
    }

    /// The studio's owners (owner)
    #[oai(path = "/owners", method = "get")]
    async fn list_owners(&self, auth: Bearer<Staff>, Pagination(paging): Pagination) -> Reply<List<OwnerView>> {
        auth.read(async |tx| owners::list_owners(tx, auth.principal.authorize()?, paging).await).await
    }

    /// Add an owner without an invitation (owner)
    #[oai(path = "/owners", method = "post")]
    async fn add_owner(&self, auth: Bearer<Staff>, write: WriteRequest<NewOwner>) -> Created<OwnerView> {
        write.run(async |tx| owners::add_owner(tx, auth.principal.authorize()?, &write.input).await).await
    }

    /// Remove an owner other than the last one (owner)
    #[oai(path = "/owners/:id/removal", method = "post")]
    async fn remove_owner(
        &self,
        auth: Bearer<Staff>,
        id: Path<PersonId>,
        write: WriteRequest<NoFields>,
    ) -> Reply<OwnerView> {
        write.run(async |tx| owners::remove_owner(tx, auth.principal.authorize()?, *id).await).await
    }

    /// Removed staff of any role who are not members and have not been erased (owner)
    #[oai(path = "/former-owners", method = "get")]
    async fn list_former_owners(&self, auth: Bearer<Staff>, Pagination(paging): Pagination) -> Reply<List<OwnerView>> {
        auth.read(async |tx| owners::list_former_staff(tx, auth.principal.authorize()?, paging).await).await
    }
}
