//! Sends each operation over HTTP, and compares the responses with the model's predictions.

use std::collections::{BTreeMap, BTreeSet};

use binjari_entity::Instant;
use chrono::{NaiveDate, TimeDelta};
use serde_json::{Value, json};

use super::{
    MEMBER_COUNT,
    model::{Caller, Day, Model, Operation, Override, Rental, RentalType, Status},
};
use crate::{
    TestClient, TestResponse, TestStudio, get_id, parse_seoul_time,
    simulation::{Coverage, HOUR},
};

/// The default stock and price of each type.
const TYPES: [(i64, i64); 3] = [(1, 60_000), (2, 1000), (4, 500)];

pub struct Driver {
    pub studio: TestStudio,
    pub model: Model,
    /// Each operation's name with each result that it has had.
    pub outcomes: BTreeSet<String>,
    /// Names the seed and the step in a failed assertion.
    pub context: String,
    members: Vec<TestClient>,
    type_ids: Vec<String>,
    rental_ids: Vec<String>,
}

impl Driver {
    pub async fn new(pending_hours: i64) -> Self {
        let studio = TestStudio::with_settings(json!({ "rental_pending_hours": pending_hours })).await;
        let (mut members, mut type_ids) = (Vec::new(), Vec::new());
        for index in 0..MEMBER_COUNT {
            members.push(studio.create_member_without_pass(&format!("Renter {index}")).await);
        }
        for (stock, price) in TYPES {
            let new_type = json!({ "name": format!("Item {stock}"), "stock": stock, "price": price });
            type_ids.push(get_id(&studio.owner.post("/rental-types", new_type).await.assert_ok()).to_owned());
        }
        let types = TYPES.map(|(stock, price)| RentalType { stock, price, ..RentalType::default() }).into();
        let model =
            Model { now: 9 * HOUR, pending_hours, types, rentals: Vec::new(), inactive_members: BTreeSet::new() };
        let (outcomes, context, rental_ids) = Default::default();
        Self { studio, model, outcomes, context, members, type_ids, rental_ids }
    }

    pub async fn execute(&mut self, operation: &Operation, coverage: &mut Coverage) {
        if matches!(operation, Operation::SetActive { .. }) {
            self.run_worker().await;
        }
        let name = <&str>::from(operation);
        self.context += &format!(", {operation:?}");
        let (route, response) = self.send(operation).await;
        let prediction = self.model.apply(operation);
        coverage.record_response(&route, &response);

        let body = response.json();
        if response.status >= 300 {
            let code = body["code"].as_str().unwrap();
            assert!(prediction.error_codes.contains(code), "{}: expected {prediction:?}, got {body}", self.context);
            self.outcomes.insert(format!("{name} {code}"));
        } else {
            assert!(prediction.error_codes.is_empty(), "{}: expected {prediction:?}, got {body}", self.context);
            self.outcomes.extend(prediction.cases.iter().chain(&["ok"]).map(|case| format!("{name} {case}")));
            if self.rental_ids.len() < self.model.rentals.len() {
                self.store_new_rental_id(&body).await;
            }
            if let Some(index) = prediction.rental_index {
                self.assert_rental(index, &body);
            }
            assert_eq!(body["added_price"].as_i64(), prediction.added_price, "{}", self.context);
        }
        let type_index = match operation {
            Operation::Rent { type_index, .. }
            | Operation::ChangeType { type_index, .. }
            | Operation::ChangeDates { type_index, .. } => *type_index,
            _ => prediction.rental_index.map_or(0, |index| self.model.rentals[index].type_index),
        };
        self.assert_availability(type_index).await;
    }

    pub async fn advance_clock(&mut self, seconds: i64) {
        self.model.advance(seconds);
        self.studio.db.clock().advance_to(to_instant(self.model.now));
        for type_index in 0..TYPES.len() {
            self.assert_availability(type_index).await;
        }
    }

