//! The bookings, waitlist and offers of a class, with member names. Visible only to staff.

use std::collections::HashMap;

use binjari_entity::booking::Model as Booking;
use uuid::Uuid;

use crate::{
    booking::{
        LessonState, get_effective_status,
        timetable::{DateFilter, OwnerClass, load_class_page, load_owner_views},
        waitlist,
    },
    care::{CareLookup, CautionView, LessonNoteView},
    identity::members::NameLookup,
    kernel::{NoteLookup, PageRequest, group_by_lesson},
    passes::{count_remaining_uses, load_member_passes},
    prelude::*,
};

#[derive(Clone, Debug, Serialize, Object)]
pub struct Roster {
    pub class: OwnerClass,
    /// Every booking, including ended ones, in order of creation.
    pub bookings: Vec<RosterBooking>,
    /// How many of them still need an attendance mark. It is 0 until the class starts.
    pub unmarked: usize,
    /// `queue` and `offers` are empty for an instructor, since they name members who are not in the lesson.
    pub queue: Vec<RosterWaitlistEntry>,
    /// Every offer, including ended ones, in order of creation.
    pub offers: Vec<RosterOffer>,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct RosterBooking {
    pub id: BookingId,
    pub member_id: PersonId,
    pub name: String,
    pub status: BookingStatus,
    pub charge: Charge,
    /// The remaining uses on the passes for this kind of class that last until the class. Null if one is unlimited.
    pub uses_left: Option<i32>,
    pub is_first_visit: bool,
    /// Whether the owner has a private note on the member.
    pub has_memo: bool,
    /// Those that apply on the day of the class. Empty for an ended booking, or if the caller may not read them.
    pub cautions: Vec<CautionView>,
    /// The member's latest lesson note, on the same conditions.
    pub last_note: Option<LessonNoteView>,
    /// Whether it is one of a weekly series of appointments.
    pub is_in_series: bool,
    pub ruling: Option<Ruling>,
    pub attendance: Option<Attendance>,
    pub cancel_reason: Option<CancelReason>,
    pub note: Option<String>,
    pub ended_at: Option<Instant>,
}

#[derive(Clone, Debug, Serialize, Object)]
#[oai(rename = "Waiter")]
pub struct RosterWaitlistEntry {
    pub position: i32,
    pub member_id: PersonId,
    pub name: String,
    pub requested_at: Instant,
    /// Whether the owner added this entry as a backdated correction.
    pub is_correction: bool,
    /// The member's open offer.
    pub offer: Option<RosterOffer>,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct RosterOffer {
    pub id: OfferId,
    pub member_id: PersonId,
    pub name: String,
    pub status: OfferStatus,
    pub delivery: Delivery,
    pub made_at: Instant,
    pub deadline: Instant,
    pub ended_at: Option<Instant>,
}

pub async fn get_roster(tx: &mut StudioTx, staff: impl Into<Scoped<ViewSchedule>>, id: ClassId) -> Result<Roster> {
    let class = LessonState::load_snapshot(tx, id, tx.now()).await?;
    load_rosters(tx, staff.into(), &[class]).await?.into_single("rosters")
}

/// Lists the rosters of the classes on `day`, by start time.
pub async fn list_rosters(tx: &mut StudioTx, staff: Authorized<ViewSchedule>, day: NaiveDate) -> Result<Vec<Roster>> {
    let page = load_class_page(tx, DateFilter { from: Some(day), to: Some(day) }, PageRequest::MAX_SIZE).await?;
    load_rosters(tx, staff.into(), &page.rows).await
}

pub(crate) async fn load_rosters(
    tx: &mut StudioTx,
    staff: Scoped<ViewSchedule>,
    classes: &[LessonState],
) -> Result<Vec<Roster>> {
    let views = load_owner_views(tx, staff, classes).await?;
    let ids: Vec<_> = classes.iter().map(|class| class.lesson.id).collect();
    let bookings = booking::Entity::find().order_by_asc(booking::Column::Id);
    let bookings = tx.fetch_by_ids(bookings, booking::Column::LessonId, ids.clone()).await?;
    let offers =
        tx.fetch_by_ids(offer::Entity::find().order_by_asc(offer::Column::Id), offer::Column::LessonId, ids).await?;

    let booked_member_ids: Vec<_> = bookings.iter().map(|booking| booking.member_id).collect();
    let waitlisted_member_ids = classes.iter().flat_map(|class| &class.waitlist).map(|entry| entry.member_id);
    let member_ids = waitlisted_member_ids
        .chain(offers.iter().map(|offer| offer.member_id))
        .chain(booked_member_ids.clone())
        .collect();
    let context = RosterContext {
        names: NameLookup::load(tx, member_ids).await?,
        notes: NoteLookup::load(tx, bookings.iter().filter_map(|booking| booking.note_id).collect()).await?,
        care: CareLookup::load(tx, staff.staff(), &booked_member_ids).await?,
        shows_memos: staff.staff().can::<ViewMembers>(),
        passes: load_member_passes(tx, booked_member_ids.clone()).await?,
        first_visits: load_first_visits(tx, booked_member_ids).await?,
    };

    let mut bookings = group_by_lesson(bookings, |booking| booking.lesson_id);
    let mut offers = group_by_lesson(offers, |offer| offer.lesson_id);
    let build_roster = |(class, view): (&LessonState, OwnerClass)| {
        let bookings = bookings.remove(&class.lesson.id).unwrap_or_default();
        let (waitlist, offers) = match staff.instructor_id() {
            Some(_) => Default::default(),
            None => (class.waitlist.as_slice(), offers.remove(&class.lesson.id).unwrap_or_default()),
        };
        Roster {
            class: view,
            unmarked: bookings
                .iter()
                .filter(|booking| {
                    class.has_started() && booking.status == BookingStatus::Confirmed && booking.attendance.is_none()
                })
                .count(),
            bookings: bookings.iter().map(|booking| context.build_booking_row(tx, class, booking)).collect(),
            queue: (1..)
                .zip(waitlist)
                .map(|(position, entry)| context.build_waitlist_row(tx, class, position, entry))
                .collect(),
            offers: offers.iter().map(|offer| context.build_offer_row(tx, class, offer)).collect(),
        }
    };
    Ok(classes.iter().zip(views).map(build_roster).collect())
}

/// The member data that roster rows are built from.
struct RosterContext {
    names: NameLookup,
    notes: NoteLookup,
    care: CareLookup,
    shows_memos: bool,
    passes: Vec<pass::Model>,
    first_visits: HashMap<PersonId, Option<Instant>>,
}

impl RosterContext {
    fn build_booking_row(&self, tx: &StudioTx, class: &LessonState, booking: &Booking) -> RosterBooking {
        let first_visit = self.first_visits.get(&booking.member_id).copied().flatten();
        let (cautions, last_note) = match booking.ended_at {
            Some(_) => Default::default(),
            None => (
                self.care.list_cautions(booking.member_id, tx.calendar().to_local_date(booking.starts_at)),
                self.care.get_last_note(booking.member_id),
            ),
        };
        RosterBooking {
            id: booking.id,
            member_id: booking.member_id,
            name: self.names.get(booking.member_id),
            status: get_effective_status(booking, class.now),
            charge: booking.charge,
            uses_left: count_remaining_uses(tx, &self.passes, booking.member_id, &class.lesson),
            is_first_visit: first_visit.is_none_or(|first| booking.starts_at <= first),
            has_memo: self.shows_memos && self.names.has_memo(booking.member_id),
            cautions,
            last_note,
            is_in_series: booking.series_id.is_some(),
            ruling: booking.ruling,
            attendance: booking.attendance,
            cancel_reason: booking.cancel_reason,
            note: self.notes.get(booking.note_id),
            ended_at: booking.ended_at,
        }
    }

