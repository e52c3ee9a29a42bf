use std::{
    ops::Deref,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

use binjari_domain::{
    identity::sign_in,
    kernel,
    kernel::validation,
    workflows::{studio_creation, studio_creation::NewStudio},
};
use binjari_entity::Instant;
use chrono::TimeDelta;
use serde_json::{Value, json};

use crate::{Caller, Route, TestApp, TestClient, get_id};

const CLASS_CAPACITY: usize = 5;

/// Parses a Seoul time in 2026, such as `09-01 19:00`. Seconds are optional.
pub fn parse_seoul_time(time: &str) -> Instant {
    let seconds = if time.matches(':').count() == 1 { ":00" } else { "" };
    format!("2026-{}{seconds}+09:00", time.replace(' ', "T")).parse().expect(time)
}

/// A studio with default settings and a signed-in owner.
pub struct TestStudio {
    app: Arc<TestApp>,
    pub record: Arc<kernel::Studio>,
    pub owner: TestClient,
    user_count: AtomicUsize,
}

/// A full class, with the members who are booked in it.
pub struct FullClass {
    pub id: String,
    pub booked: Vec<(TestClient, Value)>,
}

impl Deref for TestStudio {
    type Target = TestApp;

    fn deref(&self) -> &TestApp {
        &self.app
    }
}

impl TestStudio {
    pub async fn create() -> Self {
        Self::create_in(TestApp::start().await, "moon").await
    }

    pub async fn with_settings(settings: Value) -> Self {
        let studio = Self::create().await;
        studio.owner.patch("/settings", settings).await.assert_ok();
        studio
    }

    /// Creates a second studio in the same app. Its users have the same phone numbers.
    pub async fn create_other_studio(&self) -> Self {
        Self::create_in(self.app.clone(), "river").await
    }

    pub async fn create_in(app: Arc<TestApp>, slug: &str) -> Self {
        let (name, owner_name, owner_phone) =
            (format!("Studio {slug}"), "Owner".to_owned(), "010-0000-1000".to_owned());
        let new_studio = NewStudio { slug: slug.into(), name, owner_name, owner_phone, timezone: None };
        let (stored, _) = studio_creation::create_unmetered_studio(&app.db, &new_studio).await.unwrap();
        Self::from_record(app, stored, &new_studio.owner_phone).await
    }

    async fn from_record(app: Arc<TestApp>, stored: Arc<kernel::Studio>, owner_phone: &str) -> Self {
        let owner = TestClient::anonymous(&format!("{}.localhost", stored.slug), app.port);
        let mut studio = Self { app, record: stored, owner, user_count: AtomicUsize::new(1) };
        studio.owner = studio.sign_in(owner_phone).await;
        studio
    }

    /// Creates another studio through the console. It is not live yet.
    pub async fn create_via_console(&self, slug: &str) -> Self {
        let new_studio = json!({ "slug": slug, "name": slug, "owner_name": "Owner", "owner_phone": self.owner.phone });
        let created = self.sign_in_admin().await.post("/studios", new_studio).await.assert_ok();
        let stored = kernel::load_studio(&self.db, get_id(&created).parse().unwrap()).await.unwrap();
        Self::from_record(self.app.clone(), stored, &self.owner.phone).await
    }

    pub fn create_anonymous_client(&self) -> TestClient {
        let mut anonymous = self.owner.clone();
        anonymous.token = None;
        anonymous
    }

    /// Signs in without the SMS code, which the sign-in tests cover.
    pub async fn sign_in(&self, phone: &str) -> TestClient {
        let session = self.db.transact(&self.record, async |tx| {
            let caller = sign_in::impersonate_by_phone(tx, &validation::parse_phone("phone", phone)?).await?;
            Ok((sign_in::create_session(tx, caller.id), caller))
        });
        let (token, caller) = session.await.unwrap();
        let mut client = self.create_anonymous_client();
        (client.id, client.name, client.phone) = (caller.id.to_string(), caller.name, phone.into());
        client.token = Some(token.expose_secret().into());
        client
    }

    /// Returns a new client with the role that `route` is intended for.
    pub async fn create_client_for_route(&self, route: &Route, member: &TestClient) -> TestClient {
        match route.caller() {
            Caller::Anonymous => TestClient::anonymous("localhost", self.port),
            Caller::Admin => self.sign_in_admin().await,
            Caller::Owner => self.sign_in(&self.owner.phone).await,
            Caller::Member => self.sign_in(&member.phone).await,
        }
    }

    pub async fn create_front_desk(&self, name: &str) -> TestClient {
        self.create_staff(name, "front_desk").await.0
    }

    /// Also returns the id of the instructor's resource, which is named `name`.
    pub async fn create_instructor(&self, name: &str) -> (TestClient, String) {
        let (client, staff) = self.create_staff(name, "instructor").await;
        (client, staff["resource_id"].as_str().unwrap().into())
    }

    async fn create_staff(&self, name: &str, role: &str) -> (TestClient, Value) {
        let phone = self.allocate_phone();
        let staff = self.owner.post("/staff", json!({ "name": name, "phone": phone, "role": role })).await.assert_ok();
        (self.sign_in(&phone).await, staff)
    }

    fn allocate_phone(&self) -> String {
        format!("010-0000-{}", 1000 + self.user_count.fetch_add(1, Ordering::Relaxed))
    }

    pub async fn create_member_without_pass(&self, name: &str) -> TestClient {
        let phone = self.allocate_phone();
        self.owner.post("/members", json!({ "name": name, "phone": phone })).await.assert_ok();
        self.sign_in(&phone).await
    }

    /// Creates a member with a pass of 10 uses, valid to the end of the year.
    pub async fn create_member(&self, name: &str) -> TestClient {
        let member = self.create_member_without_pass(name).await;
        self.issue_pass(&member, json!({})).await;
        member
    }

    pub async fn create_members<const N: usize>(&self, names: [&str; N]) -> [TestClient; N] {
        let mut members = Vec::new();
        for name in names {
            members.push(self.create_member(name).await);
        }
        std::array::from_fn(|index| members[index].clone())
    }

    /// Issues a pass of 10 uses, valid to the end of the year, with `overrides` applied.
    pub async fn issue_pass(&self, member: &TestClient, overrides: Value) -> Value {
        let mut pass = json!({ "name": "Group 10", "total": 10, "starts_on": "2026-08-01", "ends_on": "2026-12-31" });
        pass.as_object_mut().unwrap().extend(overrides.as_object().unwrap().clone());
        self.owner.post(&format!("/members/{}/passes", member.id), pass).await.assert_ok()
    }

    /// Creates a lesson category of `kind`, and returns its id.
    pub async fn create_category(&self, name: &str, kind: &str) -> String {
        get_id(&self.owner.post("/lesson-categories", json!({ "name": name, "kind": kind })).await.assert_ok()).into()
    }

    /// Creates an empty class of 50 minutes with 5 seats.
    pub async fn create_class(&self, time: &str) -> String {
        let (starts_at, ends_at) = (parse_seoul_time(time), parse_seoul_time(time) + TimeDelta::minutes(50));
        let class =
            json!({ "name": "Reformer", "starts_at": starts_at, "ends_at": ends_at, "capacity": CLASS_CAPACITY });
        get_id(&self.owner.post("/classes", class).await.assert_ok()).into()
    }

    pub async fn create_full_class(&self, time: &str, waitlisted: &[&TestClient]) -> FullClass {
        let mut class = FullClass { id: self.create_class(time).await, booked: Vec::new() };
        for seat in 1..=CLASS_CAPACITY {
            let member = self.create_member(&format!("Seated {seat}")).await;
            let booking = member.book_class(&class.id).await.assert_ok();
            class.booked.push((member, booking));
        }
        for member in waitlisted {
            member.join_waitlist(&class.id).await.assert_ok();
        }
        class
    }

    /// Creates a full class whose first waitlisted member has accepted a freed seat. Also returns that booking.
    pub async fn create_accepted_offer(&self, time: &str, waitlisted: &[&TestClient]) -> (FullClass, Value) {
        let mut class = self.create_full_class(time, waitlisted).await;
        class.cancel_one_booking().await;
        (class, waitlisted[0].accept_offer().await.assert_ok())
    }

    /// Returns `[confirmed, awaiting approval, offered, free]`.
    pub async fn get_seat_counts(&self, class: &str) -> [i64; 4] {
        let class = self.owner.get_class(class).await;
        ["confirmed", "awaiting_approval", "offered", "free"].map(|count| class[count].as_i64().unwrap())
    }

    /// Runs due jobs, and lists the text messages delivered to `client`.
    pub async fn list_texts_to(&self, client: &TestClient) -> Vec<String> {
        self.run_due_jobs().await;
        self.sms_provider().list_texts_to(&client.phone)
    }

    /// Moves the studio to a new free plan with high quotas, with `overrides` applied.
    pub async fn assign_new_plan(&self, overrides: Value) {
        let mut plan = json!({
            "name": uuid::Uuid::new_v4(), "monthly_fee": 0, "included_texts": 0, "text_price": 0,
            "texts_a_day": 100, "texts_a_month": 1000, "codes_a_day": 100,
        });
        plan.as_object_mut().unwrap().extend(overrides.as_object().unwrap().clone());
        let admin = self.sign_in_admin().await;
        let plan = admin.post("/plans", plan).await.assert_ok();
        admin.patch(&format!("/studios/{}", self.record.id), json!({ "plan_id": plan["id"] })).await.assert_ok();
    }
}

impl FullClass {
    /// Cancels the last booking in `booked`.
    pub async fn cancel_one_booking(&mut self) {
        let (member, booking) = self.booked.pop().unwrap();
        member.cancel_booking(&booking).await.assert_ok();
    }
}
