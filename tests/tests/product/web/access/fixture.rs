use reqwest::RequestBuilder;

use super::requests::build_request;
use crate::prelude::*;

/// A studio with one record of each type, all owned by one member.
pub struct AccessFixture {
    pub studio: TestStudio,
    pub member: TestClient,
    pub fuzzer: RequestFuzzer,
    pub front_desk: TestClient,
    /// Teaches none of the studio's lessons, so every record is out of scope.
    pub idle_instructor: TestClient,
    links: [(&'static str, String); 3],
}

impl AccessFixture {
    pub async fn new() -> Self {
        let studio = TestStudio::create().await;
        // Requests refer to the latest record of each type, so these two are never their subject.
        let (front_desk, (idle_instructor, _)) =
            (studio.create_front_desk("Desk").await, studio.create_instructor("Idle").await);
        let member = seed_fixtures(&studio).await;
        let get_path = |resource: Value| resource["path"].as_str().unwrap().to_owned();
        let teaching_feed = studio.sign_in(INSTRUCTOR_PHONE).await.get("/teaching/calendar").await.assert_ok();
        let links = [
            ("/teaching-calendar/link", get_path(teaching_feed)),
            ("/o/link", get_path(member.get_latest_offer().await)),
            ("/calendar/link", get_path(member.get("/me/calendar").await.assert_ok())),
        ];
        let fuzzer = RequestFuzzer::new(&studio, 0).await.with_target_member(&member).await;
        Self { studio, member, fuzzer, front_desk, idle_instructor, links }
    }

    /// Signs in the instructor of the latest resource, and makes the latest lesson, booking and note that instructor's.
    pub async fn create_busy_instructor(&mut self) -> TestClient {
        let lesson =
            Lesson { service: self.fuzzer.choose_id("services"), resource: self.fuzzer.choose_id("resources") };
        let phone = "010-0000-4000";
        let staff = json!({ "name": "Willow", "phone": phone, "role": "instructor", "resource_id": lesson.resource });
        self.studio.owner.post("/staff", staff).await.assert_ok();
        let instructor = self.studio.sign_in(phone).await;
        let series = lesson.build_desk_body("09-02 09:00", &[&self.member], &json!({ "week_count": 2 }));
        instructor.post("/appointment-series", series).await.assert_ok();
        // One for the form that removes a note, and one for the JSON route.
        for text in ["First", "Second"] {
            let path = format!("/members/{}/lesson-notes", self.member.id);
            instructor.post(&path, json!({ "text": text })).await.assert_ok();
        }
        self.fuzzer.reload_entities().await;
        instructor
    }

    pub fn build_request(&mut self, route: &Route, caller: &TestClient) -> RequestBuilder {
        let mut path = self.fuzzer.generate_path(route);
        if let Some((placeholder, link)) = self.links.iter().find(|(placeholder, _)| path.starts_with(placeholder)) {
            path = path.replace(placeholder, link);
        }
        build_request(&mut self.fuzzer, route, &path, caller)
    }

    /// Returns the status code, or the one that a page's redirect stands for. Does not read the body, which may stream.
    pub async fn get_status(&mut self, route: &Route, caller: &TestClient) -> u16 {
        let response = self.build_request(route, caller).send().await.unwrap();
        match response.headers().get("location").map(|to| to.to_str().unwrap()) {
            Some(to) if to.starts_with("/sign-in") && route.role != Role::Anyone => 401,
            Some("/owner/import") => 404,
            _ => response.status().as_u16(),
        }
    }
}
