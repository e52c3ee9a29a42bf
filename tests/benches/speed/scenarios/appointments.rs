use binjari_tests::{build_daily_bands, get_id};
use chrono::{NaiveDate, TimeDelta, Utc};
use futures_util::{StreamExt, stream};
use serde_json::{Value, json};

use super::rentals::build_rental_request;
use crate::harness::scenario::Scenario;

const INSTRUCTOR_COUNT: i64 = 20;
const SEARCH_DAYS: i64 = 30;

/// The ids of a studio's private lesson service, instructors and rental type.
pub struct Catalog {
    service_id: String,
    instructor_ids: Vec<String>,
    pub rental_type_id: String,
}

impl Scenario {
    /// Seeds `appointment_count` appointments in the searched month, after the last class, and a tenth as many rentals.
    pub async fn seed_catalog(&self, appointment_count: i64) -> Catalog {
        let (owner, first) = (&self.owner, get_search_start_date());
        let service = owner.post("/services", json!({ "name": "Private", "minutes": 30 })).await.assert_ok();
        let (service, mut instructors) = (get_id(&service), Vec::new());
        for number in 0..INSTRUCTOR_COUNT {
            let instructor = owner
                .post("/resources", json!({ "name": format!("Tutor {number}"), "kind": "instructor" }))
                .await
                .assert_ok();
            let template = json!({ "version": 0, "bands": build_daily_bands("09:00", "21:00", &[service], 1) });
            let path = format!("/resources/{}/template", get_id(&instructor));
            self.time_step("JSON: save hours", owner.put(&path, template)).await.assert_ok();
            instructors.push(get_id(&instructor).to_owned());
        }
        let book_walk_in = async |number: i64| {
            let (day, hour) = (
                first + TimeDelta::days(number / INSTRUCTOR_COUNT % SEARCH_DAYS),
                9 + number / INSTRUCTOR_COUNT / SEARCH_DAYS,
            );
            let walk_in = json!({
                "resource_id": instructors[(number % INSTRUCTOR_COUNT) as usize], "service_id": service,
                "starts_at": format_seoul_time(day, hour), "guest_name": "Walk-in",
            });
            owner.post("/desk-appointments", walk_in).await.assert_ok();
        };
        stream::iter(0..appointment_count).for_each_concurrent(8, book_walk_in).await;

        let lockers =
            owner.post("/rental-types", json!({ "name": "Locker", "stock": 9000, "price": 500 })).await.assert_ok();
        for _ in 0..appointment_count / 10 {
            self.members[1].post("/rentals", build_rental_request(get_id(&lockers))).await.assert_ok();
        }
        Catalog { service_id: service.into(), instructor_ids: instructors, rental_type_id: get_id(&lockers).into() }
    }

    pub async fn time_appointments(
        &self,
        iteration: i64,
        Catalog { service_id: service, instructor_ids: instructors, .. }: &Catalog,
    ) {
        let (owner, member, first) = (&self.owner, &self.members[0], get_search_start_date());
        let (day, last, tutor) =
            (first + TimeDelta::days(iteration), first + TimeDelta::days(SEARCH_DAYS - 1), &instructors[0]);
        let (day_slots_path, month_slots_path) = (
            format!("/resources/{tutor}/slots?service_id={service}&date={day}"),
            format!("/services/{service}/slots?from={first}&to={last}"),
        );
        self.time_step("JSON: slots, a day", member.get(&day_slots_path)).await.assert_ok();
        self.time_step("JSON: slots, a month of 20 instructors", member.get(&month_slots_path)).await.assert_ok();
        let request = json!({ "resource_id": tutor, "service_id": service, "starts_at": format_seoul_time(day, 20) });
        let booking =
            self.time_step("JSON: book an appointment", member.post("/appointments", request)).await.assert_ok();

        let times = self.time_named_page("free times, a week", member, &format!("/lessons?day={day}")).await;
        let slot_path = &times.select_attributes(".times a", "href")[0];
        self.time_form_submission(&self.time_page(member, slot_path).await, "/lessons", &[]).await;
        let desk = format!("/owner/lessons/new?service_id={service}&resource_id={}&day={day}", instructors[1]);
        let desk = self.time_page(owner, &desk).await;
        let walk_in = [("guest_name", "Walk-in"), ("time", &desk.select_attributes("[name=time]", "value")[0])];
        let preview = desk.submit("/owner/lessons", &walk_in).await;
        assert!(
            !preview.select_attributes("[name=_inputs]", "value").is_empty(),
            "no preview: {:?}",
            preview.select_texts("main")
        );
        self.time_form_submission(&preview, "/owner/lessons", &[]).await;
        let move_form = owner.get_page(&format!("/owner/lessons/{}/move", booking["class_id"].as_str().unwrap())).await;
        let preview = move_form.submit("/move", &[("time", ""), ("other_time", "20:30")]).await;
        self.time_form_submission(&preview, "/move", &[]).await;
        self.time_named_page("a day by instructor", owner, &format!("/owner/calendar?view=day&day={day}")).await;
        self.time_named_page("week editor", owner, &format!("/owner/lessons/hours/{tutor}")).await;
    }
}

fn get_search_start_date() -> NaiveDate {
    Utc::now().date_naive() + TimeDelta::days(200)
}

fn format_seoul_time(day: NaiveDate, hour: i64) -> Value {
    format!("{day}T{hour:02}:00:00+09:00").into()
}
