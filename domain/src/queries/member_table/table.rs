use uuid::Uuid;

use super::{
    cache::{StaleRows, build_time_values},
    filter::{MemberFilter, MemberStanding},
    sort::{MemberSort, SortPosition},
};
use crate::{
    kernel::{Cursor, PageRequest, RowPage},
    prelude::*,
};

/// `fresh.sql` counts an unlimited pass as this many uses.
const UNLIMITED_USES: i64 = i32::MAX as i64;

#[derive(Debug, Serialize, Object)]
pub struct MemberTable {
    pub items: Vec<MemberTableRow>,
    /// An opaque cursor. Pass it as `after`, with the same filter and sort, to get the next page. Null on the last one.
    pub next: Option<Cursor>,
    /// The number of members who match the filter: `offset`, plus those from this page on.
    pub count: i64,
    /// The number of rows on the earlier pages.
    pub offset: u32,
    /// True if the caller should run `refresh_member_summaries`, which a read-only transaction cannot.
    #[serde(skip)]
    #[oai(skip)]
    pub is_refresh_due: bool,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct MemberTableRow {
    pub id: PersonId,
    pub name: String,
    /// Masked: `010-****-1234`.
    pub phone: Option<String>,
    pub status: MemberStanding,
    /// True for a walk-in.
    pub is_guest: bool,
    /// The names of the open passes: those that have not ended, including ones that have not started.
    pub passes: Vec<String>,
    /// The sum over the open passes. Null if there is none, or if one is unlimited.
    pub uses_left: Option<i64>,
    pub is_unlimited: bool,
    /// The last day of the open passes that have uses left, or else of any pass. Null without a pass.
    pub ends_on: Option<NaiveDate>,
    /// The start of the last confirmed lesson that has started and is not marked as a no-show.
    pub last_visit_at: Option<Instant>,
    pub instructor_id: Option<ResourceId>,
    /// The assigned instructor's name.
    pub instructor: Option<String>,
    pub uses_owed: i64,
}

#[derive(FromRow)]
struct StoredRow {
    id: PersonId,
    name: String,
    phone: Option<Phone>,
    standing: String,
    is_guest: bool,
    pass_names: Vec<String>,
    uses: Option<i64>,
    ends_on: Option<NaiveDate>,
    last_visit_at: Option<Instant>,
    instructor_id: Option<ResourceId>,
    instructor: Option<String>,
    uses_owed: i64,
}

#[derive(FromRow)]
struct PageRow {
    #[from_row(flatten)]
    member: StoredRow,
    number_key: i64,
    text_key: String,
    /// The number of matches from the start of the page on.
    remainder_count: i64,
}

struct FetchedRows {
    rows: Vec<PageRow>,
    is_refresh_due: bool,
}

pub async fn get_member_table(
    tx: &mut StudioTx,
    _: Authorized<ViewMembers>,
    filter: &MemberFilter,
    sort: MemberSort,
    paging: PageRequest,
) -> Result<MemberTable> {
    let (limit, after) = (paging.validate_limit()?, SortPosition::from_paging(paging)?);
    let FetchedRows { rows, is_refresh_due } = fetch_rows(tx, filter, sort, after.as_ref(), limit + 1).await?;
    let offset = after.map_or(0, |position| position.row_count);
    let count = i64::from(offset) + rows.first().map_or(0, |row| row.remainder_count);
    let RowPage { rows, next } = RowPage::from_rows(limit, rows, |row| Some(row.member.id.0))
        .with_sort_key(|row| Ok((offset.saturating_add(limit), row.number_key, row.text_key.clone())))?;
    let items = rows.into_iter().map(|row| row.member.into_view()).collect::<Result<_>>()?;
    Ok(MemberTable { items, next, count, offset, is_refresh_due })
}

/// Returns `None` if the member `id` is erased or merged into another.
pub async fn find_member_row(
    tx: &mut StudioTx,
    _: Authorized<ViewMembers>,
    id: PersonId,
) -> Result<Option<MemberTableRow>> {
    let query = sql!(concat!(
        include_str!("merged.sql"),
        include_str!("fresh.sql"),
        "select member_id as id, fresh.*, (select phone from person where studio_id = $1 and id = fresh.member_id) as phone,
           (select r.name from resource r where r.studio_id = $1 and r.id = fresh.instructor_id) as instructor
         from fresh"
    ));
    let mut values = build_time_values(tx, tx.now());
    values.push(vec![id.0].into());
    let mut rows = tx.query(query.bind(values)).await?;
    rows.pop().map(StoredRow::into_view).transpose()
}

/// Returns the ids of the first `limit` members who match `filter`.
pub(super) async fn list_matching_ids(tx: &mut StudioTx, filter: &MemberFilter, limit: u32) -> Result<Vec<PersonId>> {
    Ok(fetch_rows(tx, filter, MemberSort::default(), None, limit).await?.rows.iter().map(|row| row.member.id).collect())
}

async fn fetch_rows(
    tx: &mut StudioTx,
    filter: &MemberFilter,
    sort: MemberSort,
    after: Option<&SortPosition>,
    limit: u32,
) -> Result<FetchedRows> {
    let (filter, now) = (filter.resolve(tx).await?, tx.now());
    let stale = StaleRows::load(tx, now).await?;
    let is_refresh_due = stale.is_refresh_due(now);
    let standings: Option<Vec<String>> =
        filter.standings.map(|standings| standings.iter().map(|standing| <&str>::from(standing).into()).collect());
    let person_ids: Option<Vec<Uuid>> = filter.person_ids.as_ref().map(|ids| ids.iter().map(|id| id.0).collect());
    let mut values = build_time_values(tx, now);
    values.extend([
        stale.ids.into(),
        standings.into(),
        person_ids.into(),
        filter.instructor_id.map(Uuid::from).into(),
        filter.pass_name.into(),
        filter.absent_since.into(),
        sort.get_null_key().into(),
        after.map(|position| position.number_key).into(),
        after.map(|position| position.text_key.clone()).into(),
        after.map(|position| position.id.0).into(),
        i64::from(limit).into(),
    ]);
    Ok(FetchedRows { rows: tx.query(sort.get_statement().bind(values)).await?, is_refresh_due })
}

impl StoredRow {
    fn into_view(self) -> Result<MemberTableRow> {
        let is_unlimited = self.uses.is_some_and(|uses| uses >= UNLIMITED_USES);
        Ok(MemberTableRow {
            id: self.id,
            name: self.name,
            phone: self.phone.map(|phone| phone.to_masked()),
            status: self.standing.parse().map_err(Error::internal)?,
            is_guest: self.is_guest,
            passes: self.pass_names,
            uses_left: self.uses.filter(|_| !is_unlimited),
            is_unlimited,
            ends_on: self.ends_on,
            last_visit_at: self.last_visit_at,
            instructor_id: self.instructor_id,
            instructor: self.instructor,
            uses_owed: self.uses_owed,
        })
    }
}
