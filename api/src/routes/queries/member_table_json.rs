use binjari_domain::{
    queries::member_table::{
        self, FilterOptions, MemberFilter, MemberSelection, MemberSort, MemberTable, SortColumn, SortOrder,
        StatusFilter,
    },
    workflows::{
        bulk_assignment::{self, AssignmentOutcome, BulkAssignment},
        pass_changes::{self, BatchReversal, BatchSummary, BulkExtension, ExtensionBatch, ReversedBatch},
    },
};
use binjari_entity::{BatchId, ResourceId};
use poem_openapi::Object;
use serde::Deserialize;

use super::{downloads::build_selection_download, member_table_cache::refresh_member_summaries};
use crate::{
    routes::json_prelude::*,
    web::{Download, Format, Result, json::JsonResponse},
};

#[derive(Deserialize, Object)]
struct BulkExport {
    members: MemberSelection,
}

pub(crate) struct Api;

#[OpenApi(tag = "Tag::Members")]
impl Api {
    /// Members with their passes, last visit and instructor, filtered and sorted
    ///
    /// Rows with no value in the column `sort` come last in either `order`.
    #[oai(path = "/member-table", method = "get")]
    #[allow(clippy::too_many_arguments, reason = "each is a parameter of the route")]
    async fn get_member_table(
        &self,
        auth: Bearer<Staff>,
        /// A search, as in `GET /members`.
        q: Query<Option<String>>,
        /// Defaults to `current`, which is neither `expired` nor `inactive`, or to `all` in a search.
        status: Query<Option<StatusFilter>>,
        /// The assigned instructor. The nil UUID matches members who have none.
        instructor_id: Query<Option<ResourceId>>,
        /// The name of a pass that has not ended.
        pass: Query<Option<String>>,
        /// No lesson for this many days, 1 to 3,660, and none booked.
        absent_days: Query<Option<i64>>,
        /// Defaults to `name`.
        sort: Query<Option<SortColumn>>,
        /// Defaults to `asc`.
        order: Query<Option<SortOrder>>,
        Pagination(paging): Pagination,
    ) -> Reply<MemberTable> {
        let filter = MemberFilter {
            q: q.0,
            status: *status,
            instructor_id: *instructor_id,
            pass: pass.0,
            absent_days: *absent_days,
        };
        let sort = MemberSort { sort: sort.unwrap_or_default(), order: order.unwrap_or_default() };
        let staff = auth.principal.authorize()?;
        let table = auth
            .context
            .read(async |tx| member_table::get_member_table(tx, staff, &filter, sort, paging).await)
            .await?;
        if table.is_refresh_due {
            refresh_member_summaries(&auth.context).await;
        }
        Ok(JsonResponse::from_value(&table)?)
    }

    /// The instructors and pass names that the member table can be filtered by
    #[oai(path = "/member-table/options", method = "get")]
    async fn list_filter_options(&self, auth: Bearer<Staff>) -> Reply<FilterOptions> {
        auth.read(async |tx| member_table::list_filter_options(tx, auth.principal.authorize()?).await).await
    }

    /// Extend the selected members' passes that have started and not ended
    #[oai(path = "/bulk-extensions", method = "post")]
    async fn extend_selected_passes(
        &self,
        auth: Bearer<Staff>,
        /// Return the result, and save nothing.
        dry_run: Query<Option<bool>>,
        write: WriteRequest<BulkExtension>,
    ) -> Reply<ExtensionBatch> {
        let extend = async |tx: &mut _| {
            pass_changes::extend_selected_passes(tx, auth.principal.authorize()?, &write.input).await
        };
        if dry_run.unwrap_or_default() {
            return Ok(JsonResponse::from_value(&auth.context.dry_run(extend).await?)?);
        }
        write.run(extend).await
    }

    /// The last 5 bulk extensions, the latest first
    #[oai(path = "/bulk-extensions", method = "get")]
    async fn list_extension_batches(&self, auth: Bearer<Staff>) -> Reply<List<BatchSummary>> {
        auth.read(async |tx| pass_changes::list_extension_batches(tx, auth.principal.authorize()?).await).await
    }

    /// Reverse a bulk extension
    ///
    /// No booking is cancelled: a pass that pays for a booking on an added day keeps its extension.
    #[oai(path = "/bulk-extensions/:id/reversal", method = "post")]
    async fn reverse_extension_batch(
        &self,
        auth: Bearer<Staff>,
        id: Path<BatchId>,
        write: WriteRequest<BatchReversal>,
    ) -> Reply<ReversedBatch> {
        write
            .run(async |tx| {
                pass_changes::reverse_extension_batch(tx, auth.principal.authorize()?, *id, &write.input).await
            })
            .await
    }

    /// Assign one instructor to the selected members, or remove their assignments
    #[oai(path = "/bulk-assignments", method = "post")]
    async fn assign_selected_members(
        &self,
        auth: Bearer<Staff>,
        /// Return the result, and save nothing.
        dry_run: Query<Option<bool>>,
        write: WriteRequest<BulkAssignment>,
    ) -> Reply<AssignmentOutcome> {
        let assign = async |tx: &mut _| {
            bulk_assignment::assign_selected_members(tx, auth.principal.authorize()?, &write.input).await
        };
        if dry_run.unwrap_or_default() {
            return Ok(JsonResponse::from_value(&auth.context.dry_run(assign).await?)?);
        }
        write.run(assign).await
    }

    /// Export the selected members, with the columns of `POST /exports/members`
    ///
    /// The file has full phone numbers, and each request is logged.
    #[oai(path = "/bulk-exports", method = "post")]
    async fn export_selected_members(
        &self,
        auth: Bearer<Staff>,
        format: Query<Option<Format>>,
        write: WriteRequest<BulkExport>,
    ) -> Result<Download> {
        build_selection_download(&auth.context, auth.principal, &write.input.members, format.unwrap_or_default()).await
    }
}
