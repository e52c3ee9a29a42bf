use binjari_domain::workflows::{
    closures,
    closures::{Closure, ClosureImpact, CreatedClosure, NewClosure},
};
use binjari_entity::{ClosureId, DateRange};
use chrono::NaiveDate;

use crate::routes::json_prelude::*;

pub(crate) struct Api;

#[OpenApi(tag = "Tag::Classes")]
impl Api {
    /// The current and future closures
    #[oai(path = "/closures", method = "get")]
    async fn list_closures(&self, auth: Bearer<Caller>) -> Reply<List<Closure>> {
        auth.read(async |tx| closures::list_closures(tx, &auth.principal).await).await
    }

    /// What closing some dates would cancel (owner)
    #[oai(path = "/closures/preview", method = "get")]
    async fn preview_closure(
        &self,
        auth: Bearer<Staff>,
        from: Query<NaiveDate>,
        through: Query<NaiveDate>,
    ) -> Reply<ClosureImpact> {
        auth.read(async |tx| {
            closures::preview_closure(tx, auth.principal.authorize()?, DateRange { from: *from, through: *through })
                .await
        })
        .await
    }

    /// Close a range of dates (owner)
    ///
    /// Every class and appointment in the range is cancelled, and each affected member gets one SMS.
    #[oai(path = "/closures", method = "post")]
    async fn create_closure(&self, auth: Bearer<Staff>, write: WriteRequest<NewClosure>) -> Created<CreatedClosure> {
        write.run(async |tx| closures::create_closure(tx, auth.principal.authorize()?, &write.input).await).await
    }

    /// Remove a closure (owner)
    ///
    /// Weekly classes that were empty are restored. The others stay cancelled.
    #[oai(path = "/closures/:id/removal", method = "post")]
    async fn remove_closure(
        &self,
        auth: Bearer<Staff>,
        id: Path<ClosureId>,
        write: WriteRequest<NoFields>,
    ) -> Reply<Closure> {
        write.run(async |tx| closures::lift_closure(tx, auth.principal.authorize()?, *id).await).await
    }
}
