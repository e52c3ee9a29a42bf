//! A lesson on the timetable. Its row is the lock for its seats and its waitlist.

crate::table::table!("lesson", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: ClassId,
    pub kind: LessonKind,
    pub category_id: Option<CategoryId>,
    pub name: String,
    pub starts_at: Instant,
    pub ends_at: Instant,
    /// The instructor who teaches it.
    pub instructor_id: Option<ResourceId>,
    /// Set while `instructor_id` is a substitute.
    pub regular_instructor_id: Option<ResourceId>,
    /// The substitution that assigned `instructor_id`. One may assign the regular instructor, during an absence.
    pub substitution_id: Option<SubstitutionId>,
    pub room_id: Option<ResourceId>,
    pub booking_open: bool,
    pub waitlist_open: bool,
    pub capacity: i32,
    pub confirmed: i32,
    pub awaiting_approval: i32,
    pub offered: i32,
    /// The length of the waitlist, including entries with an open offer.
    pub waiting: i32,
    /// The earliest deadline of this lesson's offers, pending approvals, waitlist and head count check.
    pub due_at: Option<Instant>,
    pub rescheduled_at: Option<Instant>,
    /// The start time before the last reschedule, which the reschedule notification includes.
    pub previous_starts_at: Option<Instant>,
    pub cancelled_at: Option<Instant>,
    /// False for a weekly class that was cancelled before it had any booking. It appears on no timetable.
    pub is_listed: bool,
    /// True for an empty occurrence that is cancelled only while its date is closed.
    pub awaits_reopening: bool,
    /// True for an occurrence that a series edit skipped before rules had overrides. Reopening gives it the rule's fields.
    pub missed_series_edit: bool,
    /// The rule of which it is an occurrence.
    pub slot_id: Option<SlotId>,
    /// An occurrence's identity within its rule. It never changes.
    pub original_on: Option<Date>,
    /// The fields that an occurrence does not take from its rule.
    pub overrides: Vec<String>,
    /// True if the owner holds the occurrence although its rule skips the holiday on its date.
    pub ignores_holiday: bool,
    /// `service_id` and `channel` are set for an appointment, and `None` for a class.
    pub service_id: Option<ServiceId>,
    pub channel: Option<Channel>,
    /// The highest of its resources' limits on concurrent lessons when this lesson was scheduled.
    pub at_once: i32,
    /// Overrides the studio's `min_head_count`. 0 exempts the class.
    pub min_head_count: Option<i32>,
    /// The pending [`HeadCountCheck`]. They are 0 and `None` if there is none.
    pub required_count: i32,
    pub head_count_at: Option<Instant>,
    /// True if the class was cancelled because it failed that check.
    pub has_missed_minimum: bool,
});

/// A class that has fewer than `required_count` members at `at` is cancelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, poem_openapi::Object)]
pub struct HeadCountCheck {
    pub required_count: i32,
    pub at: Instant,
}

impl Model {
    /// Returns the pending check. A cancelled class has none.
    pub fn get_head_count_check(&self) -> Option<HeadCountCheck> {
        let at = self.head_count_at.filter(|_| self.cancelled_at.is_none())?;
        Some(HeadCountCheck { required_count: self.required_count, at })
    }

    pub fn set_head_count_check(&mut self, check: Option<HeadCountCheck>) {
        self.required_count = check.map_or(0, |check| check.required_count);
        self.head_count_at = check.map(|check| check.at);
    }

    /// True if the pending check would fail now. A waitlisted member counts, since a free seat is offered to that member.
    pub fn is_below_minimum(&self) -> bool {
        let head_count = self.confirmed + self.awaiting_approval + self.waiting;
        self.get_head_count_check().is_some_and(|check| head_count < check.required_count)
    }

    /// True from a failed check until the worker cancels the class. If the class starts first, it takes place.
    pub fn is_cancellation_due(&self, now: Instant) -> bool {
        self.is_below_minimum() && self.head_count_at <= Some(now) && now < self.starts_at
    }

    /// True if the class is cancelled at `now`, whether or not the worker has stored that.
    pub fn is_cancelled(&self, now: Instant) -> bool {
        self.cancelled_at.is_some() || self.is_cancellation_due(now)
    }

    /// True if the reason for [`Self::is_cancelled`] is the head count.
    pub fn is_cancelled_below_minimum(&self, now: Instant) -> bool {
        self.has_missed_minimum || self.is_cancellation_due(now)
    }

    /// True for an occurrence that its rule has removed from the timetable, and may restore.
    pub fn is_restorable(&self) -> bool {
        !self.is_listed || self.awaits_reopening
    }

    /// True unless the lesson is cancelled, or is an appointment without a confirmed booking.
    pub fn is_active(&self) -> bool {
        self.cancelled_at.is_none() && (self.service_id.is_none() || self.confirmed > 0)
    }
}
