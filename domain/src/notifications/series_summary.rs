//! The summary of a weekly series of appointments, which replaces a message for each booking.

use binjari_entity::booking::{Column, Entity, Model as Booking};

use crate::{
    kernel::outbox::{TextMessage, get_subject_id},
    prelude::*,
};

/// The bookings of one member that a message reports.
#[derive(Clone, Serialize)]
pub struct SeriesSummary {
    #[serde(skip)]
    pub(super) first_lesson_id: ClassId,
    pub lesson_count: usize,
    pub late_count: usize,
    pub last_starts_at: Instant,
}

/// Returns `None` if no booking is left to report. The subject of `text` is the first booking that was made or cancelled.
pub(super) async fn load_series_summary(tx: &mut StudioTx, text: &TextMessage) -> Result<Option<SeriesSummary>> {
    let subject = tx.get(Entity, get_subject_id(text)?).await?;
    let in_series =
        Entity::find().filter(Column::MemberId.eq(subject.member_id)).filter(Column::SeriesId.eq(subject.series_id));
    let mut bookings = tx.fetch_all(in_series.order_by_asc(Column::StartsAt)).await?;
    let is_reported = |booking: &Booking| match text.kind {
        TextKind::SeriesCancelled => booking.ended_at >= subject.ended_at,
        _ => booking.ended_at.is_none(),
    };
    bookings.retain(is_reported);
    Ok(bookings.first().zip(bookings.last()).map(|(first, last)| SeriesSummary {
        first_lesson_id: first.lesson_id,
        lesson_count: bookings.len(),
        late_count: bookings.iter().filter(|booking| booking.status == BookingStatus::LateCancelled).count(),
        last_starts_at: last.starts_at,
    }))
}
