use substitution::{Entity, Model as Substitution};

use super::impact::SubstitutionImpact;
use crate::{
    kernel::List,
    prelude::*,
    schedule::{ClassBrief, LessonLookup, ScheduleNames, Substitutions, select_upcoming_lessons},
};

#[derive(Clone, Debug, Serialize, Object)]
pub struct SubstitutionView {
    pub id: SubstitutionId,
    /// The instructor who is replaced. For one lesson, that is its regular instructor.
    pub instructor_id: ResourceId,
    pub instructor: String,
    pub substitute_id: ResourceId,
    pub substitute: String,
    /// Either `class`, or `from` and `through`, are set.
    pub class: Option<ClassBrief>,
    pub from: Option<NaiveDate>,
    pub through: Option<NaiveDate>,
    pub is_removed: bool,
    /// The upcoming lessons on the dates that are still assigned to the absent instructor, by start time.
    pub uncovered: Vec<ClassBrief>,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct SubstitutionResult {
    #[serde(flatten)]
    #[oai(flatten)]
    pub substitution: SubstitutionView,
    #[serde(flatten)]
    #[oai(flatten)]
    pub impact: SubstitutionImpact,
}

/// Lists the active substitutions that concern today or a later date, by first date. That of one lesson is
/// listed only while it decides who teaches.
pub async fn list_substitutions(tx: &mut StudioTx, _: Authorized<ViewSchedule>) -> Result<List<SubstitutionView>> {
    let (today, calendar) = (tx.today(), tx.calendar());
    let singles = sql!(
        "select {columns} from substitution s join lesson l on l.studio_id = $1 and l.id = s.lesson_id
         where s.studio_id = $1 and not s.is_removed and l.substitution_id = s.id
           and l.starts_at >= $2 and l.cancelled_at is null",
        substitution::Entity as "s"
    );
    let singles =
        Query::<Substitution>::new(singles.bind([tx.studio_id().into(), calendar.start_of_day(today).into()]));
    let (ranges, singles) = tx.fetch((tx.select(Substitutions::select_ranges_since(today)), singles)).await?;
    let mut items = load_substitution_views(tx, [ranges, singles].concat()).await?;
    items.sort_by_key(|view| {
        let lesson_start = view.class.as_ref().map(|class| class.starts_at);
        (lesson_start.or(view.from.map(|day| calendar.start_of_day(day))), view.id)
    });
    Ok(List { items, next: None })
}

pub async fn get_substitution(
    tx: &mut StudioTx,
    _: Authorized<ViewSchedule>,
    id: SubstitutionId,
) -> Result<SubstitutionView> {
    let substitution = tx.get(Entity, id).await?;
    load_substitution_view(tx, substitution).await
}

pub(super) async fn load_substitution_view(tx: &mut StudioTx, substitution: Substitution) -> Result<SubstitutionView> {
    load_substitution_views(tx, vec![substitution]).await?.into_single("substitution views")
}

async fn load_substitution_views(tx: &mut StudioTx, rows: Vec<Substitution>) -> Result<Vec<SubstitutionView>> {
    let resource_ids = rows.iter().flat_map(|row| [Some(row.instructor_id), Some(row.substitute_id)]);
    let names = ScheduleNames::from(tx.fetch(ScheduleNames::select_by_ids(tx, resource_ids)).await?);
    let lessons = LessonLookup::load(tx, rows.iter().filter_map(|row| row.lesson_id).collect()).await?;
    let candidates = load_absent_instructor_lessons(tx, &rows).await?;

    let build_view = |row: Substitution| {
        let absence = Substitutions::new(Vec::from_iter((!row.is_removed).then(|| row.clone())), tx.calendar());
        SubstitutionView {
            id: row.id,
            instructor_id: row.instructor_id,
            instructor: names.get(Some(row.instructor_id)).unwrap_or_default(),
            substitute_id: row.substitute_id,
            substitute: names.get(Some(row.substitute_id)).unwrap_or_default(),
            class: row.lesson_id.map(|id| lessons.get_brief(id)),
            from: row.starts_on,
            through: row.ends_on,
            is_removed: row.is_removed,
            uncovered: candidates.iter().filter(|lesson| absence.is_uncovered(lesson)).map(ClassBrief::from).collect(),
        }
    };
    Ok(rows.into_iter().map(build_view).collect())
}

/// Loads the upcoming lessons of the instructors of `rows`, from their first date through their last, by start time.
async fn load_absent_instructor_lessons(tx: &mut StudioTx, rows: &[Substitution]) -> Result<Vec<lesson::Model>> {
    let from = rows.iter().filter_map(|row| row.starts_on).min();
    let Some((from, through)) = from.zip(rows.iter().filter_map(|row| row.ends_on).max()) else {
        return Ok(Vec::new());
    };
    let lessons = select_upcoming_lessons(tx, DateRange { from, through });
    let instructor_ids = rows.iter().filter(|row| row.lesson_id.is_none()).map(|row| row.instructor_id).collect();
    tx.fetch_by_ids(lessons.order_by_asc(lesson::Column::StartsAt), lesson::Column::InstructorId, instructor_ids).await
}
