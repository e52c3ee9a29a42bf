//! The member table. `identity::owner_members` routes its path, which also takes the form for a new member.

use binjari_domain::queries::member_table::{
    self, FilterOptions, MemberFilter, MemberSort, MemberTable, SortColumn, SortOrder, StatusFilter,
};

use super::{
    member_table_cache::refresh_member_summaries,
    member_table_url::{SELECTION_PATH, TABLE_PATH, TableState},
};
use crate::routes::page_prelude::*;

/// The choices of the absence filter.
const ABSENT_DAY_COUNTS: [i64; 4] = [14, 30, 60, 90];

#[derive(Serialize)]
struct MemberTablePage {
    table: MemberTable,
    state: TableState,
    /// `state`, for the hidden fields of the selection form.
    parameters: Vec<(String, String)>,
    status: StatusFilter,
    options: FilterOptions,
    absent_day_counts: Vec<i64>,
    status_links: [Link<StatusFilter>; 7],
    sort_links: [Link<SortColumn>; 7],
    first_page_url: String,
    next_page_url: Option<String>,
    export_url: String,
}

impl Template for MemberTablePage {
    const PATH: &str = "pages/owner/members.html";
}

#[derive(Serialize)]
struct Link<T> {
    value: T,
    url: String,
}

#[handler]
pub(crate) async fn render_member_table(page: Page<Staff>) -> Result<Response> {
    let (state, paging) = (TableState::from_page(&page)?, page.paging()?);
    let mut is_refresh_due = false;
    let response = page.load_and_render(async |tx| {
        let staff = page.principal.authorize()?;
        let table = member_table::get_member_table(tx, staff, &state.filter, state.sort, paging).await?;
        is_refresh_due = table.is_refresh_due;
        Ok(MemberTablePage::new(state, table, member_table::list_filter_options(tx, staff).await?))
    });
    let response = response.await?;
    if is_refresh_due {
        refresh_member_summaries(&page.context).await;
    }
    Ok(response)
}

impl MemberTablePage {
    fn new(state: TableState, table: MemberTable, mut options: FilterOptions) -> Self {
        // A URL may name a value that is not among the choices, and the form must still show it.
        let mut absent_day_counts = Vec::from(ABSENT_DAY_COUNTS);
        absent_day_counts.extend(state.filter.absent_days.filter(|days| !ABSENT_DAY_COUNTS.contains(days)));
        let unlisted_pass = state.filter.pass.clone().filter(|name| !options.pass_names.contains(name));
        options.pass_names.extend(unlisted_pass);

        Self {
            parameters: state.list_parameters(),
            status: state.filter.resolve_status(),
            status_links: StatusFilter::ALL.map(|status| build_status_link(&state, status)),
            sort_links: SortColumn::ALL.map(|column| build_sort_link(&state, column)),
            first_page_url: state.build_table_url(),
            next_page_url: table.next.map(|cursor| state.build_url(TABLE_PATH, &[("after", &cursor.to_string())])),
            export_url: state.build_url(SELECTION_PATH, &[("is_all", "true"), ("action", "export")]),
            table,
            state,
            options,
            absent_day_counts,
        }
    }
}

/// The link omits a `status` that is the default, so that a later search still finds everyone.
fn build_status_link(state: &TableState, status: StatusFilter) -> Link<StatusFilter> {
    let mut filter = MemberFilter { status: None, ..state.filter.clone() };
    filter.status = Some(status).filter(|status| *status != filter.resolve_status());
    Link { value: status, url: TableState { filter, sort: state.sort }.build_table_url() }
}

/// The link reverses the order if the table is sorted by `column`.
fn build_sort_link(state: &TableState, column: SortColumn) -> Link<SortColumn> {
    let is_descending = if state.sort.sort == column {
        state.sort.order == SortOrder::Asc
    } else {
        matches!(column, SortColumn::LastVisit | SortColumn::UsesOwed)
    };
    let sort = MemberSort { sort: column, order: if is_descending { SortOrder::Desc } else { SortOrder::Asc } };
    Link { value: column, url: TableState { filter: state.filter.clone(), sort }.build_table_url() }
}
