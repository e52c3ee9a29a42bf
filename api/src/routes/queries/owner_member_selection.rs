//! The page that offers a bulk action for the members selected in the table.
//!
//! It resolves a filter to ids, and its forms post those, so that an action applies to the members on screen.

use binjari_domain as domain;
use binjari_domain::{
    Error,
    identity::members::MemberView,
    kernel::{
        StudioTx, ValidationErrorKind,
        permission::{AdjustPass, ExportData, ManageMembers},
    },
    queries::member_table::{self, MAX_SELECTED_MEMBERS, MemberSelection},
    schedule::ResourceView,
    workflows::pass_changes::{self, BatchSummary},
};
use poem::Request;
use url::form_urlencoded;

use super::member_table_url::{SELECTION_PATH, TableState, parse_member_ids};
use crate::routes::page_prelude::*;

/// The name of each checkbox in the table.
const MEMBER_PARAMETER: &str = "member_id";

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes.at(SELECTION_PATH, get(render_selection))
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum BulkAction {
    Extend,
    #[default]
    Assign,
    Export,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct SelectionParams {
    action: BulkAction,
    /// Selects every member who matches the filter, whichever rows are ticked.
    is_all: bool,
}

#[derive(Serialize)]
struct SelectionPage {
    action: BulkAction,
    /// This page's URL up to the value of `action`.
    action_url_prefix: String,
    table_url: String,
    #[serde(flatten)]
    selected: SelectedMembers,
    max_selected: u32,
    instructors: Vec<ResourceView>,
    batches: Vec<BatchSummary>,
}

impl Template for SelectionPage {
    const PATH: &str = "pages/owner/member_selection.html";
}

#[derive(Serialize)]
struct SelectedMembers {
    /// Empty if `is_over_limit`.
    members: Vec<MemberView>,
    is_over_limit: bool,
}

#[handler]
async fn render_selection(page: Page<Staff>, request: &Request) -> Result<Response> {
    let (staff, state) = (page.principal, TableState::from_page(&page)?);
    let SelectionParams { action, is_all } = page.query()?;
    action.authorize(staff)?;
    // `Page::query` keeps only the last value of a name.
    let parameters: Vec<_> = form_urlencoded::parse(request.uri().query().unwrap_or_default().as_bytes()).collect();
    let ticked: Vec<_> = parameters
        .iter()
        .filter(|(name, _)| name == MEMBER_PARAMETER)
        .map(|(_, id)| (MEMBER_PARAMETER, &**id))
        .collect();
    let (selection, mut url_parameters) = if is_all {
        (MemberSelection::from_filter(state.filter.clone()), vec![("is_all", "true")])
    } else {
        (parse_member_ids(ticked.iter().map(|(_, id)| *id))?, ticked)
    };
    url_parameters.push(("action", ""));

    page.load_and_render(async |tx| {
        Ok(SelectionPage {
            action,
            action_url_prefix: state.build_url(SELECTION_PATH, &url_parameters),
            table_url: state.build_table_url(),
            selected: SelectedMembers::load(tx, staff, &selection).await?,
            max_selected: MAX_SELECTED_MEMBERS,
            instructors: member_table::list_instructors(tx, staff.authorize()?).await?,
            batches: match action {
                BulkAction::Extend => pass_changes::list_extension_batches(tx, staff.authorize()?).await?.items,
                BulkAction::Assign | BulkAction::Export => Vec::new(),
            },
        })
    })
    .await
}

impl BulkAction {
    fn authorize(self, staff: Staff) -> domain::Result<()> {
        match self {
            Self::Extend => staff.authorize::<AdjustPass>().map(drop),
            Self::Assign => staff.authorize::<ManageMembers>().map(drop),
            Self::Export => staff.authorize::<ExportData>().map(drop),
        }
    }
}

impl SelectedMembers {
    /// An empty or too large selection is not an error here, since the page then says what to do.
    async fn load(tx: &mut StudioTx, staff: Staff, selection: &MemberSelection) -> domain::Result<Self> {
        match member_table::list_selected_members(tx, staff.authorize()?, selection).await {
            Ok(members) => Ok(Self { members, is_over_limit: false }),
            Err(Error::Validation(error))
                if matches!(error.kind, ValidationErrorKind::Required | ValidationErrorKind::TooMany { .. }) =>
            {
                Ok(Self { members: Vec::new(), is_over_limit: error.kind != ValidationErrorKind::Required })
            }
            Err(error) => Err(error),
        }
    }
}