    pub async fn suspend_studio(&mut self, seconds: i64) {
        let path = format!("/studios/{}", self.studio.record.id);
        self.studio.sign_in_admin().await.post(&format!("{path}/suspension"), json!({})).await.assert_ok();
        self.model.suspend(seconds);
        self.studio.db.clock().advance_to(to_instant(self.model.now));
        self.studio.run_due_jobs().await;
        self.studio.sign_in_admin().await.post(&format!("{path}/resumption"), json!({})).await.assert_ok();
        self.run_worker().await;
    }

    /// Runs the jobs that are due, and then compares the owner's lists.
    pub async fn run_worker(&mut self) {
        self.studio.run_due_jobs().await;
        self.model.run_worker();
        let owner = &self.studio.owner;
        self.assert_list(owner, "/rentals?", Rental::is_active).await;
        self.assert_list(owner, "/rentals?filter=refund_due&", |rental| rental.refund_due > 0).await;
        self.assert_list(owner, "/rentals?filter=returned&", |rental| rental.can_undo_check_out(self.model.now)).await;
    }

    pub async fn assert_every_rental(&self) {
        for (index, rental_id) in self.rental_ids.iter().enumerate() {
            self.assert_rental(index, &self.studio.owner.get(&format!("/rentals/{rental_id}")).await.assert_ok());
        }
        let is_listed = |rental: &Rental| rental.member_index == 0 && rental.status != Status::Merged;
        self.assert_list(&self.members[0], "/me/rentals?", is_listed).await;
    }

    /// Returns the route, as [`Coverage`] names it, and the response.
    async fn send(&self, operation: &Operation) -> (String, TestResponse) {
        let owner = &self.studio.owner;
        let (caller, index, step, body) = match *operation {
            Operation::Rent { caller, member_index, type_index, ref days, expected_price } => {
                let body = json!({
                    "rental_type_id": self.type_ids[type_index], "from": to_date(days.start), "to": to_date(days.end),
                    "expect_price": expected_price,
                });
                let route = if caller == Caller::Owner { "/members/:id/rentals" } else { "/rentals" };
                let path = route.replace(":id", &self.members[member_index].id);
                return (format!("POST {route}"), self.get_client(caller).post(&path, body).await);
            }
            Operation::ChangeType { type_index, stock, price, is_retired } => {
                let body = json!({ "stock": stock, "price": price, "is_retired": is_retired });
                let path = format!("/rental-types/{}", self.type_ids[type_index]);
                return ("PATCH /rental-types/:id".into(), owner.patch(&path, body).await);
            }
            Operation::ChangeDates { type_index, ref days, stock, price } => {
                let mut body = json!({ "from": to_date(days.start), "through": to_date(days.end - 1) });
                for (field, change) in [("stock", stock), ("price", price)] {
                    match change {
                        Override::Keep => {}
                        Override::Set(value) => body[field] = value.into(),
                        Override::Reset => body[format!("resets_{field}")] = true.into(),
                    }
                }
                let path = format!("/rental-types/{}/dates", self.type_ids[type_index]);
                return ("PATCH /rental-types/:id/dates".into(), owner.patch(&path, body).await);
            }
            Operation::SetActive { member_index, is_active } => {
                let path = format!("/members/{}", self.members[member_index].id);
                return ("PATCH /members/:id".into(), owner.patch(&path, json!({ "is_active": is_active })).await);
            }
            Operation::Confirm { index, expected_price } => {
                (Caller::Owner, index, "confirmation", json!({ "expected_price": expected_price }))
            }
            Operation::CheckIn { index } => (Caller::Owner, index, "check-in", json!({})),
            Operation::CheckOut { index } => (Caller::Owner, index, "check-out", json!({})),
            Operation::UndoCheckOut { index } => (Caller::Owner, index, "check-out-reversal", json!({})),
            Operation::Extend { caller, index, to, expected_price } => {
                (caller, index, "extension", json!({ "to": to_date(to), "expected_added_price": expected_price }))
            }
            Operation::Cancel { caller, index } => (caller, index, "cancellation", json!({})),
            Operation::Refund { index, amount } => (Caller::Owner, index, "refund", json!({ "amount": amount })),
        };
        let path = format!("/rentals/{}/{step}", self.rental_ids[index]);
        (format!("POST /rentals/:id/{step}"), self.get_client(caller).post(&path, body).await)
    }

