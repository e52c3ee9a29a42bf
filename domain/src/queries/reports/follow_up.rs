use poem_openapi::Enum;

use crate::{
    kernel::{List, PageRequest, RowPage},
    prelude::*,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Enum)]
#[serde(rename_all = "snake_case")]
#[oai(rename = "ToDo", rename_all = "snake_case")]
pub enum FollowUpList {
    /// The member's last usable pass ends within 14 days, or at most 2 uses remain. `day` is the pass's last day, and
    /// `count` is the remaining uses.
    Ending,
    /// The member has a usable pass, no lesson in the last 30 days, and none booked. `day` is the last lesson's date.
    Absent,
    /// Two or more no-shows and late cancellations in 90 days. `day` is that of the last one.
    Unreliable,
    /// The member owes `count` uses, the oldest from `day`.
    Owing,
}

#[derive(Clone, Debug, Serialize, Object, FromRow)]
#[oai(rename = "Listed")]
pub struct FollowUpMember {
    pub member_id: PersonId,
    pub name: String,
    pub day: Option<NaiveDate>,
    pub count: Option<i64>,
}

/// Each list is sorted by its two keys and then by the member's id.
#[derive(FromRow)]
struct KeyedRow {
    #[from_row(flatten)]
    listed: FollowUpMember,
    first_key: i64,
    second_key: i64,
}

impl FollowUpList {
    pub const ALL: [Self; 4] = [Self::Ending, Self::Absent, Self::Unreliable, Self::Owing];
}

/// Lists the members in `list_kind`, most urgent first.
pub async fn list_follow_up_members(
    tx: &mut StudioTx,
    _: Authorized<ViewReports>,
    list_kind: FollowUpList,
    paging: PageRequest,
) -> Result<List<FollowUpMember>> {
    macro_rules! paged_query {
        ($file:literal) => {
            sql!(concat!(
                "with params as (select $2::timestamptz as now, $3::text as zone, ($2 at time zone $3)::date as today), listed as (",
                include_str!($file),
                ") select member_id, name, day, count, first_key, second_key from listed
                 where (first_key, second_key, member_id) > ($4::bigint, $5::bigint, $6::uuid)
                 order by first_key, second_key, member_id limit $7"
            ))
        };
    }
    let query = match list_kind {
        FollowUpList::Ending => paged_query!("ending.sql"),
        FollowUpList::Absent => paged_query!("absent.sql"),
        FollowUpList::Unreliable => paged_query!("unreliable.sql"),
        FollowUpList::Owing => paged_query!("owing.sql"),
    };
    let (limit, zone) = (paging.validate_limit()?, tx.calendar().0.name());
    let after_keys = paging.after.map(|cursor| cursor.parse_key()).transpose()?;
    let (first_key, second_key): (i64, i64) = after_keys.unwrap_or((i64::MIN, i64::MIN));
    let values = [
        tx.studio_id().into(),
        tx.now().into(),
        zone.into(),
        first_key.into(),
        second_key.into(),
        paging.after_id().unwrap_or_default().into(),
        i64::from(limit + 1).into(),
    ];
    let page =
        RowPage::from_rows(limit, tx.query(query.bind(values)).await?, |row: &KeyedRow| Some(row.listed.member_id.0));
    Ok(page.with_sort_key(|row| Ok((row.first_key, row.second_key)))?.map(|row| row.listed))
}

/// The size and the start of the `ending` list.
#[derive(Clone, Debug, Serialize, Object)]
pub struct EndingPasses {
    pub member_count: i64,
    /// The five most urgent.
    pub members: Vec<FollowUpMember>,
}

pub(crate) async fn get_ending_passes(tx: &mut StudioTx, _: Authorized<ViewMembers>) -> Result<EndingPasses> {
    #[derive(FromRow)]
    struct CountedRow {
        #[from_row(flatten)]
        listed: FollowUpMember,
        member_count: i64,
    }
    let statement = sql!(concat!(
        "with params as (select $2::date as today), listed as (",
        include_str!("ending.sql"),
        ") select member_id, name, day, count, count(*) over () as member_count from listed
         order by first_key, second_key, member_id limit 5"
    ))
    .bind([tx.studio_id().into(), tx.today().into()]);
    let rows: Vec<CountedRow> = tx.query(statement).await?;
    Ok(EndingPasses {
        member_count: rows.first().map_or(0, |row| row.member_count),
        members: rows.into_iter().map(|row| row.listed).collect(),
    })
}
