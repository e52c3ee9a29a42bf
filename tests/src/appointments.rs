//! Fixtures and client methods for services, availability templates and rentals.

use reqwest::Method;
use serde_json::{Value, json};

use crate::{TestClient, TestResponse, TestStudio, get_id, parse_seoul_time};

/// A service with one resource.
#[derive(Clone)]
pub struct Lesson {
    pub service: String,
    pub resource: String,
}

/// Builds a template with the same band on each day of the week.
pub fn build_daily_bands(from: &str, to: &str, services: &[&str], concurrent: usize) -> Value {
    let band = |day| json!({ "day": day, "from": from, "to": to, "service_ids": services, "concurrent": concurrent });
    ["mon", "tue", "wed", "thu", "fri", "sat", "sun"].map(band).into()
}

impl TestStudio {
    pub async fn create_service(&self, minutes: i64) -> String {
        let service = json!({ "name": format!("Lesson {minutes}"), "minutes": minutes });
        get_id(&self.owner.post("/services", service).await.assert_ok()).into()
    }

    pub async fn create_instructor_with_hours(&self, name: &str, bands: Value) -> String {
        let instructor = self.owner.post("/resources", json!({ "name": name, "kind": "instructor" })).await.assert_ok();
        let template = format!("/resources/{}/template", get_id(&instructor));
        self.owner.put(&template, json!({ "version": 0, "bands": bands })).await.assert_ok();
        get_id(&instructor).into()
    }

    /// Creates one service per entry of `durations`, all taught by the instructor Willow during `hours` every day.
    pub async fn create_lessons<const N: usize>(
        &self,
        durations: [i64; N],
        hours: (&str, &str),
        concurrent_limit: usize,
    ) -> [Lesson; N] {
        let mut services = Vec::new();
        for minutes in durations {
            services.push(self.create_service(minutes).await);
        }
        let ids: Vec<_> = services.iter().map(String::as_str).collect();
        let resource = self
            .create_instructor_with_hours("Willow", build_daily_bands(hours.0, hours.1, &ids, concurrent_limit))
            .await;
        std::array::from_fn(|index| Lesson { service: services[index].clone(), resource: resource.clone() })
    }

    /// Creates a 50-minute service with two seats, which Willow teaches from 09:00 to 12:00 every day.
    pub async fn create_duet(&self) -> Lesson {
        let [lesson] = self.create_lessons([50], ("09:00", "12:00"), 1).await;
        self.owner.patch(&format!("/services/{}", lesson.service), json!({ "seat_count": 2 })).await.assert_ok();
        lesson
    }

    pub async fn create_room(&self, name: &str) -> String {
        get_id(&self.owner.post("/resources", json!({ "name": name, "kind": "room" })).await.assert_ok()).into()
    }

    /// Creates a rental type priced at 1,000 won a day.
    pub async fn create_locker_type(&self, stock: usize) -> String {
        let lockers = json!({ "name": "Locker", "stock": stock, "price": 1000 });
        get_id(&self.owner.post("/rental-types", lockers).await.assert_ok()).into()
    }
}

impl Lesson {
    pub fn build_booking_body(&self, time: &str) -> Value {
        json!({ "resource_id": self.resource, "service_id": self.service, "starts_at": parse_seoul_time(time) })
    }

    /// Builds a desk request that seats `members`, with the fields of `overrides`.
    pub fn build_desk_body(&self, time: &str, members: &[&TestClient], overrides: &Value) -> Value {
        let mut body = self.build_booking_body(time);
        body["member_id"] = json!(members[0].id);
        body["partner_ids"] = members[1..].iter().map(|partner| partner.id.as_str()).collect();
        for (name, value) in overrides.as_object().unwrap() {
            body[name] = value.clone();
        }
        body
    }
}

impl TestClient {
    pub async fn put(&self, path: &str, body: Value) -> TestResponse {
        TestResponse::send(self.build_api_request(Method::PUT, path).json(&body)).await
    }

    /// Lists the slots of `day` in 2026, such as `09-01`.
    pub async fn list_slots(&self, lesson: &Lesson, day: &str) -> Vec<Value> {
        self.list_items(&format!("/resources/{}/slots?service_id={}&date=2026-{day}", lesson.resource, lesson.service))
            .await
    }

    pub async fn book_appointment(&self, lesson: &Lesson, time: &str) -> TestResponse {
        self.post("/appointments", lesson.build_booking_body(time)).await
    }

    pub async fn book_at_desk(&self, lesson: &Lesson, time: &str, members: &[&Self], overrides: Value) -> TestResponse {
        self.post("/desk-appointments", lesson.build_desk_body(time, members, &overrides)).await
    }

    pub async fn book_walk_in(&self, lesson: &Lesson, time: &str) -> TestResponse {
        let mut walk_in = lesson.build_booking_body(time);
        walk_in["guest_name"] = "Walk-in".into();
        self.post("/desk-appointments", walk_in).await
    }

    pub async fn request_rental(&self, rental_type: &str, from: &str, to: &str) -> TestResponse {
        let (from, to) = (format!("2026-{from}"), format!("2026-{to}"));
        self.post("/rentals", json!({ "rental_type_id": rental_type, "from": from, "to": to })).await
    }
}
