use binjari_domain::queries::{
    dashboard::{self, Dashboard},
    reports,
    reports::{FollowUpList, FollowUpMember, Report, ReportFilter, RowKind},
};
use binjari_entity::ResourceId;
use chrono::NaiveDate;
use serde_json::{Value, json};

use super::downloads::build_report_download;
use crate::{
    routes::json_prelude::*,
    web::{Download, Format, Result},
};

pub(crate) struct Api;

#[OpenApi(tag = "Tag::Reports")]
impl Api {
    /// Today's lessons, takings, and what needs attention
    #[oai(path = "/dashboard", method = "get")]
    async fn get_dashboard(&self, auth: Bearer<Staff>) -> Reply<Dashboard> {
        auth.read(async |tx| dashboard::get_dashboard(tx, auth.principal.authorize()?).await).await
    }

    /// The report of the month that contains `day`
    #[oai(path = "/reports/:day", method = "get")]
    async fn get_report(&self, auth: Bearer<Staff>, day: Path<NaiveDate>) -> Reply<Report> {
        let auth = auth.with_replica().await;
        auth.read(async |tx| reports::get_monthly_report(tx, auth.principal.authorize()?, *day).await).await
    }

    /// The rows that a report's figures are calculated from, as `{columns, rows}`
    ///
    /// Times are in the studio's time zone. The filters apply to `lessons`; `weekday` is 1 for Monday. `lessons` has
    /// classes only, unless `instructor_id` is set or `includes_private` is true.
    #[oai(path = "/reports/:day/:rows", method = "get")]
    #[allow(clippy::too_many_arguments, reason = "each is a parameter of the route")]
    async fn get_report_rows(
        &self,
        auth: Bearer<Staff>,
        /// Any day of the month
        day: Path<NaiveDate>,
        rows: Path<RowKind>,
        weekday: Query<Option<u32>>,
        hour: Query<Option<u32>>,
        instructor_id: Query<Option<ResourceId>>,
        includes_private: Query<Option<bool>>,
    ) -> Reply<Value> {
        let filter = ReportFilter {
            weekday: *weekday,
            hour: *hour,
            instructor_id: *instructor_id,
            includes_private: *includes_private,
        };
        let auth = auth.with_replica().await;
        auth.read(async |tx| {
            Ok(json!(reports::get_report_table(tx, auth.principal.authorize()?, (*day, *rows), filter).await?))
        })
        .await
    }

    /// Export a report's rows
    #[oai(path = "/reports/:day/:rows/export", method = "post")]
    #[allow(clippy::too_many_arguments, reason = "each is a parameter of the route")]
    async fn export_report_rows(
        &self,
        auth: Bearer<Staff>,
        /// Any day of the month
        day: Path<NaiveDate>,
        rows: Path<RowKind>,
        weekday: Query<Option<u32>>,
        hour: Query<Option<u32>>,
        instructor_id: Query<Option<ResourceId>>,
        includes_private: Query<Option<bool>>,
        format: Query<Option<Format>>,
    ) -> Result<Download> {
        let filter = ReportFilter {
            weekday: *weekday,
            hour: *hour,
            instructor_id: *instructor_id,
            includes_private: *includes_private,
        };
        build_report_download(&auth.context, auth.principal, *day, *rows, filter, format.unwrap_or_default()).await
    }

    /// A list of members to act on, the most urgent first
    #[oai(path = "/lists/:list", method = "get")]
    async fn list_follow_up_members(
        &self,
        auth: Bearer<Staff>,
        list: Path<FollowUpList>,
        Pagination(paging): Pagination,
    ) -> Reply<List<FollowUpMember>> {
        let auth = auth.with_replica().await;
        auth.read(async |tx| reports::list_follow_up_members(tx, auth.principal.authorize()?, *list, paging).await)
            .await
    }
}
