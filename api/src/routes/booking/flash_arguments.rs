use binjari_domain as domain;
use binjari_domain::kernel::StudioTx;

use crate::routes::{page_prelude::*, shared::flash::MemberName};

/// The arguments of a flash message about what staff did for a member in a class.
#[derive(Serialize)]
pub(super) struct MemberAndClass {
    /// The member's name.
    name: String,
    class: String,
}

impl MemberAndClass {
    pub async fn load(
        tx: &mut StudioTx,
        staff: Staff,
        member_id: PersonId,
        class_name: String,
    ) -> domain::Result<Self> {
        Ok(Self { name: MemberName::load(tx, staff, member_id).await?.name, class: class_name })
    }
}
