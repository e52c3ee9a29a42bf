use binjari_domain::{
    booking::timetable::DateFilter,
    identity::members::{self, MemberView},
    queries::roster::Roster,
    teaching::{self, TeachingFeed},
};
use chrono::NaiveDate;

use crate::routes::json_prelude::*;

pub(crate) struct Api;

#[OpenApi(tag = "Tag::Teaching")]
impl Api {
    /// The rosters of the classes and private lessons that I teach
    ///
    /// Both days are inclusive. `from` defaults to today, and without `to` the range is unbounded.
    #[oai(path = "/teaching/rosters", method = "get")]
    async fn list_own_rosters(
        &self,
        auth: Bearer<Staff>,
        from: Query<Option<NaiveDate>>,
        to: Query<Option<NaiveDate>>,
        Pagination(paging): Pagination,
    ) -> Reply<List<Roster>> {
        let days = DateFilter { from: *from, to: *to };
        auth.read(async |tx| teaching::list_own_rosters(tx, auth.principal.authorize_scoped()?, days, paging).await)
            .await
    }

    /// The active members whom I teach, by name
    #[oai(path = "/teaching/members", method = "get")]
    async fn list_own_members(
        &self,
        auth: Bearer<Staff>,
        q: Query<Option<String>>,
        Pagination(paging): Pagination,
    ) -> Reply<List<MemberView>> {
        auth.read(async |tx| {
            members::list_own_members(tx, auth.principal.authorize_scoped()?, q.as_deref(), paging).await
        })
        .await
    }

    /// The members whom I may book, by name
    ///
    /// For an instructor, `q` finds the instructor's own members, and those who have no instructor yet.
    #[oai(path = "/bookable-members", method = "get")]
    async fn list_bookable_members(
        &self,
        auth: Bearer<Staff>,
        q: Query<Option<String>>,
        Pagination(paging): Pagination,
    ) -> Reply<List<MemberView>> {
        auth.read(async |tx| {
            members::list_bookable_members(tx, auth.principal.authorize_scoped()?, q.as_deref(), paging).await
        })
        .await
    }

    /// The URL of the calendar feed of my lessons
    #[oai(path = "/teaching/calendar", method = "get")]
    async fn get_teaching_feed(&self, auth: Bearer<Staff>) -> Reply<TeachingFeed> {
        auth.read(async |tx| teaching::get_teaching_feed(tx, auth.principal.authorize_scoped()?).await).await
    }

    /// Generate a URL for the calendar feed of my lessons, and revoke the previous one
    ///
    /// A retry with the same idempotency key fails with `already_shown`.
    #[oai(path = "/teaching/calendar/reset", method = "post")]
    async fn reset_teaching_feed(&self, auth: Bearer<Staff>, write: WriteRequest<NoFields>) -> Reply<TeachingFeed> {
        write
            .run_without_replay(async |tx| teaching::reset_teaching_feed(tx, auth.principal.authorize_scoped()?).await)
            .await
    }
}
