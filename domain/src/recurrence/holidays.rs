//! The public holidays, and the days that a studio adds to them.

use super::{
    displaced::{find_rule, restore_occurrences},
    exclusions::{RetainedClasses, exclude_empty},
};
use crate::{
    booking::violations::NOTHING_TO_DECIDE,
    kernel::{Job, List, jobs::complete_dated_work},
    prelude::*,
    schedule::{ClassBrief, Exclusion, Exclusions, HolidayView, list_class_briefs, load_holidays_between},
};

#[derive(Clone, Debug, Deserialize, Object)]
pub struct NewHoliday {
    pub day: NaiveDate,
    pub name: String,
}

/// Lists the holidays in the year that starts on `from`, by date.
pub async fn list_holidays(
    tx: &mut StudioTx,
    _: Authorized<ViewSchedule>,
    from: Option<NaiveDate>,
) -> Result<List<HolidayView>> {
    let from = validation::check_date("from", from.unwrap_or(tx.today()))?;
    Ok(List { items: load_holidays_between(tx, from, from + TimeDelta::days(365)).await?, next: None })
}

/// Adds a holiday, and unlists the empty classes on it whose rules skip holidays.
pub async fn add_holiday(
    tx: &mut StudioTx,
    staff: Authorized<ManageSchedule>,
    request: &NewHoliday,
) -> Result<RetainedClasses> {
    let (day, name) = (validation::check_date("day", request.day)?, validation::parse_name("name", &request.name)?);
    tx.insert(holiday::Model { studio_id: tx.studio_id(), id: HolidayId::generate(), day, name });
    audit_log::record_event(tx, Event::TemplateChanged, audit_log::EventSubject::default(), staff.actor().at(tx.now()));
    apply_holiday(tx, day).await
}

/// Removes a holiday, and restores the classes that it excluded.
pub async fn remove_holiday(
    tx: &mut StudioTx,
    staff: Authorized<ManageSchedule>,
    id: HolidayId,
) -> Result<HolidayView> {
    let holiday = tx.get(holiday::Entity, id).await?;
    tx.delete(holiday::Entity, id).await?;
    audit_log::record_event(tx, Event::TemplateChanged, audit_log::EventSubject::default(), staff.actor().at(tx.now()));
    apply_holiday(tx, holiday.day).await?;
    Ok(HolidayView { id: Some(id), day: holiday.day, name: holiday.name, english_name: None })
}

/// Excludes or restores the classes on `day`, after it is added or removed as a holiday.
pub async fn apply_holiday(tx: &mut StudioTx, day: NaiveDate) -> Result<RetainedClasses> {
    lock::studio(tx).await?;
    complete_dated_work(tx, Job::ApplyHoliday, day).await?;
    let rules = lock::slots(tx).await?;
    let lessons_on_day = lesson::Entity::find()
        .filter(lesson::Column::StartsAt.gte(tx.calendar().start_of_day(day)))
        .filter(lesson::Column::StartsAt.lt(tx.calendar().end_of_day(day)));
    let lessons = lock::lessons(tx, lessons_on_day).await?;
    let exclusions = Exclusions::load(tx, day, day).await?;
    let (skipped, others): (Vec<_>, Vec<_>) = lessons.into_iter().partition(|lesson| {
        !lesson.ignores_holiday
            && find_rule(&rules, lesson).is_some_and(|rule| exclusions.is_skipped_holiday(rule, day))
    });
    restore_occurrences(tx, &rules, others).await?;
    exclude_empty(tx, skipped, Exclusion::Holiday).await
}

/// Lists the upcoming classes that are on a holiday which their rule skips, and await the owner's decision.
pub async fn list_holiday_classes(tx: &mut StudioTx, staff: Authorized<ViewSchedule>) -> Result<List<ClassBrief>> {
    #[derive(FromRow)]
    struct LessonIdRow {
        id: ClassId,
    }
    let calendar = tx.calendar();
    let (starts, ends): (Vec<_>, Vec<_>) = (list_holidays(tx, staff, None).await?.items.iter())
        .map(|holiday| (calendar.start_of_day(holiday.day), calendar.end_of_day(holiday.day)))
        .unzip();
    let on_holidays = sql!(
        "select l.id from unnest($2::timestamptz[], $3::timestamptz[]) as holiday (starts_at, ends_at)
        join lesson l on l.studio_id = $1 and l.starts_at >= holiday.starts_at and l.starts_at < holiday.ends_at
        join weekly_slot s on s.studio_id = $1 and s.id = l.slot_id
        where l.ends_at > $4 and s.skips_holidays and l.cancelled_at is null and not l.ignores_holiday"
    );
    let now = tx.now();
    let rows: Vec<LessonIdRow> =
        tx.query(on_holidays.bind([tx.studio_id().into(), starts.into(), ends.into(), now.into()])).await?;
    let mut classes = list_class_briefs(tx, staff, rows.into_iter().map(|row| row.id).collect()).await?;
    classes.retain(|class| now < class.starts_at);
    Ok(List { items: classes, next: None })
}

/// Keeps the class `id` scheduled on its holiday, which removes it from [`list_holiday_classes`].
pub async fn keep_holiday_class(
    tx: &mut StudioTx,
    staff: Authorized<ManageSchedule>,
    id: ClassId,
) -> Result<ClassBrief> {
    let mut lesson = lock::lesson(tx, id).await?;
    if !lesson.ignores_holiday {
        if list_holiday_classes(tx, staff.authorize()?).await?.items.iter().all(|class| class.id != id) {
            return Err(NOTHING_TO_DECIDE.into());
        }
        tx.update(&mut lesson, |lesson| lesson.ignores_holiday = true);
        audit_log::record_event(tx, Event::ClassEdited, id, staff.actor().at(tx.now()));
    }
    Ok(ClassBrief::from(&*lesson))
}
