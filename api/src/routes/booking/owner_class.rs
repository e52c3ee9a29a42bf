//! One class: its roster, attendance, cancellation, and booking on a member's behalf.

use binjari_domain::{
    booking::{
        self, Exception, attendance,
        timetable::{self, ClassCancellation, OwnerClass},
    },
    identity::members::MemberView,
    kernel::{List, permission::ManageSchedule},
    queries::roster::{self, Roster},
};

use super::flash_arguments::MemberAndClass;
use crate::routes::{page_prelude::*, shared::member_search::SearchQuery};

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes
        .at("/owner/classes/:id", get(render_class))
        .at("/owner/classes/:id/attendance", post(mark_remaining_attended))
        .at("/owner/classes/:id/members/:member/booking", post(book_class))
        .at("/owner/classes/:id/cancellation", get(render_cancellation).post(cancel_class))
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum ClassFlash {
    Marked,
    MemberBooked(MemberAndClass),
    ClassCancelled { class: String },
}

impl FlashMessage for ClassFlash {}

#[derive(Serialize)]
struct ClassPage {
    matching_members: List<MemberView>,
    roster: Roster,
    q: Option<String>,
}

impl Template for ClassPage {
    const PATH: &str = "pages/owner/class.html";
}

#[handler]
async fn render_class(page: Page<Staff>, Path(id): Path<ClassId>) -> Result<Response> {
    let SearchQuery { q } = page.query()?;
    page.load_and_render(async |tx| {
        Ok(ClassPage {
            matching_members: page.search_members(tx, q.as_deref()).await?,
            roster: roster::get_roster(tx, page.principal.authorize()?, id).await?,
            q,
        })
    })
    .await
}

#[handler]
async fn mark_remaining_attended(form: Form<Staff, NoFields>, Path(id): Path<ClassId>) -> Result<Response> {
    form.run_and_redirect_back(ClassFlash::Marked, async |tx| {
        attendance::mark_remaining_attended(tx, form.principal.authorize_scoped()?, id).await
    })
    .await
}

#[handler]
async fn book_class(
    form: Form<Staff, Exception>,
    Path((id, member_id)): Path<(ClassId, PersonId)>,
) -> Result<Response> {
    form.run(async |tx| {
        let booking = booking::book_for_member(tx, form.principal.authorize()?, (member_id, id), &form.input).await?;
        let names = MemberAndClass::load(tx, form.principal, member_id, booking.class.name).await?;
        Ok(form.redirect_back(ClassFlash::MemberBooked(names)))
    })
    .await
}

#[derive(Serialize)]
struct ClassCancellationPage {
    class: OwnerClass,
    cancelled_class_days: i32,
}

impl Template for ClassCancellationPage {
    const PATH: &str = "pages/owner/class_cancellation.html";
}

#[handler]
async fn render_cancellation(page: Page<Staff>, Path(id): Path<ClassId>) -> Result<Response> {
    page.principal.authorize::<ManageSchedule>()?;
    page.load_and_render(async |tx| {
        Ok(ClassCancellationPage {
            class: timetable::get_owner_class(tx, page.principal.authorize()?, id).await?,
            cancelled_class_days: tx.studio().settings.cancelled_class_days,
        })
    })
    .await
}

#[handler]
async fn cancel_class(form: Form<Staff, ClassCancellation>, Path(id): Path<ClassId>) -> Result<Response> {
    form.run(async |tx| {
        let class = timetable::cancel_class(tx, form.principal.authorize()?, id, &form.input).await?;
        let flash = ClassFlash::ClassCancelled { class: class.facts.name };
        Ok(Redirect::to(format!("/owner/classes/{id}")).with_flash(flash))
    })
    .await
}
