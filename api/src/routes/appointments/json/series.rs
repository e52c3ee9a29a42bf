use binjari_domain::appointments::{self, BookedSeries, CancelledSeat, NewSeries, SeriesCancellation, SeriesLesson};

use crate::{routes::json_prelude::*, web::json::JsonResponse};

pub(crate) struct Api;

#[OpenApi(tag = "Tag::Appointments")]
impl Api {
    /// Book the same appointment in consecutive weeks (staff)
    #[oai(path = "/appointment-series", method = "post")]
    async fn book_series(
        &self,
        auth: Bearer<Staff>,
        /// Return the result as if `accept_skips` were set, and save nothing.
        dry_run: Query<Option<bool>>,
        write: WriteRequest<NewSeries>,
    ) -> Reply<BookedSeries> {
        let staff = auth.principal.authorize_scoped()?;
        if dry_run.unwrap_or_default() {
            let request = NewSeries { accept_skips: true, ..write.input.clone() };
            let series = auth.context.dry_run(async |tx| appointments::book_series(tx, staff, &request).await).await?;
            return Ok(JsonResponse::from_value(&series)?);
        }
        write.run(async |tx| appointments::book_series(tx, staff, &write.input).await).await
    }

    /// The lessons of an appointment's weekly series (staff)
    #[oai(path = "/appointments/:id/series", method = "get")]
    async fn list_series_lessons(&self, auth: Bearer<Staff>, id: Path<ClassId>) -> Reply<List<SeriesLesson>> {
        auth.read(async |tx| appointments::list_series_lessons(tx, auth.principal.authorize_scoped()?, *id).await).await
    }

    /// Cancel an appointment and the later ones of its weekly series (staff)
    #[oai(path = "/appointments/:id/series/cancellation", method = "post")]
    async fn cancel_series(
        &self,
        auth: Bearer<Staff>,
        id: Path<ClassId>,
        /// Return the result, and save nothing.
        dry_run: Query<Option<bool>>,
        write: WriteRequest<SeriesCancellation>,
    ) -> Reply<List<CancelledSeat>> {
        let staff = auth.principal.authorize_scoped()?;
        let cancel = async |tx: &mut _| appointments::cancel_series(tx, staff, *id, &write.input).await;
        if dry_run.unwrap_or_default() {
            return Ok(JsonResponse::from_value(&auth.context.dry_run(cancel).await?)?);
        }
        write.run(cancel).await
    }
}
