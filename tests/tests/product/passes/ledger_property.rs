//! For any sequence of operations, a balance equals its ledger's sum and no seat is charged twice.

use std::collections::{BTreeMap, BTreeSet};

use chrono::TimeDelta;
use proptest::{
    collection,
    strategy::{Strategy, ValueTree},
    test_runner::TestRunner,
};

use crate::prelude::*;

const SEQUENCE_COUNT: usize = 8;
const OPERATIONS_PER_SEQUENCE: usize = 120;
const ISSUED_TOTALS: [i64; 2] = [2, 3];

/// Duplicate entries weight the selection, so that the other operations have bookings to act on.
const OPERATIONS: [&str; 14] = [
    "book",
    "book",
    "book for",
    "cancel",
    "cancel",
    "waive",
    "charge",
    "mark",
    "duplicate",
    "wrong pass",
    "wrong count",
    "advance clock",
    "advance clock",
    "cancel class",
];

struct LedgerFixture {
    studio: TestStudio,
    members: [TestClient; 2],
    classes: Vec<String>,
    bookings: Vec<Value>,
    /// The sum of the balance corrections, which is the only balance state that the test tracks.
    correction_total: i64,
}

#[tokio::test(flavor = "multi_thread")]
async fn balance_equals_ledger_sum_and_no_seat_is_charged_twice() {
    let mut runner = TestRunner::deterministic();
    let sequences = collection::vec((0..OPERATIONS.len(), 0..1000_usize), OPERATIONS_PER_SEQUENCE);
    let mut succeeded = BTreeSet::new();
    for _ in 0..SEQUENCE_COUNT {
        let (sequence, mut run) = (sequences.new_tree(&mut runner).unwrap().current(), LedgerFixture::new().await);
        for (step, (operation, choice)) in sequence.iter().enumerate() {
            if run.apply_operation(OPERATIONS[*operation], *choice).await {
                succeeded.insert(OPERATIONS[*operation]);
                assert_eq!(run.find_violation().await, None, "after {:?}", &sequence[..=step]);
            }
        }
        run.studio.audit_and_close().await;
    }
    assert_eq!(succeeded, OPERATIONS.into());
}

impl LedgerFixture {
    async fn new() -> Self {
        let studio = TestStudio::create().await;
        let members = [studio.create_member_without_pass("A").await, studio.create_member_without_pass("B").await];
        for (member, total) in members.iter().flat_map(|member| ISSUED_TOTALS.map(|total| (member, total))) {
            studio.issue_pass(member, json!({ "total": total })).await;
        }
        let classes = join_all(
            ["08-31 13:00", "08-31 18:00", "08-31 23:00", "09-01 06:00"].map(|time| studio.create_class(time)),
        )
        .await;
        Self { studio, members, classes, bookings: Vec::new(), correction_total: 0 }
    }

    /// Returns true if `operation` succeeded. It may be rejected, but never with a 5xx status.
    async fn apply_operation(&mut self, operation: &str, choice: usize) -> bool {
        let (owner, member, class) = (&self.studio.owner, &self.members[choice % 2], &self.classes[choice / 2 % 4]);
        let pass = member.list_passes().await.swap_remove(choice / 8 % 2);
        let member_bookings: Vec<_> =
            self.bookings.iter().filter(|booking| booking["member_id"] == member.id).collect();
        let booking = match member_bookings.get(choice / 16 % member_bookings.len().max(1)) {
            Some(booking) => owner.get_booking(booking).await,
            None => json!({ "id": member.id }),
        };
        let post_correction = async |kind: &str, body: Value| {
            owner.post(&format!("/bookings/{}/corrections/{kind}", get_id(&booking)), body).await
        };

        let reply = match operation {
            "book" => member.book_class(class).await,
            "book for" => owner.book_for_member(member, class, json!({ "reason": "Exception" })).await,
            "cancel" => member.cancel_booking(&booking).await,
            "waive" | "charge" => owner.decide_charge(&booking, operation).await,
            "mark" => {
                owner.mark_attendance(&booking, ["no_show", "attended", "no_show", "on_hold"][choice / 2 % 4]).await
            }
            "duplicate" => {
                post_correction("duplicate-booking", json!({ "before": booking["status"], "reason": "Typo" })).await
            }
            "wrong pass" => {
                post_correction(
                    "wrong-pass",
                    json!({ "before": booking["pass_id"], "after": pass["id"], "reason": "Typo" }),
                )
                .await
            }
            "wrong count" => {
                let count = json!({ "before": pass["remaining"], "after": choice / 16 % 4, "reason": "Typo" });
                owner.post(&format!("/passes/{}/corrections/wrong-count", get_id(&pass)), count).await
            }
            "cancel class" if choice < 100 => {
                owner.post(&format!("/classes/{class}/cancellation"), json!({ "reason": "Flood" })).await
            }
            "cancel class" => return false,
            _ => {
                self.studio.db.clock().advance_to(self.studio.db.clock().now() + TimeDelta::hours(1));
                return true;
            }
        };
        assert!(reply.status < 500, "{operation}: {}", reply.text);
        match operation {
            _ if reply.status >= 300 => return false,
            "book" | "book for" => self.bookings.push(reply.json()),
            "wrong count" => self.correction_total += (choice / 16 % 4) as i64 - pass["remaining"].as_i64().unwrap(),
            _ => {}
        }
        true
    }

    async fn find_violation(&self) -> Option<String> {
        let (mut uses_left, mut deductions_by_seat) = (0, BTreeMap::new());
        for member in &self.members {
            for pass in member.list_passes().await {
                let ledger = member.list_items(&format!("/passes/{}/ledger", get_id(&pass))).await;
                let sum: i64 = ledger.iter().filter_map(|entry| entry["change"].as_i64()).sum();
                if pass["remaining"] != sum || sum < 0 {
                    return Some(format!("balance of {pass} does not match {ledger:?}"));
                }
                uses_left += sum;
                for entry in ledger.iter().filter(|entry| entry["class"].is_object()) {
                    *deductions_by_seat.entry((&member.name, get_id(&entry["class"]).to_owned())).or_insert(0) -=
                        entry["change"].as_i64().unwrap();
                }
            }
        }
        let deducted = self.studio.count_rows("booking where charge = 'deducted'").await as i64;
        let expected = 2 * ISSUED_TOTALS.iter().sum::<i64>() + self.correction_total - deducted;
        let double_charge = deductions_by_seat.into_iter().find(|(_, uses)| !(0..=1).contains(uses));
        (double_charge.is_some() || uses_left != expected)
            .then(|| format!("{uses_left} uses left, expected {expected}; double charge: {double_charge:?}"))
    }
}
