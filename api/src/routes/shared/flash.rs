use binjari_domain::{
    identity::members,
    kernel::{Staff, StudioTx},
};
use binjari_entity::PersonId;
use serde::Serialize;

use crate::web::page::FlashMessage;

/// The flash messages that several features show.
#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
pub(crate) enum CommonFlash {
    Saved,
}

impl FlashMessage for CommonFlash {}

/// The argument of a flash message about what staff did for a member.
#[derive(Serialize)]
pub(crate) struct MemberName {
    pub name: String,
}

impl MemberName {
    pub async fn load(tx: &mut StudioTx, staff: Staff, member_id: PersonId) -> binjari_domain::Result<Self> {
        Ok(Self { name: members::get_member(tx, staff.authorize_scoped()?, member_id).await?.name })
    }
}
