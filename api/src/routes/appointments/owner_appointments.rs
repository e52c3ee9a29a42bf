//! The routes of booking an appointment at the desk.

use binjari_domain::kernel::permission::ViewSchedule;

use super::{owner_booking::book_appointment, owner_booking_form::render_booking_form};
use crate::routes::{page_prelude::*, shared::week::parse_selected_day};

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes
        .at("/owner/lessons", get(redirect_to_calendar).post(book_appointment))
        .at("/owner/lessons/new", get(render_booking_form))
}

/// Texts to owners link to this URL.
#[handler]
fn redirect_to_calendar(page: Page<Staff>) -> Result<Redirect> {
    page.principal.authorize_scoped::<ViewSchedule>()?;
    Ok(Redirect::to(format!("/owner/calendar?view=day&day={}", parse_selected_day(&page)?)))
}