    fn get_client(&self, caller: Caller) -> &TestClient {
        match caller {
            Caller::Owner => &self.studio.owner,
            Caller::Member(index) => &self.members[index],
        }
    }

    /// A rental that is merged as it is made is in no response, so its id is read from the table.
    async fn store_new_rental_id(&mut self, response: &Value) {
        let new_id = match self.model.rentals[self.rental_ids.len()].status {
            Status::Merged => {
                self.studio.query_column("select id::text from rental order by id desc limit 1").await.remove(0)
            }
            _ => get_id(response).to_owned(),
        };
        self.rental_ids.push(new_id);
    }

    fn assert_rental(&self, index: usize, actual: &Value) {
        let rental = &self.model.rentals[index];
        let expected = json!({
            "id": self.rental_ids[index],
            "member_id": self.members[rental.member_index].id,
            "rental_type_id": self.type_ids[rental.type_index],
            "status": <&str>::from(rental.status),
            "from": to_date(rental.days.start),
            "to": to_date(rental.days.end),
            "price": rental.price,
            "lapses_at": (rental.status == Status::Pending).then(|| to_instant(rental.lapses_at)),
            "is_overdue": rental.is_overdue(self.model.get_today()),
            "merged_into": rental.merged_into.map(|index| &self.rental_ids[index]),
            "refund_due": rental.refund_due,
            "refunded": rental.refunded,
        });
        self.assert_fields(&expected, actual);
    }

    async fn assert_list(&self, client: &TestClient, path: &str, is_listed: impl Fn(&Rental) -> bool) {
        let items = client.list_items(&format!("{path}limit=1000")).await;
        let expected: BTreeMap<_, _> = (0..self.rental_ids.len())
            .filter(|index| is_listed(&self.model.rentals[*index]))
            .map(|index| (self.rental_ids[index].as_str(), index))
            .collect();
        let actual_ids: BTreeSet<_> = items.iter().map(get_id).collect();
        assert_eq!(actual_ids, expected.keys().copied().collect::<BTreeSet<_>>(), "{}: {path}", self.context);
        items.iter().for_each(|item| self.assert_rental(expected[get_id(item)], item));
    }

    /// Compares each date from today until past the last return day.
    async fn assert_availability(&self, type_index: usize) {
        let (today, rental_type) = (self.model.get_today(), &self.model.types[type_index]);
        let days = today..self.model.rentals.iter().map(|rental| rental.days.end).fold(today + 8, Day::max) + 1;
        let (type_id, from, to) = (&self.type_ids[type_index], to_date(days.start), to_date(days.end));
        let actual = self
            .studio
            .owner
            .get(&format!("/rental-types/{type_id}/availability?from={from}&to={to}"))
            .await
            .assert_ok();
        for (index, day) in days.clone().enumerate() {
            let expected = json!({
                "day": to_date(day),
                "stock": rental_type.get_stock(day),
                "left": self.model.count_available(type_index, day),
                "price": rental_type.sum_prices(day..day + 1),
                "has_own_stock": rental_type.own_stocks.contains_key(&day),
                "has_own_price": rental_type.own_prices.contains_key(&day),
            });
            self.assert_fields(&expected, &actual["days"][index]);
        }
        let is_available =
            !rental_type.is_retired && days.clone().all(|day| self.model.count_available(type_index, day) > 0);
        self.assert_fields(&json!({ "total": rental_type.sum_prices(days), "is_available": is_available }), &actual);
    }

    fn assert_fields(&self, expected: &Value, actual: &Value) {
        for (field, value) in expected.as_object().unwrap() {
            assert_eq!(&actual[field], value, "{}: `{field}` of {actual}, expected {expected}", self.context);
        }
    }
}

fn to_instant(seconds: i64) -> Instant {
    parse_seoul_time("08-31 00:00") + TimeDelta::seconds(seconds)
}

fn to_date(day: Day) -> NaiveDate {
    NaiveDate::from_ymd_opt(2026, 8, 31).unwrap() + TimeDelta::days(day)
}
