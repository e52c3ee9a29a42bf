use binjari_domain::recurrence::{
    standing,
    standing::{NewStanding, StandingBooking, StandingFailure},
};
use binjari_entity::StandingId;

use crate::routes::json_prelude::*;

pub(crate) struct Api;

#[OpenApi(tag = "Tag::Weekly")]
impl Api {
    /// The standing bookings
    #[oai(path = "/standing-bookings", method = "get")]
    async fn list_standing_bookings(&self, auth: Bearer<Staff>) -> Reply<List<StandingBooking>> {
        auth.read(async |tx| standing::list_standing_bookings(tx, auth.principal.authorize()?).await).await
    }

    /// Give a member a standing booking in a weekly class
    ///
    /// Each class is booked when its booking window opens, and immediately if it is already open.
    #[oai(path = "/standing-bookings", method = "post")]
    async fn add_standing_booking(
        &self,
        auth: Bearer<Staff>,
        write: WriteRequest<NewStanding>,
    ) -> Created<StandingBooking> {
        write.run(async |tx| standing::add_standing_booking(tx, auth.principal.authorize()?, &write.input).await).await
    }

    /// The upcoming classes in which a standing booking failed, with the reason
    #[oai(path = "/standing-bookings/failures", method = "get")]
    async fn list_standing_failures(&self, auth: Bearer<Staff>) -> Reply<List<StandingFailure>> {
        auth.read(async |tx| standing::list_standing_failures(tx, auth.principal.authorize()?).await).await
    }

    /// End a standing booking
    ///
    /// The bookings that it has already created remain.
    #[oai(path = "/standing-bookings/:id/end", method = "post")]
    async fn end_standing_booking(
        &self,
        auth: Bearer<Staff>,
        id: Path<StandingId>,
        write: WriteRequest<NoFields>,
    ) -> Reply<StandingBooking> {
        write.run(async |tx| standing::end_standing_booking(tx, auth.principal.authorize()?, *id).await).await
    }
}
