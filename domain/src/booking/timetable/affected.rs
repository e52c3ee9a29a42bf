//! The members whom a change of lessons affects, and their conflicts with its new times.

use std::collections::{BTreeSet, HashMap};

use binjari_entity::booking::Model as Booking;
use chrono::Weekday;

use crate::{
    booking::{cost::PassLimit, member_context::MemberBookingContext},
    identity::members::NameLookup,
    kernel::{Span, group_by_lesson},
    passes::{covers_lesson, is_pass_valid_on},
    prelude::*,
};

/// One lesson before and after an edit.
#[derive(Clone)]
pub(crate) struct LessonChange {
    pub before: lesson::Model,
    pub after: lesson::Model,
}

/// A member who is booked, awaiting approval, waitlisted or charged in a class that changes.
#[derive(Clone, Debug, Serialize, Object)]
pub struct AffectedMember {
    pub member_id: PersonId,
    pub member_name: String,
    /// The status of the member's booking. Null for a waitlisted member.
    pub status: Option<BookingStatus>,
    /// The class's start after the edit.
    pub starts_at: Instant,
    /// The member has another booking at that time.
    pub has_clash: bool,
    /// The pass that paid is not valid on that day.
    pub is_outside_pass: bool,
    /// The pass that paid does not cover the class's new category. It stays charged.
    pub is_outside_categories: bool,
    /// The limit of the pass that paid, if the move exceeds it.
    pub breaks_limit: Option<PassLimit>,
    /// The new date is a holiday that the class's rule skips.
    pub is_holiday: bool,
    /// The new date is closed.
    pub is_closed: bool,
}

impl AffectedMember {
    pub(crate) fn has_conflict(&self) -> bool {
        self.has_clash
            || self.is_outside_pass
            || self.is_outside_categories
            || self.breaks_limit.is_some()
            || self.is_holiday
            || self.is_closed
    }
}

pub(super) fn is_affected(booking: &Booking) -> bool {
    booking.ended_at.is_none() || booking.charge != Charge::None
}

/// Locks every member who has a booking in the locked lessons `ids`.
pub(crate) async fn lock_booked_members(tx: &mut StudioTx, ids: Vec<ClassId>) -> Result<Vec<Locked<person::Model>>> {
    let bookings = tx.fetch_by_ids(booking::Entity::find(), booking::Column::LessonId, ids).await?;
    let member_ids: BTreeSet<_> = bookings.iter().map(|booking| booking.member_id).collect();
    lock::members(tx, member_ids.into_iter().collect()).await
}

/// Returns the affected members of each of `changes`, in the same order. It writes nothing, and evaluates conflicts
/// as if all of `changes` were applied. The caller sets `is_holiday` and `is_closed`.
pub(crate) async fn list_affected_members(
    tx: &mut StudioTx,
    changes: &[LessonChange],
) -> Result<Vec<Vec<AffectedMember>>> {
    let lesson_ids: Vec<_> = changes.iter().map(|change| change.before.id).collect();
    let bookings = booking::Entity::find().order_by_asc(booking::Column::Id);
    let entries = waitlist_entry::Entity::find()
        .filter(waitlist_entry::Column::EndedAt.is_null())
        .order_by_asc(waitlist_entry::Column::Sequence);
    let bookings = tx.select_by_ids(bookings, booking::Column::LessonId, lesson_ids.clone());
    let entries = tx.select_by_ids(entries, waitlist_entry::Column::LessonId, lesson_ids);
    let (mut bookings, entries) = tx.fetch((bookings, entries)).await?;
    bookings.retain(is_affected);

    let member_ids = bookings.iter().map(|booking| booking.member_id);
    let names = NameLookup::load(tx, member_ids.chain(entries.iter().map(|entry| entry.member_id)).collect()).await?;
    let member_contexts = load_rescheduled_contexts(tx, changes, &bookings).await?;
    let mut bookings = group_by_lesson(bookings, |booking| booking.lesson_id);
    let mut entries = group_by_lesson(entries, |entry| entry.lesson_id);

    let list_members = |change: &LessonChange| {
        let build_member = |member_id, status| AffectedMember {
            member_id,
            member_name: names.get(member_id),
            status,
            starts_at: change.after.starts_at,
            has_clash: false,
            is_outside_pass: false,
            is_outside_categories: false,
            breaks_limit: None,
            is_holiday: false,
            is_closed: false,
        };
        let mut members = Vec::new();
        for booking in bookings.remove(&change.before.id).unwrap_or_default() {
            let mut member = build_member(booking.member_id, Some(booking.status));
            if let Some(member_context) =
                member_contexts.get(&booking.member_id).filter(|_| booking.status == BookingStatus::Confirmed)
            {
                mark_conflicts(tx, &mut member, change, &booking, member_context);
            }
            members.push(member);
        }
        let waitlist = entries.remove(&change.before.id).unwrap_or_default();
        members.extend(waitlist.iter().map(|entry| build_member(entry.member_id, None)));
        members
    };
    Ok(changes.iter().map(list_members).collect())
}

/// Loads the context of each member of `bookings`, with the times of `changes` applied to those bookings.
async fn load_rescheduled_contexts(
    tx: &mut StudioTx,
    changes: &[LessonChange],
    bookings: &[Booking],
) -> Result<HashMap<PersonId, MemberBookingContext>> {
    let spans: HashMap<_, _> = changes.iter().map(|change| (change.after.id, Span::from(&change.after))).collect();
    let Span { starts_at, ends_at } = spans.values().copied().reduce(Span::merge).unwrap_or_default();
    let member_ids = bookings.iter().map(|booking| booking.member_id).collect();
    let mut member_contexts = MemberBookingContext::load_for_members(tx, member_ids, starts_at, ends_at).await?;
    for member_context in member_contexts.values_mut() {
        member_context.bookings.retain(|booking| !spans.contains_key(&booking.lesson_id));
    }
    for booking in bookings {
        let Span { starts_at, ends_at } = spans[&booking.lesson_id];
        member_contexts.entry(booking.member_id).or_default().bookings.push(Booking {
            starts_at,
            ends_at,
            ..booking.clone()
        });
    }
    Ok(member_contexts)
}

fn mark_conflicts(
    tx: &StudioTx,
    member: &mut AffectedMember,
    change: &LessonChange,
    booking: &Booking,
    member_context: &MemberBookingContext,
) {
    let LessonChange { before, after } = change;
    member.has_clash =
        Span::from(before) != Span::from(after) && member_context.find_overlap(after, None, tx.now()).is_some();
    let pass = member_context.passes.iter().find(|pass| Some(pass.id) == booking.pass_id);
    member.is_outside_categories =
        before.category_id != after.category_id && pass.is_some_and(|pass| !covers_lesson(pass, after));
    let Some(pass) = pass.filter(|_| before.starts_at != after.starts_at) else { return };

    let [old_day, new_day] = [before, after].map(|lesson| tx.calendar().to_local_date(lesson.starts_at));
    member.is_outside_pass = !booking.by_exception && !is_pass_valid_on(pass, new_day);

    // A limit that the owner has overridden is no conflict while the booking stays in the same day or week.
    let is_new_period = |limit: &PassLimit| match limit {
        PassLimit::WeeklyLimit => !old_day.week(Weekday::Mon).days().contains(&new_day),
        PassLimit::DailyLimit => old_day != new_day,
    };
    let limit = member_context.find_exceeded_limit(tx.calendar(), after, pass, Some(booking.id));
    member.breaks_limit = limit.filter(is_new_period);
}
