//! Fixtures for instructors, rooms and substitutes.

use chrono::TimeDelta;
use serde_json::json;

use crate::{TestResponse, TestStudio, get_id, parse_seoul_time};

impl TestStudio {
    /// `kind` is `instructor` or `room`.
    pub async fn create_resource(&self, name: &str, kind: &str) -> String {
        get_id(&self.owner.post("/resources", json!({ "name": name, "kind": kind })).await.assert_ok()).into()
    }

    /// Creates an empty class of 50 minutes with 5 seats.
    pub async fn create_class_taught_by(&self, instructor_name: &str, time: &str) -> String {
        let starts_at = parse_seoul_time(time);
        let class = json!({
            "name": "Reformer", "starts_at": starts_at, "ends_at": starts_at + TimeDelta::minutes(50), "capacity": 5,
            "instructor": instructor_name,
        });
        get_id(&self.owner.post("/classes", class).await.assert_ok()).into()
    }

    pub async fn cover_lesson(&self, class_id: &str, substitute_id: &str) -> TestResponse {
        self.owner.post("/substitutions", json!({ "class_id": class_id, "substitute_id": substitute_id })).await
    }

    pub async fn cover_dates(
        &self,
        instructor_id: &str,
        substitute_id: &str,
        (from, through): (&str, &str),
    ) -> TestResponse {
        let body =
            json!({ "instructor_id": instructor_id, "substitute_id": substitute_id, "from": from, "through": through });
        self.owner.post("/substitutions", body).await
    }
}
