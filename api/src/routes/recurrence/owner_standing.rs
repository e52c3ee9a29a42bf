//! Standing bookings, which book a member into every class of a weekly slot.

use binjari_domain::{
    identity::members::MemberView,
    recurrence::{
        self, SlotView,
        standing::{self, NewStanding, StandingBooking, StandingFailure},
    },
};
use binjari_entity::StandingId;

use crate::routes::{page_prelude::*, shared::member_search::SearchQuery};

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes
        .at("/owner/standing", get(render_standing_bookings).post(add_standing_booking))
        .at("/owner/standing/:id/end", post(end_standing_booking))
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum StandingFlash {
    StandingAdded { name: String },
    StandingEnded { name: String },
}

impl FlashMessage for StandingFlash {}

#[derive(Serialize)]
struct StandingPage {
    matching_members: Vec<MemberView>,
    standing_bookings: Vec<StandingBooking>,
    failures: Vec<StandingFailure>,
    slots: Vec<SlotView>,
    q: Option<String>,
}

impl Template for StandingPage {
    const PATH: &str = "pages/owner/standing.html";
}

#[handler]
async fn render_standing_bookings(page: Page<Staff>) -> Result<Response> {
    let SearchQuery { q } = page.query()?;
    page.load_and_render(async |tx| {
        Ok(StandingPage {
            matching_members: page.search_members(tx, q.as_deref()).await?.items,
            standing_bookings: standing::list_standing_bookings(tx, page.principal.authorize()?).await?.items,
            failures: standing::list_standing_failures(tx, page.principal.authorize()?).await?.items,
            slots: recurrence::list_weekly_slots(tx, page.principal.authorize()?, PageRequest::MAX_SIZE).await?.items,
            q,
        })
    })
    .await
}

#[handler]
async fn add_standing_booking(form: Form<Staff, NewStanding>) -> Result<Response> {
    form.run(async |tx| {
        let added = standing::add_standing_booking(tx, form.principal.authorize()?, &form.input).await?;
        Ok(Redirect::to("/owner/standing").with_flash(StandingFlash::StandingAdded { name: added.member_name }))
    })
    .await
}

#[handler]
async fn end_standing_booking(form: Form<Staff, NoFields>, Path(id): Path<StandingId>) -> Result<Response> {
    form.run(async |tx| {
        let ended = standing::end_standing_booking(tx, form.principal.authorize()?, id).await?;
        Ok(Redirect::to("/owner/standing").with_flash(StandingFlash::StandingEnded { name: ended.member_name }))
    })
    .await
}
