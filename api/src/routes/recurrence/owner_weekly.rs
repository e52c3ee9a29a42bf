//! The weekly template, from which classes are generated.

use binjari_domain::{
    kernel::{Settings, permission::ManageSchedule},
    recurrence::{self, Day, NewSlots, SlotEnding, SlotView},
    schedule::{self, CategoryView, ClassBrief, ResourceView},
};
use binjari_entity::{CategoryId, SlotId};
use chrono::NaiveTime;
use url::form_urlencoded;

use crate::routes::{page_prelude::*, shared::form_defaults::DEFAULT_CLASS_MINUTES};

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes
        .at("/owner/weekly", get(render_weekly_slots).post(add_weekly_slots))
        .at("/owner/weekly/new", get(render_new_weekly_slots))
        .at("/owner/weekly/:id/ending", post(end_weekly_slot))
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum WeeklyFlash {
    SlotsAdded { name: String },
    SlotEnded,
}

impl FlashMessage for WeeklyFlash {}

#[derive(Serialize)]
struct WeeklyPage {
    slots: Vec<SlotView>,
    /// The classes that stay on the timetable although their slot has just ended.
    kept_classes: Vec<ClassBrief>,
    days: [Day; 7],
    weeks_ahead: i32,
}

impl Template for WeeklyPage {
    const PATH: &str = "pages/owner/weekly.html";
}

#[handler]
async fn render_weekly_slots(page: Page<Staff>) -> Result<Response> {
    let kept_class_ids = page.query::<KeptQuery>()?.parse_class_ids();
    page.load_and_render(async |tx| {
        Ok(WeeklyPage {
            slots: recurrence::list_weekly_slots(tx, page.principal.authorize()?, PageRequest::MAX_SIZE).await?.items,
            kept_classes: schedule::list_class_briefs(tx, page.principal.authorize()?, kept_class_ids).await?,
            days: Day::ALL,
            weeks_ahead: tx.studio().settings.weeks_ahead,
        })
    })
    .await
}

#[derive(Serialize)]
struct NewSlotsPage {
    resources: Vec<ResourceView>,
    categories: Vec<CategoryView>,
    days: [Day; 7],
    settings: Settings,
    minutes: i64,
}

impl Template for NewSlotsPage {
    const PATH: &str = "pages/owner/new_slots.html";
}

#[handler]
async fn render_new_weekly_slots(page: Page<Staff>) -> Result<Response> {
    page.principal.authorize::<ManageSchedule>()?;
    page.load_and_render(async |tx| {
        Ok(NewSlotsPage {
            resources: schedule::list_resources(tx, page.principal.authorize()?, PageRequest::MAX_SIZE).await?.items,
            days: Day::ALL,
            categories: schedule::list_categories(tx).await?.items,
            settings: tx.studio().settings.clone(),
            minutes: DEFAULT_CLASS_MINUTES,
        })
    })
    .await
}

/// Each weekday's checkbox is a separate field, whose value is the day.
#[derive(Deserialize)]
struct SlotsForm {
    name: String,
    mon: Option<Day>,
    tue: Option<Day>,
    wed: Option<Day>,
    thu: Option<Day>,
    fri: Option<Day>,
    sat: Option<Day>,
    sun: Option<Day>,
    time: NaiveTime,
    minutes: i32,
    capacity: i32,
    instructor: Option<String>,
    room: Option<String>,
    category_id: Option<CategoryId>,
    min_head_count: Option<i32>,
    #[serde(default)]
    skips_holidays: bool,
    starts_on: Option<NaiveDate>,
}

impl SlotsForm {
    fn build_request(&self) -> NewSlots {
        let days = [self.mon, self.tue, self.wed, self.thu, self.fri, self.sat, self.sun];
        NewSlots {
            name: self.name.clone(),
            days: days.into_iter().flatten().collect(),
            time: self.time,
            minutes: self.minutes,
            capacity: self.capacity,
            instructor: self.instructor.clone(),
            room: self.room.clone(),
            category_id: self.category_id,
            min_head_count: self.min_head_count,
            skips_holidays: self.skips_holidays,
            starts_on: self.starts_on,
        }
    }
}

#[handler]
async fn add_weekly_slots(form: Form<Staff, SlotsForm>) -> Result<Response> {
    let request = form.input.build_request();
    form.run(async |tx| {
        recurrence::add_weekly_slots(tx, form.principal.authorize()?, &request).await?;
        Ok(Redirect::to("/owner/weekly").with_flash(WeeklyFlash::SlotsAdded { name: request.name.clone() }))
    })
    .await
}

#[handler]
async fn end_weekly_slot(form: Form<Staff, SlotEnding>, Path(id): Path<SlotId>) -> Result<Response> {
    form.run(async |tx| {
        let kept_classes = recurrence::end_weekly_slot(tx, form.principal.authorize()?, id, &form.input).await?.kept;
        let query = KeptQuery::encode(&kept_classes);
        Ok(Redirect::to(format!("/owner/weekly?{query}")).with_flash(WeeklyFlash::SlotEnded))
    })
    .await
}

/// Carries [`WeeklyPage::kept_classes`] through the redirect, as comma-separated ids.
#[derive(Deserialize)]
struct KeptQuery {
    kept: Option<String>,
}

impl KeptQuery {
    fn encode(classes: &[ClassBrief]) -> String {
        let ids: Vec<_> = classes.iter().map(|class| class.id.to_string()).collect();
        form_urlencoded::Serializer::new(String::new()).append_pair("kept", &ids.join(",")).finish()
    }

    fn parse_class_ids(self) -> Vec<ClassId> {
        self.kept.unwrap_or_default().split(',').filter_map(|id| id.parse().ok()).collect()
    }
}
