//! Creates a member in a given booking state, for the routes that require one.

use binjari_tests::{TestClient, get_id};
use chrono::{TimeDelta, Utc};
use serde_json::json;

use super::BenchStudio;

/// Greater than the phone number suffix of every seeded member.
const FIRST_PHONE_SUFFIX: usize = 6000;

/// The member's state in the studio's newest class.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum MemberState {
    Free,
    Booked,
    CancelledLate,
    Attended,
    Full,
    Waiting,
    Offered,
    Accepted,
}

impl MemberState {
    pub const ALL: [Self; 8] = [
        Self::Free,
        Self::Booked,
        Self::CancelledLate,
        Self::Attended,
        Self::Full,
        Self::Waiting,
        Self::Offered,
        Self::Accepted,
    ];
}

impl BenchStudio {
    /// Returns the new member, and the token of the offer link if the member has an offer.
    pub async fn create_member_in_state(&self, state: MemberState) -> (TestClient, Option<String>) {
        let (owner, now) = (&self.scenario.owner, Utc::now());
        let create_member = async |number| {
            let new_member = json!({ "name": format!("Extra {number}"), "phone": format!("010-0000-{number}") });
            let pass = json!({ "name": "Ten", "total": 10, "price": 1000, "starts_on": "2020-01-01", "ends_on": now.date_naive() + TimeDelta::days(60) });
            let path = format!("/members/{}/passes", get_id(&owner.post("/members", new_member).await.assert_ok()));
            owner.post(&path, pass).await.assert_ok();
            let mut member = self.seeded.sign_in_client(&self.db, self.stack.api.port(), number).await;
            member.phone = format!("010-0000-{number}");
            member
        };
        self.created_member_count.update(|count| count + 1);
        let member = create_member(FIRST_PHONE_SUFFIX + self.created_member_count.get()).await;
        self.create_rental_for_state(state, &member).await;

        let starts_in = match state {
            MemberState::Attended => TimeDelta::minutes(-1),
            MemberState::CancelledLate => TimeDelta::hours(1),
            _ => TimeDelta::days(20),
        };
        let class = self.create_class_starting_in(starts_in).await;
        let book_class = async |member: &TestClient| owner.book_for_member(member, &class, json!({})).await.assert_ok();
        match state {
            MemberState::Free => {}
            MemberState::Booked => drop(book_class(&member).await),
            MemberState::CancelledLate => drop(member.cancel_booking(&book_class(&member).await).await.assert_ok()),
            MemberState::Attended => drop(owner.mark_attendance(&book_class(&member).await, "late").await.assert_ok()),
            _ => {
                let mut other_member = owner.clone();
                other_member.id = get_id(&owner.post("/members", json!({ "name": "Seated" })).await.assert_ok()).into();
                let seat = owner.book_for_member(&other_member, &class, json!({ "reason": "Guest" })).await.assert_ok();
                if state >= MemberState::Waiting {
                    member.join_waitlist(&class).await.assert_ok();
                }
                if state >= MemberState::Offered {
                    let path = format!("/members/{}/bookings/{}/cancellation", other_member.id, get_id(&seat));
                    owner.post(&path, json!({ "reason": "other" })).await.assert_ok();
                    let link = member.get_latest_offer().await["path"].as_str().unwrap().replace("/o/", "");
                    if state == MemberState::Accepted {
                        member.accept_offer().await.assert_ok();
                    }
                    return (member, Some(link));
                }
            }
        }
        (member, None)
    }

    /// Creates a class with one seat.
    pub async fn create_class_starting_in(&self, starts_in: TimeDelta) -> String {
        let starts_at = Utc::now() + starts_in;
        let class = json!({ "name": "Fixture", "starts_at": starts_at, "ends_at": starts_at + TimeDelta::minutes(5), "capacity": 1 });
        get_id(&self.scenario.owner.post("/classes", class).await.assert_ok()).to_owned()
    }

    /// The first five states also create a rental, each in a different status.
    async fn create_rental_for_state(&self, state: MemberState, member: &TestClient) {
        let steps: &[_] = match state {
            MemberState::Free => &[],
            MemberState::Booked => &["confirmation"],
            MemberState::CancelledLate => &["confirmation", "check-in"],
            MemberState::Attended => &["confirmation", "check-in", "check-out"],
            MemberState::Full => &["confirmation", "cancellation"],
            _ => return,
        };
        let (owner, today) = (&self.scenario.owner, self.seeded.studio.settings.calendar().to_local_date(Utc::now()));
        let request = json!({ "rental_type_id": self.rental_type_id, "from": today, "to": today + TimeDelta::days(1) });
        let rental = member.post("/rentals", request).await.assert_ok();
        for step in steps {
            owner.post(&format!("/rentals/{}/{step}", get_id(&rental)), json!({})).await.assert_ok();
        }
    }
}
