use std::borrow::Borrow;

use super::{deadline::calculate_offer_cutoff, row::LessonRow};
use crate::{
    kernel::{count_rows, group_by_lesson},
    prelude::*,
};

/// A read holds plain rows. A write holds a [`LockedLessonState`], in which every row is locked.
pub(crate) struct LessonState<L: LessonRow = lesson::Model> {
    pub lesson: L,
    /// The single clock reading that every deadline is compared with.
    pub now: Instant,
    pub confirmed_count: i32,
    /// The bookings that await approval.
    pub pending_approvals: Vec<L::Child<entity::booking::Model>>,
    /// The open offers.
    pub offers: Vec<L::Child<offer::Model>>,
    /// The active entries in order, including those with an open offer.
    pub waitlist: Vec<L::Child<waitlist_entry::Model>>,
}

pub(crate) type LockedLessonState = LessonState<Locked<lesson::Model>>;

impl LessonState {
    /// Loads the state of `lessons` at `now`, whether or not the worker has reconciled them.
    pub async fn load_snapshots(tx: &mut StudioTx, lessons: Vec<lesson::Model>, now: Instant) -> Result<Vec<Self>> {
        let mut classes = Self::load(tx, lessons, now).await?;
        for class in &mut classes {
            class.take_overdue(tx.settings());
        }
        Ok(classes)
    }

    pub async fn load_snapshot(tx: &mut StudioTx, id: ClassId, now: Instant) -> Result<Self> {
        let lesson = tx.get(lesson::Entity, id).await?;
        Self::load_snapshots(tx, vec![lesson], now).await?.into_single("lesson state")
    }
}

impl<L: LessonRow> LessonState<L> {
    /// Queries each table only for the lessons whose corresponding counter is positive.
    pub(super) async fn load(tx: &mut StudioTx, lessons: Vec<L>, now: Instant) -> Result<Vec<Self>> {
        use entity::booking;

        let filter_lesson_ids = |get_count: fn(&lesson::Model) -> i32| -> Vec<ClassId> {
            lessons.iter().map(L::borrow).filter(|lesson| get_count(lesson) > 0).map(|lesson| lesson.id).collect()
        };
        let (pending_lesson_ids, offered_lesson_ids, waitlisted_lesson_ids) = (
            filter_lesson_ids(|lesson| lesson.awaiting_approval),
            filter_lesson_ids(|lesson| lesson.offered),
            filter_lesson_ids(|lesson| lesson.waiting),
        );

        let pending_approvals =
            booking::Entity::find().filter(booking::Column::Status.eq(BookingStatus::AwaitingApproval));
        let pending_approvals = tx.select_by_ids(pending_approvals, booking::Column::LessonId, pending_lesson_ids);
        let offers = offer::Entity::find().filter(offer::Column::EndedAt.is_null());
        let offers = tx.select_by_ids(offers, offer::Column::LessonId, offered_lesson_ids);
        let entries = waitlist_entry::Entity::find().filter(waitlist_entry::Column::EndedAt.is_null());
        let entries = tx.select_by_ids(entries, waitlist_entry::Column::LessonId, waitlisted_lesson_ids);
        let (pending_approvals, (offers, mut entries)) = tx.fetch((pending_approvals, (offers, entries))).await?;
        entries.sort_by_key(|entry| (entry.requested_at, entry.sequence));

        let mut pending_approvals = group_by_lesson(pending_approvals, |pending_booking| pending_booking.lesson_id);
        let mut offers = group_by_lesson(offers, |offer| offer.lesson_id);
        let mut waitlists = group_by_lesson(entries, |entry| entry.lesson_id);
        let build_state = |lesson: L| {
            let lesson::Model { id, confirmed, .. } = *lesson.borrow();
            Ok(Self {
                now,
                confirmed_count: confirmed,
                pending_approvals: lesson.wrap_children(pending_approvals.remove(&id).unwrap_or_default())?,
                offers: lesson.wrap_children(offers.remove(&id).unwrap_or_default())?,
                waitlist: lesson.wrap_children(waitlists.remove(&id).unwrap_or_default())?,
                lesson,
            })
        };
        lessons.into_iter().map(build_state).collect()
    }

    /// Returns the plain row, whether or not `L` is locked. An update takes the field.
    pub fn lesson(&self) -> &lesson::Model {
        self.lesson.borrow()
    }

