//! One class, where a member books it or joins its waitlist.

use binjari_domain::{
    booking,
    booking::{BookingTerms, timetable, timetable::MemberClass, waitlist, waitlist::AcceptForMe},
    kernel::permission::ViewSchedule,
};

use crate::routes::page_prelude::*;

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes
        .at("/classes/:id", get(render_class))
        .at("/classes/:id/bookings", post(book_class))
        .at("/classes/:id/waitlist", post(join_waitlist))
        .at("/classes/:id/waitlist/departure", post(leave_waitlist))
        .at("/classes/:id/waitlist/accept-for-me", post(set_auto_accept))
}

#[derive(Serialize)]
struct ClassPage {
    class: MemberClass,
    terms: BookingTerms,
    allows_auto_accept: bool,
}

impl Template for ClassPage {
    const PATH: &str = "pages/member/class.html";
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum ClassFlash {
    AutoAcceptDisabled,
    AutoAcceptEnabled,
    ClassBooked { class: String },
    Joined { class: String },
    Left { class: String },
}

impl FlashMessage for ClassFlash {}

#[handler]
async fn render_class(page: Page<Caller>, Path(id): Path<ClassId>) -> Result<Response> {
    let Some(member) = page.principal.as_member() else {
        // Staff who are not members have opened a link that was shared with members. An unknown `id` is still 404.
        page.context.read(async |tx| timetable::get_class(tx, &page.principal, id).await).await?;
        let prefix = if page.principal.can::<ViewSchedule>() { "/owner/classes" } else { "/owner/teaching/lessons" };
        return Ok(Redirect::to(format!("{prefix}/{id}")).into_response());
    };
    let class_page = page.context.read(async |tx| {
        Ok(ClassPage {
            class: timetable::get_member_class(tx, member, id).await?,
            terms: booking::get_booking_terms(tx, member, id).await?,
            allows_auto_accept: tx.studio().settings.offers_accept_for_me,
        })
    });
    page.render(&class_page.await?)
}

#[handler]
async fn book_class(form: Form<Member, NoFields>, Path(id): Path<ClassId>) -> Result<Response> {
    form.run_confirmed(async |tx| {
        let outcome = booking::book_with_outcome(tx, form.principal.as_self(), id).await?.outcome;
        let flash = ClassFlash::ClassBooked { class: outcome.class_name.clone() };
        Ok((outcome, Redirect::to("/me").with_flash(flash)))
    })
    .await
}

#[handler]
async fn join_waitlist(form: Form<Member, NoFields>, Path(id): Path<ClassId>) -> Result<Response> {
    form.run(async |tx| {
        let entry = waitlist::join_waitlist(tx, form.principal.as_self(), id).await?;
        Ok(Redirect::to("/me").with_flash(ClassFlash::Joined { class: entry.class.name }))
    })
    .await
}

#[handler]
async fn leave_waitlist(form: Form<Member, NoFields>, Path(id): Path<ClassId>) -> Result<Response> {
    form.run(async |tx| {
        let entry = waitlist::leave_waitlist(tx, form.principal.as_self(), id).await?;
        Ok(Redirect::to("/me").with_flash(ClassFlash::Left { class: entry.class.name }))
    })
    .await
}

#[handler]
async fn set_auto_accept(form: Form<Member, AcceptForMe>, Path(id): Path<ClassId>) -> Result<Response> {
    let flash = if form.input.accept_for_me { ClassFlash::AutoAcceptEnabled } else { ClassFlash::AutoAcceptDisabled };
    form.run_and_redirect_back(flash, async |tx| {
        waitlist::set_auto_accept(tx, form.principal.as_self(), id, &form.input).await
    })
    .await
}
