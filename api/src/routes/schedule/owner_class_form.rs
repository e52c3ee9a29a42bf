//! Adding and editing a class.

use binjari_domain as domain;
use binjari_domain::{
    booking::timetable::{self, ClassChanges, ClassFacts, OwnerClass},
    kernel::{Settings, StudioTx, TimeOfDay, permission::ManageSchedule},
    recurrence::{self, ClassEdit},
    schedule::{self, CategoryView, ResourceView},
    workflows::closures,
};
use binjari_entity::ResourceId;
use poem_openapi::types::MaybeUndefined;

use super::class_input::ClassForm;
use crate::routes::{
    page_prelude::*,
    shared::{form_defaults::DEFAULT_CLASS_MINUTES, week::parse_selected_day},
};

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes
        .at("/owner/classes", post(create_class))
        .at("/owner/classes/new", get(render_new_class))
        .at("/owner/classes/:id/edit", get(render_edit_class).post(update_class))
        .at("/owner/classes/:id/exemption", post(exempt_class))
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum ClassFormFlash {
    ClassAdded,
    ClassSaved { name: String },
    ClassExempted { name: String },
    SeriesSaved { name: String },
}

impl FlashMessage for ClassFormFlash {}

#[derive(Serialize)]
struct ClassFormPage {
    day: NaiveDate,
    minutes: i64,
    resources: Vec<ResourceView>,
    categories: Vec<CategoryView>,
    settings: Settings,
    slot: SelectedSlot,
    /// `None` for a new class.
    #[serde(flatten)]
    edited: Option<EditedClass>,
}

impl Template for ClassFormPage {
    const PATH: &str = "pages/owner/class_form.html";
}

/// The empty slot of the calendar that prefills a new class.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct SelectedSlot {
    time: Option<TimeOfDay>,
    /// An instructor or a room.
    resource_id: Option<ResourceId>,
    room_id: Option<ResourceId>,
}

#[derive(Serialize)]
struct EditedClass {
    class: ClassFacts,
    /// The fields in which the class differs from its weekly rule.
    overrides: Vec<String>,
    is_weekly: bool,
    min_head_count: Option<i32>,
}

impl ClassFormPage {
    /// Returns the form for a new class on `day`.
    async fn load(tx: &mut StudioTx, staff: Staff, day: NaiveDate) -> domain::Result<Self> {
        Ok(Self {
            day,
            minutes: DEFAULT_CLASS_MINUTES,
            resources: schedule::list_resources(tx, staff.authorize()?, PageRequest::MAX_SIZE).await?.items,
            categories: schedule::list_categories(tx).await?.items,
            settings: tx.studio().settings.clone(),
            slot: SelectedSlot::default(),
            edited: None,
        })
    }
}

#[handler]
async fn render_new_class(page: Page<Staff>) -> Result<Response> {
    page.principal.authorize::<ManageSchedule>()?;
    let (day, slot) = (parse_selected_day(&page)?, page.query()?);
    page.load_and_render(async |tx| Ok(ClassFormPage { slot, ..ClassFormPage::load(tx, page.principal, day).await? }))
        .await
}

#[handler]
async fn create_class(form: Form<Staff, ClassForm>) -> Result<Response> {
    let day = form.input.day;
    let class = form.input.build_new_class(form.context.studio.settings.calendar())?;
    let caller: Caller = form.context.require_role()?;
    let closures = form.context.read(async |tx| closures::list_closures(tx, &caller).await).await?.items;
    let create_and_redirect = async |tx: &mut StudioTx| {
        timetable::create_class(tx, form.principal.authorize()?, &class).await?;
        Ok(Redirect::to(format!("/owner/calendar?day={day}")).with_flash(ClassFormFlash::ClassAdded))
    };
    // Only a class on a closed date needs a confirmation.
    match closures.into_iter().find(|closure| (closure.from..=closure.through).contains(&day)) {
        Some(closure) => form.run_confirmed(async move |tx| Ok((closure, create_and_redirect(tx).await?))).await,
        None => form.run(create_and_redirect).await,
    }
}

#[handler]
async fn render_edit_class(page: Page<Staff>, Path(id): Path<ClassId>) -> Result<Response> {
    page.principal.authorize::<ManageSchedule>()?;
    let calendar = page.context.studio.settings.calendar();
    page.load_and_render(async |tx| {
        let OwnerClass { facts: class, slot_id, overrides, min_head_count, .. } =
            timetable::get_owner_class(tx, page.principal.authorize()?, id).await?;
        let defaults = ClassFormPage::load(tx, page.principal, calendar.to_local_date(class.starts_at)).await?;
        Ok(ClassFormPage {
            minutes: (class.ends_at - class.starts_at).num_minutes(),
            edited: Some(EditedClass { class, overrides, is_weekly: slot_id.is_some(), min_head_count }),
            ..defaults
        })
    })
    .await
}

#[handler]
async fn update_class(form: Form<Staff, ClassForm>, Path(id): Path<ClassId>) -> Result<Response> {
    let calendar = form.context.studio.settings.calendar();
    form.run_confirmed(async |tx| {
        let before = timetable::get_owner_class(tx, form.principal.authorize()?, id).await?;
        let changes = form.input.build_changes(calendar, &before)?;
        let ClassEdit { class, preview } =
            recurrence::edit_class(tx, form.principal.authorize()?, id, &changes).await?;
        let name = class.facts.name;
        let flash = if form.input.and_later {
            ClassFormFlash::SeriesSaved { name }
        } else {
            ClassFormFlash::ClassSaved { name }
        };
        Ok((preview, Redirect::to(format!("/owner/classes/{id}")).with_flash(flash)))
    })
    .await
}

/// Keeps a class that is below its minimum head count.
#[handler]
async fn exempt_class(form: Form<Staff, NoFields>, Path(id): Path<ClassId>) -> Result<Response> {
    let changes = ClassChanges { min_head_count: MaybeUndefined::Value(0), ..ClassChanges::default() };
    form.run(async |tx| {
        let name = recurrence::edit_class(tx, form.principal.authorize()?, id, &changes).await?.class.facts.name;
        Ok(form.redirect_back(ClassFormFlash::ClassExempted { name }))
    })
    .await
}
