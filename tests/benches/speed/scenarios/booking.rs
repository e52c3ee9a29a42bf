use std::time::Duration;

use binjari_tests::get_id;
use chrono::{TimeDelta, Utc};
use serde_json::{Value, json};

use super::{BenchStudio, manual_routes::REASON, member_state::MemberState};
use crate::harness::scenario::Scenario;

impl Scenario {
    pub async fn time_waitlist_api(&self, iteration: i64) {
        let (owner, [mina, jisoo]) = (&self.owner, &self.members);
        let class = self.create_one_seat_class(iteration * 2).await;
        let booking = self.time_step("JSON: book", mina.book_class(&class)).await.assert_ok();
        self.time_step("JSON: join a waitlist", jisoo.join_waitlist(&class)).await.assert_ok();
        let initial_count = self.count_offer_messages();
        self.time_step("JSON: cancel, and offer the seat", mina.cancel_booking(&booking)).await.assert_ok();
        let sms_sent = async {
            while self.count_offer_messages() == initial_count {
                tokio::time::sleep(Duration::from_millis(2)).await;
            }
        };
        self.time_step("worker: cancellation to SMS", sms_sent).await;
        let acceptance = format!(
            "/offers/{}/acceptance",
            get_id(&self.time_step("JSON: my offers", jisoo.get_latest_offer()).await)
        );
        let pending_booking = self.time_step("JSON: accept", jisoo.post(&acceptance, json!({}))).await.assert_ok();
        self.time_step("JSON: decisions", owner.list_items("/approvals")).await;
        let pass =
            self.time_step("JSON: approve", owner.approve_booking(&pending_booking)).await.assert_ok()["pass_id"]
                .as_str()
                .unwrap()
                .to_owned();
        self.time_step("JSON: ledger", jisoo.list_items(&format!("/passes/{pass}/ledger"))).await;
        self.time_named_page("ledger", jisoo, &format!("/passes/{pass}")).await;
        self.time_step("JSON: roster", owner.get(&format!("/classes/{class}/roster"))).await.assert_ok();
    }

    pub async fn time_waitlist_pages(&self, iteration: i64) {
        let (owner, [mina, jisoo]) = (&self.owner, &self.members);
        let class = format!("/classes/{}", self.create_one_seat_class(iteration * 2 + 1).await);
        self.time_named_page("timetable", mina, "/").await;
        self.time_named_form("book", &self.time_named_page("class", mina, &class).await, "/bookings", &[]).await;
        self.time_named_form("join a waitlist", &jisoo.get_page(&class).await, "/waitlist", &[]).await;
        let cancellation = self
            .time_named_page("my bookings", mina, "/me")
            .await
            .select_attributes("[href$=cancellation]", "href")
            .pop()
            .unwrap();
        self.time_named_form(
            "cancel",
            &self.time_named_page("cancellation", mina, &cancellation).await,
            "/cancellation",
            &[("reason", "late")],
        )
        .await;
        let offer =
            self.time_named_page("offer", jisoo, jisoo.get_latest_offer().await["path"].as_str().unwrap()).await;
        self.time_named_form("accept", &offer, "/acceptance", &[]).await;
        let decisions = self.time_named_page("decisions", owner, "/owner/decisions").await;
        self.time_named_form("approve", &decisions, "/approval", &[("decision", "approve")]).await;
        self.time_named_page("past classes", mina, "/me/past").await;
    }