    fn build_waitlist_row(
        &self,
        tx: &StudioTx,
        class: &LessonState,
        position: i32,
        entry: &waitlist_entry::Model,
    ) -> RosterWaitlistEntry {
        RosterWaitlistEntry {
            position,
            member_id: entry.member_id,
            name: self.names.get(entry.member_id),
            requested_at: entry.requested_at,
            is_correction: entry.corrected_at.is_some(),
            offer: class.find_offer(entry.member_id).map(|offer| self.build_offer_row(tx, class, offer)),
        }
    }

    fn build_offer_row(&self, tx: &StudioTx, class: &LessonState, offer: &offer::Model) -> RosterOffer {
        let view = waitlist::build_offer_view(tx, offer, &class.lesson, class.now);
        RosterOffer {
            id: offer.id,
            member_id: offer.member_id,
            name: self.names.get(offer.member_id),
            status: view.status,
            delivery: view.delivery,
            made_at: view.made_at,
            deadline: view.deadline,
            ended_at: view.ended_at,
        }
    }
}

/// Returns the start of each member's first confirmed class, including the records merged into that member.
async fn load_first_visits(tx: &mut StudioTx, member_ids: Vec<PersonId>) -> Result<HashMap<PersonId, Option<Instant>>> {
    #[derive(FromRow)]
    struct FirstVisitRow {
        member_id: PersonId,
        starts_at: Option<Instant>,
    }
    let member_ids: Vec<Uuid> = member_ids.into_iter().map(Uuid::from).collect();
    let statement = sql!(
        "with recursive records (member_id, record_id) as (
           select id, id from unnest($2::uuid[]) as id group by id
           union all select member_id, id from records join person on studio_id = $1 and merged_into = record_id)
         select member_id, min((select min(b.starts_at) from booking b
           where b.studio_id = $1 and b.member_id = record_id and b.status = 'confirmed')) as starts_at
         from records group by member_id"
    )
    .bind([tx.studio_id().into(), member_ids.into()]);
    Ok(tx.query::<FirstVisitRow>(statement).await?.into_iter().map(|row| (row.member_id, row.starts_at)).collect())
}
