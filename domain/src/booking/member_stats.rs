use std::collections::HashMap;

use uuid::Uuid;

use crate::{identity::members::load_member, prelude::*};

/// Statistics that inform an owner's decisions about a member. Includes the records merged into this member.
#[derive(Clone, Copy, Debug, Default, Serialize, Object, FromRow)]
pub struct Record {
    pub no_shows: i64,
    /// Excludes classes that the member rebooked, or that were later moved or cancelled.
    pub late_cancellations: i64,
    /// The number of bookings made without a usable pass.
    pub exceptions: i64,
    pub uses_owed: i64,
}

pub(crate) struct MemberStatsLookup(HashMap<PersonId, Record>);

impl MemberStatsLookup {
    pub async fn load(tx: &mut StudioTx, member_ids: Vec<PersonId>) -> Result<Self> {
        #[derive(FromRow)]
        struct StatsRow {
            member_id: PersonId,
            #[from_row(flatten)]
            record: Record,
        }
        let member_ids: Vec<Uuid> = member_ids.into_iter().map(Uuid::from).collect();
        // `offset 0` forces a lookup per member, where a join might scan all of the studio's bookings.
        let counts = sql!(
            "with recursive member_records (member_id, record_id) as (
               select id, id from unnest($2::uuid[]) as id group by id
               union all select member_id, id from member_records join person on studio_id = $1 and merged_into = record_id)
             select member_records.member_id, count(*) filter (where attendance = 'no_show') as no_shows,
               count(*) filter (where status = 'late_cancelled' and ruling is not null) as late_cancellations,
               count(*) filter (where by_exception) as exceptions, count(*) filter (where charge = 'owed') as uses_owed
             from member_records, lateral (select * from booking b where studio_id = $1 and b.member_id = record_id offset 0) booked
             group by member_records.member_id"
        )
        .bind([tx.studio_id().into(), member_ids.into()]);
        Ok(Self(tx.query::<StatsRow>(counts).await?.into_iter().map(|row| (row.member_id, row.record)).collect()))
    }

    pub fn get(&self, id: PersonId) -> Record {
        self.0.get(&id).copied().unwrap_or_default()
    }
}

pub async fn get_member_stats(tx: &mut StudioTx, _: Authorized<ViewMembers>, id: PersonId) -> Result<Record> {
    load_member(tx, id).await?;
    Ok(MemberStatsLookup::load(tx, vec![id]).await?.get(id))
}
