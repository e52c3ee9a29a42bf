//! Writes a sample studio's history in bulk. Booking each seat through its operation would take minutes.
//!
//! No route calls this module. It checks no booking rule, so its caller keeps within capacities and avoids overlaps.

use std::slice;

use super::pass_changes::build_pass_from_type;
use crate::{
    booking::{Deduction, build_default_booking, charge_booking},
    passes::{Posting, insert_pass},
    prelude::*,
    schedule::build_default_lesson,
};

/// Foreign-key checks are planned again after this many sales, as the tables grow.
const SALES_PER_FLUSH: usize = 40;

#[derive(Default)]
pub struct SampleHistory {
    pub lessons: Vec<SampleLesson>,
    /// In chronological order, because a member's timeline is in the order of insertion.
    pub sales: Vec<SampleSale>,
}

pub struct SampleLesson {
    pub name: String,
    pub starts_at: Instant,
    pub ends_at: Instant,
    pub capacity: i32,
    pub taken_seat_count: i32,
    pub category_id: CategoryId,
    /// `None` for a class.
    pub service_id: Option<ServiceId>,
    pub instructor_id: ResourceId,
    pub room_id: Option<ResourceId>,
}

/// A pass that starts on the day of its sale, and the seats that it paid for.
pub struct SampleSale {
    pub member_id: PersonId,
    pub pass_type_id: PassTypeId,
    pub sold_at: Instant,
    pub seats: Vec<SampleSeat>,
}

#[derive(Clone, Copy)]
pub struct SampleSeat {
    /// An index into [`SampleHistory::lessons`].
    pub lesson_index: usize,
    pub booked_at: Instant,
    pub is_no_show: bool,
}

/// Stores `history`, as sold and marked by `staff`. Each pass is written with its seats, so that the changes of its
/// balance merge into its insert.
pub async fn record_history(tx: &mut StudioTx, staff: Authorized<SellPass>, history: &SampleHistory) -> Result<()> {
    let pass_types = tx.fetch_all(pass_type::Entity::find()).await?;
    let lessons: Vec<_> = history.lessons.iter().map(|sample| tx.insert(build_lesson(tx, sample))).collect();
    for sales in history.sales.chunks(SALES_PER_FLUSH) {
        tx.discard_plans().await?;
        for sale in sales {
            let pass_type = pass_types.iter().find(|pass_type| pass_type.id == sale.pass_type_id);
            let mut pass = record_sale(tx, sale, pass_type.ok_or(Error::NotFound)?, staff.actor())?;
            for seat in &sale.seats {
                record_seat(tx, &lessons[seat.lesson_index], *seat, &mut pass, staff.actor());
            }
        }
    }
    Ok(())
}

/// Deletes the studio's text messages, so that those which seeding caused are not sent.
pub async fn delete_text_messages(tx: &mut StudioTx, _: Authorized<ManageMessages>) -> Result<()> {
    tx.execute(sql!("delete from text_message where studio_id = $1").bind([tx.studio_id().into()])).await
}

fn build_lesson(tx: &StudioTx, sample: &SampleLesson) -> lesson::Model {
    let is_class = sample.service_id.is_none();
    lesson::Model {
        kind: if is_class { LessonKind::Group } else { LessonKind::Private },
        capacity: sample.capacity,
        confirmed: sample.taken_seat_count,
        category_id: Some(sample.category_id),
        service_id: sample.service_id,
        channel: sample.service_id.and(Some(Channel::Online)),
        instructor_id: Some(sample.instructor_id),
        room_id: sample.room_id,
        booking_open: is_class,
        waitlist_open: is_class,
        ..build_default_lesson(tx, sample.name.clone(), sample.starts_at, sample.ends_at)
    }
}

fn record_sale(
    tx: &mut StudioTx,
    sale: &SampleSale,
    pass_type: &pass_type::Model,
    seller: Actor,
) -> Result<Locked<pass::Model>> {
    let starts_on = tx.calendar().to_local_date(sale.sold_at);
    let pass = build_pass_from_type(pass_type.clone(), starts_on).to_model(tx.studio_id(), sale.member_id)?;
    let opening_posting = Posting::new(LedgerKind::Issue, pass.total.unwrap_or_default());
    Ok(insert_pass(tx, pass, opening_posting, seller.at(sale.sold_at)))
}

fn record_seat(
    tx: &mut StudioTx,
    lesson: &lesson::Model,
    seat: SampleSeat,
    pass: &mut Locked<pass::Model>,
    marking_actor: Actor,
) {
    let (attendance, mark_event) = match seat.is_no_show {
        true => (Attendance::NoShow, Event::MarkedNoShow),
        false => (Attendance::Attended, Event::MarkedAttended),
    };
    let audit = Actor::Member(pass.member_id).at(seat.booked_at);
    let mut booking = tx.insert(booking::Model {
        status: BookingStatus::Confirmed,
        confirmed_at: Some(audit.at),
        attendance: Some(attendance),
        ..build_default_booking(lesson, pass.member_id, audit.at)
    });
    audit_log::record_event(tx, Event::Booked, &booking, audit);
    let deduction = Deduction { pass_id: Some(pass.id), kind: LedgerKind::Booking, note_id: None };
    charge_booking(tx, slice::from_mut(pass), &mut booking, deduction, audit);
    audit_log::record_event(tx, mark_event, &booking, marking_actor.at(lesson.ends_at));
}
