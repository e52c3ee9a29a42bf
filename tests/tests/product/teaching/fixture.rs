use crate::prelude::*;

/// Two instructors, each with one class on 09-01 and one member booked in it.
pub struct TeachingFixture {
    pub studio: TestStudio,
    pub fern: Instructor,
    pub rowan: Instructor,
}

pub struct Instructor {
    pub client: TestClient,
    pub class: String,
    pub member: TestClient,
    pub booking: Value,
    /// A private lesson of 50 minutes with this instructor.
    pub lesson: Lesson,
}

impl TeachingFixture {
    pub async fn new() -> Self {
        let studio = TestStudio::create().await;
        let service = studio.create_service(50).await;
        let fern = Instructor::create(&studio, &service, ["Fern", "Mina"], "09-01 10:00").await;
        let rowan = Instructor::create(&studio, &service, ["Rowan", "Jisoo"], "09-01 11:00").await;
        Self { studio, fern, rowan }
    }
}

impl Instructor {
    async fn create(studio: &TestStudio, service: &str, [name, member_name]: [&str; 2], time: &str) -> Self {
        let (client, resource) = studio.create_instructor(name).await;
        let hours = json!({ "version": 0, "bands": build_daily_bands("09:00", "21:00", &[service], 1) });
        studio.owner.put(&format!("/resources/{resource}/template"), hours).await.assert_ok();
        let (class, member) = (create_class_of(studio, name, time).await, studio.create_member(member_name).await);
        let booking = member.book_class(&class).await.assert_ok();
        Self { client, class, member, booking, lesson: Lesson { service: service.into(), resource } }
    }

    pub async fn book_private_lesson(&self, member: &TestClient, time: &str) -> TestResponse {
        let mut body = self.lesson.build_booking_body(time);
        body["member_id"] = json!(member.id);
        self.client.post("/desk-appointments", body).await
    }
}

pub async fn create_class_of(studio: &TestStudio, instructor_name: &str, time: &str) -> String {
    let class = studio.create_class(time).await;
    studio.owner.patch(&format!("/classes/{class}"), json!({ "instructor": instructor_name })).await.assert_ok();
    class
}

/// Returns the first booking on the roster of `class`, as `viewer` sees it.
pub async fn get_roster_row(viewer: &TestClient, class: &str) -> Value {
    viewer.get(&format!("/classes/{class}/roster")).await.assert_ok()["bookings"][0].take()
}

/// Records the member's consent on paper, and adds a caution.
pub async fn add_caution(staff: &TestClient, member: &TestClient, caution: Value) -> Value {
    staff.put(&format!("/members/{}/consents/health", member.id), json!({ "is_granted": true })).await.assert_ok();
    staff.post(&format!("/members/{}/cautions", member.id), caution).await.assert_ok()
}

pub async fn write_note(author: &TestClient, member: &TestClient, text: &str) -> TestResponse {
    author.post(&format!("/members/{}/lesson-notes", member.id), json!({ "text": text })).await
}

/// Signs in as `member` with a code that the owner issues.
pub async fn sign_in_with_staff_code(studio: &TestStudio, member: &TestClient) -> TestClient {
    let issued = studio.owner.post(&format!("/members/{}/sign-in-code", member.id), json!({})).await.assert_ok();
    let credentials = json!({ "phone": member.phone, "code": issued["code"] });
    let session = studio.create_anonymous_client().post("/auth/token", credentials).await.assert_ok();
    let mut client = member.clone();
    client.token = session["token"].as_str().map(String::from);
    client
}