    pub fn has_started(&self) -> bool {
        self.lesson().starts_at <= self.now
    }

    pub fn count_occupied_seats(&self) -> i32 {
        self.confirmed_count + count_rows(&self.pending_approvals) + count_rows(&self.offers)
    }

    /// Returns the number of seats that any member can book.
    pub fn count_free_seats(&self, settings: &Settings) -> i32 {
        self.lesson().capacity - self.count_occupied_seats() - count_rows(&self.list_entries_due_offer(settings))
    }

    /// Returns the entries that are due an offer: one for each unoccupied seat, in waitlist order.
    pub(super) fn list_entries_due_offer(&self, settings: &Settings) -> Vec<&waitlist_entry::Model> {
        if calculate_offer_cutoff(self.lesson(), settings) <= self.now {
            return Vec::new();
        }
        let open_seat_count = usize::try_from(self.lesson().capacity - self.count_occupied_seats()).unwrap_or_default();
        self.iter_waitlist().filter(|entry| self.find_offer(entry.member_id).is_none()).take(open_seat_count).collect()
    }

    /// Returns the 1-based waitlist position of `member_id`.
    pub fn find_position(&self, member_id: PersonId) -> Option<i32> {
        (1..).zip(self.iter_waitlist()).find(|(_, entry)| entry.member_id == member_id).map(|(position, _)| position)
    }

    /// Returns true if a correction inserted an entry ahead of the entry of `member_id`.
    pub fn has_correction_ahead_of(&self, member_id: PersonId) -> bool {
        let index = self.iter_waitlist().position(|entry| entry.member_id == member_id);
        self.iter_waitlist().take(index.unwrap_or_default()).any(|ahead| ahead.corrected_at.is_some())
    }

    pub fn find_offer(&self, member_id: PersonId) -> Option<&offer::Model> {
        self.iter_offers().find(|offer| offer.member_id == member_id)
    }

    fn iter_offers(&self) -> impl Iterator<Item = &offer::Model> {
        self.offers.iter().map(Borrow::borrow)
    }

    fn iter_waitlist(&self) -> impl Iterator<Item = &waitlist_entry::Model> {
        self.waitlist.iter().map(Borrow::borrow)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_rows::{build_booking, build_lesson, build_offer, build_waitlist_entry, parse_seoul_time};

    impl LessonState {
        /// Returns an empty class with 4 seats that starts at 2027-09-15 19:00.
        pub(crate) fn build_empty(now: &str) -> Self {
            Self {
                lesson: build_lesson("2027-09-15 19:00"),
                now: parse_seoul_time(now),
                confirmed_count: 0,
                pending_approvals: Vec::new(),
                offers: Vec::new(),
                waitlist: Vec::new(),
            }
        }

        pub(crate) fn with_waitlist(self, entry_count: i32) -> Self {
            Self {
                waitlist: (1..=entry_count).map(|sequence| build_waitlist_entry(&self.lesson, sequence)).collect(),
                ..self
            }
        }
    }

    #[test]
    fn pending_approvals_and_offers_occupy_seats() {
        let mut class =
            LessonState { confirmed_count: 1, ..LessonState::build_empty("2027-09-15 09:00").with_waitlist(1) };
        class.pending_approvals.push(build_booking(&class.lesson));
        class.offers.push(build_offer(&class.waitlist[0], "2027-09-15 10:00"));
        assert_eq!((class.count_occupied_seats(), class.count_free_seats(&Settings::default())), (3, 1));
    }

    #[test]
    fn waitlist_reserves_seats_until_offer_cutoff() {
        let count_free_seats =
            |now| LessonState::build_empty(now).with_waitlist(3).count_free_seats(&Settings::default());
        assert_eq!(["2027-09-15 18:49", "2027-09-15 18:50"].map(count_free_seats), [1, 4]);
    }

    #[test]
    fn open_seat_is_due_to_first_entry_without_offer() {
        let mut class =
            LessonState { confirmed_count: 2, ..LessonState::build_empty("2027-09-15 09:00").with_waitlist(3) };
        class.offers.push(build_offer(&class.waitlist[0], "2027-09-15 10:00"));
        assert_eq!(class.list_entries_due_offer(&Settings::default()), [&class.waitlist[1]]);
        assert_eq!(class.count_free_seats(&Settings::default()), 0);
    }
}
