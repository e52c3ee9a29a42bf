//! The monthly report, its rows, and the lists of members to follow up with.

use binjari_domain::{
    kernel::List,
    queries::{
        reports,
        reports::{FollowUpList, FollowUpMember, Report, ReportFilter, ReportTable, RowKind},
    },
};
use chrono::Months;

use super::downloads::build_report_download;
use crate::{
    routes::page_prelude::*,
    web::{Download, Format},
};

/// The page's row limit. The export has every row.
const MAX_ROWS_SHOWN: usize = 300;

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes
        .at("/owner/report", get(render_report))
        .at("/owner/report/:day/:rows", get(render_report_rows).post(export_report_rows))
        .at("/owner/lists", get(render_follow_up_list))
}

#[derive(Serialize)]
struct ReportPage {
    report: Report,
    previous_month: NaiveDate,
    next_month: NaiveDate,
}

impl Template for ReportPage {
    const PATH: &str = "pages/owner/report.html";
}

#[derive(Serialize)]
struct ReportRowsPage {
    month: NaiveDate,
    kind: RowKind,
    filter: ReportFilter,
    table: ReportTable,
    /// The count before `table` was truncated to [`MAX_ROWS_SHOWN`].
    row_count: usize,
}

impl Template for ReportRowsPage {
    const PATH: &str = "pages/owner/report_rows.html";
}

#[derive(Serialize)]
struct FollowUpPage {
    list_kinds: &'static [FollowUpList],
    selected_kind: FollowUpList,
    members: List<FollowUpMember>,
}

impl Template for FollowUpPage {
    const PATH: &str = "pages/owner/lists.html";
}

#[derive(Deserialize)]
struct ReportParams {
    month: Option<NaiveDate>,
    list: Option<FollowUpList>,
    #[serde(default)]
    format: Format,
}

#[handler]
async fn render_report(page: Page<Staff>) -> Result<Response> {
    let day = page.query::<ReportParams>()?.month.unwrap_or(page.context.today());
    let page = page.with_replica().await;
    page.load_and_render(async |tx| {
        let report = reports::get_monthly_report(tx, page.principal.authorize()?, day).await?;
        Ok(ReportPage {
            previous_month: report.month - Months::new(1),
            next_month: report.month + Months::new(1),
            report,
        })
    })
    .await
}

#[handler]
async fn render_report_rows(page: Page<Staff>, Path((month, kind)): Path<(NaiveDate, RowKind)>) -> Result<Response> {
    let filter: ReportFilter = page.query()?;
    let page = page.with_replica().await;
    page.load_and_render(async |tx| {
        let mut table = reports::get_report_table(tx, page.principal.authorize()?, (month, kind), filter).await?;
        let row_count = table.rows.len();
        table.rows.truncate(MAX_ROWS_SHOWN);
        Ok(ReportRowsPage { month, kind, filter, table, row_count })
    })
    .await
}

#[handler]
async fn export_report_rows(
    form: Form<Staff, ReportParams>,
    filter: Form<Staff, ReportFilter>,
    Path((day, row_kind)): Path<(NaiveDate, RowKind)>,
) -> Result<Download> {
    build_report_download(&form.context, form.principal, day, row_kind, filter.input, form.input.format).await
}

#[handler]
async fn render_follow_up_list(page: Page<Staff>) -> Result<Response> {
    let selected_kind = page.query::<ReportParams>()?.list.unwrap_or(FollowUpList::Ending);
    let paging = page.paging()?;
    let page = page.with_replica().await;
    page.load_and_render(async |tx| {
        let members = reports::list_follow_up_members(tx, page.principal.authorize()?, selected_kind, paging).await?;
        Ok(FollowUpPage { list_kinds: &FollowUpList::ALL, selected_kind, members })
    })
    .await
}
