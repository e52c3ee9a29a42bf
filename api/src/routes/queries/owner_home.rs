//! The staff's home page, and the lessons of any other day.

use binjari_domain as domain;
use binjari_domain::{
    booking::{
        self, UndecidedCharge,
        approval::{self, PendingApproval},
    },
    kernel::{
        StudioTx,
        permission::{ManageSchedule, ViewSchedule},
    },
    notifications::{self, DeliveryProblems},
    platform::{self, HolidayCoverage},
    queries::{
        dashboard::{self, Dashboard},
        roster::Roster,
    },
    recurrence,
};
use binjari_entity::Role;

use crate::routes::{
    page_prelude::*,
    shared::week::{DayQuery, Week, parse_selected_day},
};

/// The number of decisions of each kind. `/owner/decisions` has the rest.
const DECISION_PAGING: PageRequest = PageRequest { after: None, limit: Some(5) };

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes.at("/owner", get(render_home))
}

#[derive(Serialize)]
struct HomePage {
    dashboard: Dashboard,
    week: Week,
    tomorrow: NaiveDate,
    warnings: Warnings,
    decisions: Decisions,
}

impl Template for HomePage {
    const PATH: &str = "pages/owner/home.html";
}

#[derive(Serialize)]
struct DayPage {
    day: NaiveDate,
    week: Week,
    rosters: Vec<Roster>,
}

impl Template for DayPage {
    const PATH: &str = "pages/owner/day.html";
}

/// The problems that the viewer can resolve.
#[derive(Default, Serialize)]
struct Warnings {
    delivery_problems: Option<DeliveryProblems>,
    holiday_coverage: Option<HolidayCoverage>,
    displaced_class_count: usize,
    holiday_class_count: usize,
}

/// The most urgent decisions that the viewer may make.
#[derive(Default, Serialize)]
struct Decisions {
    approvals: Vec<PendingApproval>,
    late_cancellations: Vec<UndecidedCharge>,
    owed_uses: Vec<UndecidedCharge>,
}

#[handler]
async fn render_home(page: Page<Staff>) -> Result<Response> {
    let (staff, day) = (page.principal, parse_selected_day(&page)?);
    let has_day = page.query::<DayQuery>()?.day.is_some();
    // Other pages link to `/owner?day=`, which an instructor with a grant of the whole schedule may open.
    if staff.role() == Role::Instructor && !(staff.can::<ViewSchedule>() && has_day) {
        return Ok(Redirect::to("/owner/teaching").into_response());
    }
    let week = Week::containing(day);
    if day != page.context.today() {
        let load_page = async |tx: &mut StudioTx| {
            Ok(DayPage { day, week, rosters: dashboard::list_day_rosters(tx, staff.authorize()?, day).await? })
        };
        return page.load_and_render(load_page).await;
    }
    page.load_and_render(async |tx| {
        Ok(HomePage {
            dashboard: dashboard::get_dashboard(tx, staff.authorize()?).await?,
            week,
            tomorrow: day + TimeDelta::days(1),
            warnings: load_warnings(tx, staff).await?,
            decisions: load_decisions(tx, staff).await?,
        })
    })
    .await
}

async fn load_warnings(tx: &mut StudioTx, staff: Staff) -> domain::Result<Warnings> {
    let mut warnings = Warnings::default();
    if let Ok(staff) = staff.authorize() {
        warnings.delivery_problems = Some(notifications::get_delivery_problems(tx, staff).await?);
    }
    if staff.can::<ManageSchedule>() {
        warnings.holiday_coverage = Some(platform::get_holiday_coverage(tx).await?);
        warnings.displaced_class_count = recurrence::list_displaced_classes(tx, staff.authorize()?).await?.items.len();
        warnings.holiday_class_count = recurrence::list_holiday_classes(tx, staff.authorize()?).await?.items.len();
    }
    Ok(warnings)
}

async fn load_decisions(tx: &mut StudioTx, staff: Staff) -> domain::Result<Decisions> {
    let mut decisions = Decisions::default();
    if let Ok(staff) = staff.authorize() {
        decisions.approvals = approval::list_pending_approvals(tx, staff, DECISION_PAGING).await?.items;
    }
    if let Ok(staff) = staff.authorize() {
        decisions.late_cancellations = booking::list_late_cancellations(tx, staff, DECISION_PAGING).await?.items;
        decisions.owed_uses = booking::list_owed_uses(tx, staff, DECISION_PAGING).await?.items;
    }
    Ok(decisions)
}
