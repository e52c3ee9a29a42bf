use binjari_tests::get_id;
use chrono::{NaiveDate, TimeDelta, Utc};
use serde_json::{Value, json};

use super::appointments::Catalog;
use crate::harness::scenario::Scenario;

const RENTAL_DAYS: i64 = 30;

impl Scenario {
    pub async fn time_rentals(&self, Catalog { rental_type_id: lockers, .. }: &Catalog) {
        let (owner, member) = (&self.owner, &self.members[0]);
        let rental = self
            .time_step("JSON: rent for 30 days", member.post("/rentals", build_rental_request(lockers)))
            .await
            .assert_ok();
        let confirmation = format!("/rentals/{}/confirmation", get_id(&rental));
        self.time_step("JSON: confirm a rental", owner.post(&confirmation, json!({}))).await.assert_ok();
        let (from, to) = get_rental_dates();
        let path = format!("/rentals/types/{lockers}?from={from}&to={to}");
        self.time_form_submission(&self.time_named_page("rental calendar", member, &path).await, "/rentals", &[]).await;
        self.time_named_page("rentals", owner, "/owner/rentals").await;
    }
}

fn get_rental_dates() -> (NaiveDate, NaiveDate) {
    let from = Utc::now().date_naive() + TimeDelta::days(2);
    (from, from + TimeDelta::days(RENTAL_DAYS))
}

pub fn build_rental_request(rental_type: &str) -> Value {
    let (from, to) = get_rental_dates();
    json!({ "rental_type_id": rental_type, "from": from, "to": to })
}
