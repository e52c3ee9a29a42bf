use binjari_domain as domain;
use binjari_domain::{
    identity::members::{self, MemberView},
    kernel::{List, StudioTx},
};

use crate::routes::page_prelude::*;

/// The number of search results in a member picker.
const PICKER_PAGING: PageRequest = PageRequest { after: None, limit: Some(10) };

#[derive(Deserialize)]
pub(crate) struct SearchQuery {
    pub q: Option<String>,
}

impl Page<Staff> {
    /// Returns the members that match `q`, for a picker. The list is empty if `q` is `None`.
    pub async fn search_members(&self, tx: &mut StudioTx, q: Option<&str>) -> domain::Result<List<MemberView>> {
        if q.is_none() {
            return Ok(List { items: Vec::new(), next: None });
        }
        members::list_members(tx, self.principal.authorize()?, q, PICKER_PAGING).await
    }
}
