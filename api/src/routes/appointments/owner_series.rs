//! The lessons of a weekly series, and cancelling one with those after it.

use binjari_domain::{
    appointments::{self, SeriesCancellation, SeriesLesson},
    kernel::List,
};

use super::appointment_form::build_lesson_url;
use crate::routes::page_prelude::*;

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes.at("/owner/lessons/:id/series", get(render_series).post(cancel_series))
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum SeriesFlash {
    SeriesCancelled { name: String, count: usize },
}

impl FlashMessage for SeriesFlash {}

#[derive(Serialize)]
struct SeriesPage {
    lesson_id: ClassId,
    lesson_url: String,
    lessons: Vec<SeriesLesson>,
}

impl Template for SeriesPage {
    const PATH: &str = "pages/owner/lesson_series.html";
}

#[handler]
async fn render_series(page: Page<Staff>, Path(id): Path<ClassId>) -> Result<Response> {
    page.load_and_render(async |tx| {
        let lessons = appointments::list_series_lessons(tx, page.principal.authorize_scoped()?, id).await?.items;
        Ok(SeriesPage { lesson_id: id, lesson_url: build_lesson_url(page.principal, id), lessons })
    })
    .await
}

#[handler]
async fn cancel_series(form: Form<Staff, SeriesCancellation>, Path(id): Path<ClassId>) -> Result<Response> {
    form.run_confirmed(async |tx| {
        let List { items: seats, .. } =
            appointments::cancel_series(tx, form.principal.authorize_scoped()?, id, &form.input).await?;
        let mut names: Vec<_> = seats.iter().map(|seat| seat.member_name.as_str()).collect();
        names.sort_unstable();
        names.dedup();
        let flash = SeriesFlash::SeriesCancelled { name: names.join(", "), count: seats.len() };
        Ok((seats, Redirect::to(format!("/owner/lessons/{id}/series")).with_flash(flash)))
    })
    .await
}
