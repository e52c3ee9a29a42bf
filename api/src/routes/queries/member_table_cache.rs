use binjari_domain::queries::member_table;

use crate::web::RequestContext;

/// Refreshes the member table's cache after a read that found it due. The read is complete, so a failure is only logged.
pub(super) async fn refresh_member_summaries(context: &RequestContext) {
    if let Err(error) = context.transact(async |tx| member_table::refresh_member_summaries(tx).await).await {
        tracing::warn!(code = error.code(), "cannot refresh the member table's cache");
    }
}
