//! Finds classes by id or by date, in the view that the caller's role permits.

use sea_orm::{Order, QueryTrait, Select};

use super::view::{ClassView, MemberClass, OwnerClass, load_member_views, load_owner_view, load_owner_views};
use crate::{
    booking::lesson_state::state::LessonState,
    kernel::{List, PageRequest, RowPage},
    prelude::*,
};

/// An inclusive range of dates in the studio's time zone.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub struct DateFilter {
    /// Defaults to today.
    pub from: Option<NaiveDate>,
    /// If omitted, the range is unbounded.
    pub to: Option<NaiveDate>,
}

pub async fn get_class(tx: &mut StudioTx, caller: &Caller, id: ClassId) -> Result<ClassView> {
    match (caller.authorize_scoped::<ViewSchedule>().ok(), caller.as_member()) {
        (Some(staff), _) => get_owner_class(tx, staff, id).await.map(ClassView::Owner),
        (_, Some(member)) => get_member_class(tx, member, id).await.map(ClassView::Member),
        (None, None) => Err(Error::NotFound),
    }
}

/// Lists the classes that start on `days`, by start time. An instructor gets only own classes.
pub async fn list_classes(
    tx: &mut StudioTx,
    caller: &Caller,
    days: DateFilter,
    paging: PageRequest,
) -> Result<List<ClassView>> {
    let instructor_id = caller.authorize_scoped::<ViewSchedule>().ok().and_then(Scoped::instructor_id);
    let classes = select_lessons(tx, days, instructor_id)?.filter(lesson::Column::ServiceId.is_null());
    let page = load_lesson_page(tx, classes, paging).await?;
    Ok(List { items: load_class_views(tx, caller, &page.rows).await?, next: page.next })
}

pub async fn get_member_class(tx: &mut StudioTx, member: Member, id: ClassId) -> Result<MemberClass> {
    let class = load_visible_class(tx, member, id).await?;
    load_member_views(tx, member, &[class]).await?.into_single("load_member_views")
}

/// Loads a class by an id that `member` supplied. A private lesson is `NotFound` unless `member` has booked it.
pub(crate) async fn load_visible_class(tx: &mut StudioTx, member: Member, id: ClassId) -> Result<LessonState> {
    let class = LessonState::load_snapshot(tx, id, tx.now()).await?;
    if class.lesson.service_id.is_some() {
        let in_lesson = booking::Entity::find().filter(booking::Column::LessonId.eq(id));
        tx.fetch_optional(in_lesson.filter(booking::Column::MemberId.eq(member.id())).limit(1))
            .await?
            .ok_or(Error::NotFound)?;
    }
    Ok(class)
}

pub async fn get_owner_class(
    tx: &mut StudioTx,
    staff: impl Into<Scoped<ViewSchedule>>,
    id: ClassId,
) -> Result<OwnerClass> {
    let class = LessonState::load_snapshot(tx, id, tx.now()).await?;
    load_owner_view(tx, staff, class).await
}

pub async fn list_member_classes(tx: &mut StudioTx, member: Member, days: DateFilter) -> Result<Vec<MemberClass>> {
    let page = load_class_page(tx, days, PageRequest::MAX_SIZE).await?;
    load_member_views(tx, member, &page.rows).await
}

pub async fn list_owner_classes(
    tx: &mut StudioTx,
    staff: Authorized<ViewSchedule>,
    days: DateFilter,
) -> Result<Vec<OwnerClass>> {
    let page = load_class_page(tx, days, PageRequest::MAX_SIZE).await?;
    load_owner_views(tx, staff, &page.rows).await
}

pub(crate) async fn load_class_page(
    tx: &mut StudioTx,
    days: DateFilter,
    paging: PageRequest,
) -> Result<RowPage<LessonState>> {
    let classes = select_lessons(tx, days, None)?.filter(lesson::Column::ServiceId.is_null());
    load_lesson_page(tx, classes, paging).await
}

/// Selects the listed lessons of both kinds that start on `days`, of one instructor or of all.
pub(crate) fn select_lessons(
    tx: &StudioTx,
    days: DateFilter,
    instructor_id: Option<ResourceId>,
) -> Result<Select<lesson::Entity>> {
    let (from, calendar) = (validation::check_date("from", days.from.unwrap_or(tx.today()))?, tx.calendar());
    let listed = lesson::Entity::find().filter(lesson::Column::IsListed.into_expr());
    let mut lessons = listed.filter(lesson::Column::StartsAt.gte(calendar.start_of_day(from)));
    if let Some(to) = days.to {
        if validation::check_date("to", to)? < from {
            return Err(ValidationErrorKind::BeforeStart.at("to"));
        }
        lessons = lessons.filter(lesson::Column::StartsAt.lt(calendar.end_of_day(to)));
    }
    Ok(lessons.apply_if(instructor_id, |lessons, id| lessons.filter(lesson::Column::InstructorId.eq(id))))
}

pub(crate) async fn load_lesson_page(
    tx: &mut StudioTx,
    lessons: Select<lesson::Entity>,
    paging: PageRequest,
) -> Result<RowPage<LessonState>> {
    let page = paging.fetch_page(tx, lessons, lesson::Column::StartsAt, Order::Asc).await?;
    Ok(RowPage { rows: LessonState::load_snapshots(tx, page.rows, tx.now()).await?, next: page.next })
}

async fn load_class_views(tx: &mut StudioTx, caller: &Caller, classes: &[LessonState]) -> Result<Vec<ClassView>> {
    match (caller.authorize_scoped::<ViewSchedule>().ok(), caller.as_member()) {
        (Some(staff), _) => Ok(load_owner_views(tx, staff, classes).await?.into_iter().map(ClassView::Owner).collect()),
        (_, Some(member)) => {
            Ok(load_member_views(tx, member, classes).await?.into_iter().map(ClassView::Member).collect())
        }
        (None, None) => Err(Error::NotFound),
    }
}