    pub async fn time_attendance_and_charges(&self, iteration: i64) {
        let owner = &self.owner;
        let create_class_at = async |minutes| {
            let starts_at = Utc::now() + TimeDelta::minutes(minutes);
            let class = json!({ "name": "Brief", "starts_at": starts_at, "ends_at": starts_at + TimeDelta::microseconds(1), "capacity": 5 });
            get_id(&owner.post("/classes", class).await.assert_ok()).to_owned()
        };
        // A new member has no bookings, so no seeded booking can overlap.
        let mut guest = owner.clone();
        guest.id =
            get_id(&owner.post("/members", json!({ "name": format!("Guest {iteration}") })).await.assert_ok()).into();
        let pass = json!({ "name": "Ten", "total": 10, "starts_on": "2020-01-01", "ends_on": "2099-01-01" });
        let pass = owner.post(&format!("/members/{}/passes", guest.id), pass).await.assert_ok();

        let (started_class, upcoming_class) = (create_class_at(-1).await, create_class_at(60).await);
        let booking = self
            .time_step("JSON: book for a member", owner.book_for_member(&guest, &started_class, json!({})))
            .await
            .assert_ok();
        self.time_named_form(
            "all attended",
            &owner.get_page(&format!("/owner/classes/{started_class}")).await,
            &format!("{started_class}/attendance"),
            &[],
        )
        .await;
        self.time_step("JSON: mark attendance", owner.mark_attendance(&booking, "no_show")).await.assert_ok();
        self.time_named_page("booking", owner, &format!("/owner/bookings/{}", get_id(&booking))).await;
        let late_booking = owner.book_for_member(&guest, &upcoming_class, json!({})).await.assert_ok();
        owner
            .post(
                &format!("/members/{}/bookings/{}/cancellation", guest.id, get_id(&late_booking)),
                json!({ "reason": "late" }),
            )
            .await
            .assert_ok();
        self.time_step("JSON: late cancellations", owner.list_items("/late-cancellations")).await;
        self.time_step("JSON: waive", owner.decide_charge(&late_booking, "waive")).await.assert_ok();
        let count = json!({ "before": 9, "after": 10, "reason": "Bonus" });
        self.time_step(
            "JSON: correct a count",
            owner.post(&format!("/passes/{}/corrections/wrong-count", get_id(&pass)), count),
        )
        .await
        .assert_ok();
        self.time_named_page("corrections", owner, "/owner/corrections").await;
        self.time_step(
            "JSON: cancel a class",
            owner.post(&format!("/classes/{started_class}/cancellation"), json!({ "reason": "Flood" })),
        )
        .await
        .assert_ok();
    }

    /// Creates a one-seat class, later than all seeded classes.
    pub async fn create_one_seat_class(&self, number: i64) -> String {
        let starts_at = Utc::now() + TimeDelta::days(30 + number);
        let class = json!({ "name": "Solo", "starts_at": starts_at, "ends_at": starts_at + TimeDelta::hours(1), "capacity": 1 });
        let class: Value = self.time_step("JSON: add a class", self.owner.post("/classes", class)).await.assert_ok();
        get_id(&class).into()
    }

    fn count_offer_messages(&self) -> usize {
        self.provider.lock_state().messages.iter().filter(|text| text.text.contains("/o/")).count()
    }
}

impl BenchStudio {
    pub async fn time_booking_routes(&self) {
        let (scenario, owner) = (&self.scenario, &self.scenario.owner);
        let (member, _) = self.create_member_in_state(MemberState::Booked).await;
        let swap = format!("/bookings/{}/swap", self.get_booking_id(&member).await);
        scenario
            .time_json_post(
                &member,
                &swap,
                json!({ "class_id": self.create_class_starting_in(TimeDelta::days(21)).await }),
            )
            .await;
        let (from, to) = (self.format_date_in_days(3), self.format_date_in_days(4));
        let (renter, _) = self.create_member_in_state(MemberState::Free).await;
        let preview = renter.get_page("/rentals").await.submit("/extension", &[("to", &to)]).await;
        scenario.time_form_submission(&preview, "/extension", &[]).await;
        let towel = [("rental_type_id", &*self.rental_type_id), ("from", &from), ("to", &to)];
        scenario.time_form_post(owner, &format!("/owner/members/{}/rentals", member.id), &towel).await;

        let (class, (waitlisted, _)) = (
            self.create_class_starting_in(TimeDelta::days(22)).await,
            self.create_member_in_state(MemberState::Free).await,
        );
        scenario.time_form_post(owner, &format!("/owner/classes/{class}/members/{}/booking", member.id), &[]).await;
        scenario
            .time_form_post(owner, &format!("/owner/classes/{class}/members/{}/waitlist", waitlisted.id), &[])
            .await;
        scenario
            .time_form_post(
                &waitlisted,
                &format!("/classes/{class}/waitlist/accept-for-me"),
                &[("accept_for_me", "true")],
            )
            .await;
        let missed = format!("/owner/classes/{class}/members/{}/missed-place", renter.id);
        scenario
            .time_form_post(
                owner,
                &missed,
                &[("day", &self.format_date_in_days(-1)), ("requested_at", "12:00"), REASON],
            )
            .await;

        let (member, link) = self.create_member_in_state(MemberState::Offered).await;
        scenario.time_form_post(&member, &format!("/o/{}/decline", link.unwrap()), &[]).await;
        for action in ["acceptance", "decline"] {
            let (member, _) = self.create_member_in_state(MemberState::Offered).await;
            let path =
                format!("/owner/members/{}/offers/{}/{action}", member.id, get_id(&member.get_latest_offer().await));
            scenario.time_form_post(owner, &path, &[]).await;
        }
    }
}
