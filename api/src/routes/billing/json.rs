use binjari_domain::{
    billing,
    billing::{StatementView, Usage},
};

use crate::routes::json_prelude::*;

pub(crate) struct Api;

#[OpenApi(tag = "Tag::Texts")]
impl Api {
    /// The studio's plan and usage
    #[oai(path = "/usage", method = "get")]
    async fn get_usage(&self, auth: Bearer<Staff>) -> Reply<Usage> {
        auth.read(async |tx| billing::get_usage(tx, auth.principal.authorize()?).await).await
    }

    /// The monthly statements, the latest first
    #[oai(path = "/statements", method = "get")]
    async fn list_statements(&self, auth: Bearer<Staff>, Pagination(paging): Pagination) -> Reply<List<StatementView>> {
        auth.read(async |tx| billing::list_statements(tx, auth.principal.authorize()?, paging).await).await
    }
}
