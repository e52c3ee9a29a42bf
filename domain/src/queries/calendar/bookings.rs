use std::collections::HashMap;

use uuid::Uuid;

use crate::prelude::*;

/// What the calendar shows of one lesson's bookings.
#[derive(Default)]
pub(super) struct BookingSummary {
    /// Confirmed bookings without an attendance mark.
    pub unmarked_count: i32,
    /// Late cancellations and owed uses that await a decision.
    pub undecided_count: i32,
    /// Empty for a class. A private lesson without a confirmed booking has the members whose charge is undecided.
    pub member_names: Vec<String>,
}

#[derive(FromRow)]
struct CountRow {
    lesson_id: ClassId,
    unmarked_count: i32,
    undecided_count: i32,
}

#[derive(FromRow)]
struct NameRow {
    lesson_id: ClassId,
    name: String,
}

/// Aggregates in Postgres, since a week has about ten times as many bookings as lessons.
pub(super) async fn load_booking_summaries(
    tx: &mut StudioTx,
    lessons: &[lesson::Model],
) -> Result<HashMap<ClassId, BookingSummary>> {
    let lesson_ids: Vec<Uuid> = lessons.iter().map(|lesson| lesson.id.0).collect();
    let private_ids: Vec<Uuid> =
        lessons.iter().filter(|lesson| lesson.service_id.is_some()).map(|lesson| lesson.id.0).collect();
    let counts = sql!(
        "select lesson_id, count(*) filter (where status = 'confirmed' and attendance is null)::int as unmarked_count,
           count(*) filter (where ruling = 'pending' or charge = 'owed')::int as undecided_count
         from booking where studio_id = $1 and lesson_id = any($2) group by lesson_id"
    );
    let names = sql!(
        "select b.lesson_id, (select m.name from person m where m.studio_id = $1 and m.id = b.member_id) as name
         from booking b where b.studio_id = $1 and b.lesson_id = any($2) and (b.status = 'confirmed' or b.ruling = 'pending'
           and (select l.confirmed from lesson l where l.studio_id = $1 and l.id = b.lesson_id) = 0)
         order by b.id"
    );
    let counts = Query::<CountRow>::new(counts.bind([tx.studio_id().into(), lesson_ids.into()]));
    let names = Query::<NameRow>::new(names.bind([tx.studio_id().into(), private_ids.into()]));
    let (counts, names) = tx.fetch((counts, names)).await?;

    let mut summaries: HashMap<_, BookingSummary> = HashMap::new();
    for CountRow { lesson_id, unmarked_count, undecided_count } in counts {
        summaries.insert(lesson_id, BookingSummary { unmarked_count, undecided_count, member_names: Vec::new() });
    }
    for NameRow { lesson_id, name } in names {
        summaries.entry(lesson_id).or_default().member_names.push(name);
    }
    Ok(summaries)
}
