//! The owner's operations: class cancellation, attendance and member deactivation.

use super::{ClassState, Model, Outcome, ReturnCause, Status, check_rules};

impl Model {
    pub(super) fn cancel_scheduled_class(&mut self, class: usize) -> Outcome {
        self.reconcile(class);
        check_rules([(self.classes[class].is_unscheduled(), "class_cancelled")])?;
        self.cancel_class(class);
        Ok(())
    }

    pub(super) fn cancel_class(&mut self, class: usize) {
        self.classes[class].waitlist.clear();
        self.classes[class].state = ClassState::Cancelled;
        for index in self.filter_bookings(|booking| booking.class == class) {
            self.reverse_charge(index, ReturnCause::ClassCancellation);
            if self.bookings[index].is_active() {
                self.end_booking(index, Status::Cancelled);
            }
        }
    }

    pub(super) fn mark_attendance(&mut self, index: usize, mark: &'static str) -> Outcome {
        self.check_class_started(self.bookings[index].class)?;
        let booking = &mut self.bookings[index];
        check_rules([
            (booking.status != Status::Confirmed, "not_confirmed"),
            (booking.mark == Some(mark), "already_marked"),
        ])?;
        booking.mark = Some(mark);
        Ok(())
    }

    pub(super) fn mark_remaining_attended(&mut self, class: usize) -> Outcome {
        self.check_class_started(class)?;
        for index in self.filter_bookings(|booking| (booking.class, booking.status) == (class, Status::Confirmed)) {
            self.bookings[index].mark.get_or_insert("attended");
        }
        Ok(())
    }

    fn check_class_started(&mut self, class: usize) -> Outcome {
        self.reconcile(class);
        check_rules([
            (self.classes[class].is_unscheduled(), "class_cancelled"),
            (!self.has_started(class), "class_not_started"),
        ])
    }

    pub(super) fn set_active(&mut self, member: usize, is_active: bool) -> Outcome {
        let reconciled = self.to_reconciled(self.now);
        let has_upcoming =
            reconciled.classes.iter().any(|class| class.waitlist.iter().any(|entry| entry.member == member))
                || reconciled
                    .bookings
                    .iter()
                    .any(|booking| booking.member == member && booking.is_active() && !self.has_started(booking.class));
        check_rules([(self.is_active[member] && !is_active && has_upcoming, "has_upcoming_places")])?;
        self.is_active[member] = is_active;
        self.standings.retain(|standing| standing.member != member || is_active);
        Ok(())
    }
}
