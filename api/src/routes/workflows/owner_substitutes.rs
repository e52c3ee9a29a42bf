//! Assigning a substitute to an instructor's dates or to one lesson, and removing one.

use binjari_domain as domain;
use binjari_domain::{
    booking::timetable::{self, OwnerClass},
    kernel::{StudioTx, permission::ManageSchedule},
    schedule::{self, ResourceView},
    workflows::substitutions::{
        self, NewSubstitution, SubstitutionImpact, SubstitutionRemoval, SubstitutionResult, SubstitutionView,
    },
};
use binjari_entity::{ResourceId, ResourceKind, SubstitutionId};

use crate::routes::page_prelude::*;

const LIST_PATH: &str = "/owner/substitutes";

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes
        .at(LIST_PATH, get(render_substitutions).post(cover_dates))
        .at("/owner/substitutes/:id/removal", get(render_removal).post(remove_substitution))
        .at("/owner/substitutes/:id/undo", post(undo_substitution))
        .at("/owner/classes/:id/substitute", get(render_lesson_form).post(cover_lesson))
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum SubstituteFlash {
    SubstituteAssigned { name: String, undo: String },
    SubstituteRemoved { name: String },
}

impl FlashMessage for SubstituteFlash {}

#[derive(Serialize)]
struct SubstitutionsPage {
    substitutions: Vec<SubstitutionView>,
    instructors: Vec<ResourceView>,
}

impl Template for SubstitutionsPage {
    const PATH: &str = "pages/owner/substitutes.html";
}

#[handler]
async fn render_substitutions(page: Page<Staff>) -> Result<Response> {
    page.principal.authorize::<ManageSchedule>()?;
    page.load_and_render(async |tx| {
        Ok(SubstitutionsPage {
            substitutions: substitutions::list_substitutions(tx, page.principal.authorize()?).await?.items,
            instructors: list_instructors(tx, page.principal).await?,
        })
    })
    .await
}

#[handler]
async fn cover_dates(form: Form<Staff, NewSubstitution>) -> Result<Response> {
    // The preview lists the conflicts, and confirming it accepts them.
    let request = NewSubstitution { accept_conflicts: true, ..form.input };
    form.run_confirmed(async |tx| assign_substitute(tx, form.principal, &request, LIST_PATH.into()).await).await
}

#[derive(Serialize)]
struct LessonSubstitutePage {
    class: OwnerClass,
    /// The one that assigned the current instructor.
    substitution: Option<SubstitutionView>,
    instructors: Vec<ResourceView>,
}

impl Template for LessonSubstitutePage {
    const PATH: &str = "pages/owner/lesson_substitute.html";
}

#[handler]
async fn render_lesson_form(page: Page<Staff>, Path(id): Path<ClassId>) -> Result<Response> {
    page.principal.authorize::<ManageSchedule>()?;
    page.load_and_render(async |tx| {
        let class = timetable::get_owner_class(tx, page.principal.authorize()?, id).await?;
        let mut instructors = list_instructors(tx, page.principal).await?;
        instructors.retain(|instructor| Some(instructor.id) != class.instructor_id);
        let substitution = match class.substitution_id {
            Some(id) => Some(substitutions::get_substitution(tx, page.principal.authorize()?, id).await?),
            None => None,
        };
        Ok(LessonSubstitutePage { class, substitution, instructors })
    })
    .await
}

#[derive(Deserialize)]
struct LessonSubstituteForm {
    substitute_id: ResourceId,
}

#[handler]
async fn cover_lesson(form: Form<Staff, LessonSubstituteForm>, Path(id): Path<ClassId>) -> Result<Response> {
    let request = NewSubstitution {
        substitute_id: form.input.substitute_id,
        class_id: Some(id),
        instructor_id: None,
        from: None,
        through: None,
        accept_conflicts: false,
    };
    form.run_confirmed(async |tx| assign_substitute(tx, form.principal, &request, format!("/owner/classes/{id}")).await)
        .await
}

#[derive(Serialize)]
struct RemovalPage {
    substitution: SubstitutionView,
    preview: Preview,
}

impl Template for RemovalPage {
    const PATH: &str = "pages/owner/substitute_removal.html";
}

#[handler]
async fn render_removal(page: Page<Staff>, Path(id): Path<SubstitutionId>) -> Result<Response> {
    page.load_and_render(async |tx| {
        let impact = substitutions::preview_substitution_removal(tx, page.principal.authorize()?, id).await?;
        let substitution = substitutions::get_substitution(tx, page.principal.authorize()?, id).await?;
        Ok(RemovalPage { substitution, preview: Preview::new(&impact) })
    })
    .await
}

#[handler]
async fn remove_substitution(form: Form<Staff, NoFields>, Path(id): Path<SubstitutionId>) -> Result<Response> {
    let request = SubstitutionRemoval { accept_conflicts: true };
    form.run_confirmed(async |tx| {
        let SubstitutionResult { substitution, impact } =
            substitutions::remove_substitution(tx, form.principal.authorize()?, id, request).await?;
        let location = substitution.class.map_or(LIST_PATH.into(), |class| format!("/owner/classes/{}", class.id));
        Ok((
            impact,
            Redirect::to(location).with_flash(SubstituteFlash::SubstituteRemoved { name: substitution.substitute }),
        ))
    })
    .await
}

/// The Undo of the success message. It has no preview, so it accepts no conflict.
#[handler]
async fn undo_substitution(form: Form<Staff, NoFields>, Path(id): Path<SubstitutionId>) -> Result<Response> {
    let request = SubstitutionRemoval { accept_conflicts: false };
    form.run(async |tx| {
        let removed = substitutions::remove_substitution(tx, form.principal.authorize()?, id, request).await?;
        Ok(form.redirect_back(SubstituteFlash::SubstituteRemoved { name: removed.substitution.substitute }))
    })
    .await
}

async fn assign_substitute(
    tx: &mut StudioTx,
    staff: Staff,
    request: &NewSubstitution,
    location: String,
) -> domain::Result<(SubstitutionImpact, Redirect)> {
    let SubstitutionResult { substitution, impact } =
        substitutions::create_substitution(tx, staff.authorize()?, request).await?;
    let undo = format!("{LIST_PATH}/{}/undo", substitution.id);
    Ok((
        impact,
        Redirect::to(location).with_flash(SubstituteFlash::SubstituteAssigned { name: substitution.substitute, undo }),
    ))
}

async fn list_instructors(tx: &mut StudioTx, staff: Staff) -> domain::Result<Vec<ResourceView>> {
    let mut resources = schedule::list_resources(tx, staff.authorize()?, PageRequest::MAX_SIZE).await?.items;
    resources.retain(|resource| resource.kind == ResourceKind::Instructor);
    Ok(resources)
}
