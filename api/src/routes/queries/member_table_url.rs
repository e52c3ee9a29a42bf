//! The member table's filter, sort and selection, as URL and form fields.

use binjari_domain::{
    kernel::ValidationErrorKind,
    queries::member_table::{MemberFilter, MemberSelection, MemberSort},
};
use url::form_urlencoded::{self, Serializer};

use crate::routes::page_prelude::*;

pub(super) const TABLE_PATH: &str = "/owner/members";
pub(super) const SELECTION_PATH: &str = "/owner/members/selection";

#[derive(Clone, Serialize)]
pub(super) struct TableState {
    pub filter: MemberFilter,
    #[serde(flatten)]
    pub sort: MemberSort,
}

impl TableState {
    pub fn from_page(page: &Page<Staff>) -> Result<Self> {
        Ok(Self { filter: page.query()?, sort: page.query()? })
    }

    /// Returns the query parameters. The default sort and unset filters have none.
    pub fn list_parameters(&self) -> Vec<(String, String)> {
        let sort = Some(self.sort).filter(|sort| *sort != MemberSort::default());
        let queries = [
            serde_urlencoded::to_string(&self.filter).ok(),
            sort.and_then(|sort| serde_urlencoded::to_string(sort).ok()),
        ];
        queries.iter().flatten().flat_map(|query| form_urlencoded::parse(query.as_bytes()).into_owned()).collect()
    }

    /// Returns `path` with this state, followed by `extra_parameters`.
    pub fn build_url(&self, path: &str, extra_parameters: &[(&str, &str)]) -> String {
        let query =
            Serializer::new(String::new()).extend_pairs(self.list_parameters()).extend_pairs(extra_parameters).finish();
        if query.is_empty() { path.into() } else { format!("{path}?{query}") }
    }

    pub fn build_table_url(&self) -> String {
        self.build_url(TABLE_PATH, &[])
    }
}

pub(super) fn parse_member_ids<'a>(raw_ids: impl Iterator<Item = &'a str>) -> Result<MemberSelection> {
    let ids: std::result::Result<_, _> = raw_ids.map(str::parse).collect();
    Ok(MemberSelection::from_ids(ids.map_err(|_| ValidationErrorKind::Malformed.at("members"))?))
}
