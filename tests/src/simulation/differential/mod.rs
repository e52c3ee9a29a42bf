//! Differential testing: runs each operation against a real studio and its model, and compares the results.

use super::model::{CATEGORY_KINDS, get_service_category};
mod response;

use std::sync::Arc;

use serde_json::json;
use tokio_postgres::Client;
use uuid::Uuid;

use self::response::compare_response;
use super::{
    Coverage, DAY, Operation, get_now,
    model::{INSTRUCTOR_COUNT, Model, OPENS_AT_HOUR, Rules, SERVICE_MINUTES, SERVICE_SEAT_COUNTS, Violations},
    operation::OfferKey,
    request::{Request, format_phone},
    snapshot::Snapshot,
};
use crate::{TestApp, TestClient, TestResponse, TestStudio, open_connection, routes::fill_path};

/// The number of preceding steps shown with a difference.
const REPORTED_STEP_COUNT: usize = 12;
/// How many of the results that the manual allows are tried before a difference is reported.
const VARIANT_COUNT: u64 = 40;
/// In seconds.
const IDEMPOTENCY_KEY_RETENTION: i64 = 7 * DAY;

struct SuccessfulWrite {
    request: Request,
    key: Uuid,
    response: String,
    sent_at: i64,
}

pub struct DifferentialRunner {
    pub model: Model,
    pub studio: TestStudio,
    members: Vec<TestClient>,
    superuser: Client,
    pub snapshot: Snapshot,
    successful_writes: Vec<SuccessfulWrite>,
    history: Vec<String>,
}

impl DifferentialRunner {
    /// `slug` appears in the studio's text messages, and in the report of a difference.
    pub async fn new(app: &Arc<TestApp>, slug: &str, rules: Rules, member_count: usize) -> Self {
        let studio = TestStudio::create_in(app.clone(), slug).await;
        let settings = json!({
            "min_capacity": 1, "timezone": rules.zone.0, "free_cancel_hours": rules.free_cancel_hours,
            "cancel_grace_minutes": rules.grace_minutes, "offer_minutes": rules.offer_minutes, "short_offer_minutes": rules.short_offer_minutes,
            "short_notice_minutes": rules.short_notice_minutes, "offer_cutoff_minutes": rules.offer_cutoff_minutes,
            "auto_approve_minutes": rules.auto_approve_minutes, "opens_days_ahead": rules.opens_days_ahead,
            "opens_at": format!("{OPENS_AT_HOUR}:00"), "closes_minutes": rules.closes_minutes, "max_waits": rules.max_waits,
            "max_queue": rules.max_queue, "offers_accept_for_me": rules.allows_auto_accept,
            "weeks_ahead": rules.weeks_ahead, "standing_percent": rules.standing_percent,
            "cancelled_class_days": rules.returned_use_days, "lesson_notice_minutes": rules.lesson_notice_minutes,
            "lesson_horizon_days": rules.lesson_horizon_days, "min_head_count": rules.min_head_count,
            "head_count_hours": rules.head_count_hours,
        });
        studio.owner.patch("/settings", settings).await.assert_ok();
        let (model, superuser) = (Model::new(rules, member_count), open_connection(&studio.database.admin_url()).await);
        let (members, snapshot, successful_writes, history) = Default::default();
        let mut runner = Self { model, studio, members, superuser, snapshot, successful_writes, history };
        for index in 0..runner.model.is_active.len() {
            runner.members.push(runner.studio.create_member_without_pass(&format!("M{index}")).await);
        }
        runner.reload_snapshot().await;
        runner
    }

    /// Adds the model's categories, services and instructors, who have no hours yet.
    pub async fn add_lesson_resources(&mut self) {
        let mut category_ids = Vec::new();
        for (category, kind) in CATEGORY_KINDS.into_iter().enumerate() {
            category_ids.push(self.studio.create_category(&format!("K{category}"), &kind.to_string()).await);
        }
        for (service, minutes) in SERVICE_MINUTES.into_iter().enumerate() {
            let category_id = get_service_category(service).map(|category| &category_ids[category]);
            self.studio
                .owner
                .post(
                    "/services",
                    json!({
                        "name": format!("S{service}"), "minutes": minutes, "category_id": category_id,
                        "seat_count": SERVICE_SEAT_COUNTS[service],
                    }),
                )
                .await
                .assert_ok();
        }
        for instructor in 0..INSTRUCTOR_COUNT {
            let resource = json!({ "name": format!("I{instructor}"), "kind": "instructor" });
            self.studio.owner.post("/resources", resource).await.assert_ok();
        }
        self.reload_snapshot().await;
    }

    pub async fn execute_operation(&mut self, operation: Operation, coverage: &mut Coverage) {
        let (request, key, now) = (self.build_request(&operation), Uuid::new_v4(), get_now(&self.studio));
        let response = self.send_request(&request, key).await;
        self.history.push(format!("{now} {operation:?} {request:?}: {} {:.200}", response.status, response.text));
        coverage.record_response(&request.route, &response);
        self.reload_snapshot().await;
        let (model, predicted, differences) =
            self.find_variant(&self.model, |model| predict_outcome(model, &operation, &request, now));
        self.model = model;
        self.assert_with_report(matches_prediction(&predicted, &response), &format!("predicted {predicted:?}"));
        self.assert_with_report(differences.is_empty(), &differences.join("\n"));
        if predicted.is_err() {
            return;
        }
        coverage.succeeded_operations.insert((&operation).into());

        let [expected, actual] = compare_response(&self.model, &operation, &self.snapshot, &response.json());
        self.assert_with_report(expected == actual, &format!("predicted {expected}, actual {actual}"));
        match operation {
            Operation::SetActive { member, is_active: true } => {
                self.members[member] = self.studio.sign_in(&self.members[member].phone).await;
            }
            Operation::AddMember => self.members.push(self.studio.sign_in(&format_phone(self.members.len())).await),
            Operation::PreviewEdit { .. } => {}
            _ if request.route.starts_with("GET") => {}
            _ => self.successful_writes.push(SuccessfulWrite { request, key, response: response.text, sent_at: now }),
        }
    }

    /// Runs `step` on a copy of `model`, and returns the copy, the step's result and the differences from the database.
    /// Where the manual allows several results, it looks for one without differences.
    fn find_variant<T>(&self, model: &Model, step: impl Fn(&mut Model) -> T) -> (Model, T, Vec<String>) {
        let run_variant = |variant| {
            let mut model = Model { variant, ..model.clone() };
            let result = step(&mut model);
            let differences = self.snapshot.list_differences(&model.describe_records());
            (model, result, differences)
        };
        let matching = (0..VARIANT_COUNT).map(run_variant).find(|(.., differences)| differences.is_empty());
        matching.unwrap_or_else(|| run_variant(0))
    }

    /// Resends a recent write with its idempotency key, like a client that never received the response.
    pub async fn replay_write(&mut self, selector: u8) {
        let can_replay = |write: &&SuccessfulWrite| {
            write.request.member.is_none_or(|member| self.model.is_active[member])
                && get_now(&self.studio) < write.sent_at + IDEMPOTENCY_KEY_RETENTION
        };
        let Some(write) = self.successful_writes.iter().rev().filter(can_replay).nth(usize::from(selector % 8)) else {
            return;
        };
        let replayed = self.send_request(&write.request, write.key).await;
        self.assert_with_report(
            replayed.text == write.response,
            &format!("a replay of {:?} got {}", write.request, replayed.text),
        );
        self.reload_snapshot().await;
        self.assert_snapshot_matches();
    }

    pub async fn sync_with_worker(&mut self) {
        self.reload_snapshot().await;
        self.model = self.predict_worker_run(&self.model);
        self.history.push(format!("{} worker run", get_now(&self.studio)));
        self.assert_snapshot_matches();
    }

    /// Whether the worker has recorded an SMS as sent is the model's only input from the database. The acceptance time
    /// comes from the mock provider.
    pub fn predict_worker_run(&self, model: &Model) -> Model {
        let provider_state = self.studio.sms_provider().lock_state();
        let get_accepted_at = |name: &str, offer: OfferKey| {
            let text_ids = self.snapshot.get_sent_text_ids(name)?;
            let mut later_messages =
                provider_state.messages.iter().filter(|message| offer.offered_at <= message.accepted_at.timestamp());
            let message = later_messages.rfind(|message| {
                let reference = message.fields["customFields"].to_string().replace('-', "");
                text_ids.iter().any(|id| reference.contains(id))
            });
            // Without an SMS the offer is predicted to be unsent, which is then reported as a difference.
            message.map(|message| message.accepted_at.timestamp())
        };
        self.find_variant(model, |model| model.run_due_jobs(get_now(&self.studio), get_accepted_at)).0
    }

    pub fn assert_all_offers_sent(&self) {
        let mut older = self.model.list_open_offers().filter(|(name, _)| name.offered_at < self.model.now);
        self.assert_with_report(
            older.all(|(_, offer)| offer.deadline.is_some()),
            "an offer is unsent although the provider is up",
        );
    }

    pub fn build_request(&self, operation: &Operation) -> Request {
        operation.to_request(&self.model, |name| self.snapshot.get_id(name))
    }

    pub async fn send_request(&self, request: &Request, key: Uuid) -> TestResponse {
        let (method, path) = request.route.split_once(' ').unwrap();
        let (sender, mut parameters) =
            (request.member.map_or(&self.studio.owner, |member| &self.members[member]), request.parameters.iter());
        let builder = sender
            .build_api_request(method.parse().unwrap(), &fill_path(path, |_, _| parameters.next().unwrap().clone()));
        TestResponse::send(if method == "GET" {
            builder.query(&request.body)
        } else {
            builder.header("idempotency-key", key.to_string()).json(&request.body)
        })
        .await
    }

    pub async fn reload_snapshot(&mut self) {
        self.snapshot = Snapshot::load(&self.superuser, self.studio.record.id).await;
    }

    fn assert_snapshot_matches(&self) {
        let differences = self.snapshot.list_differences(&self.model.describe_records());
        self.assert_with_report(differences.is_empty(), &differences.join("\n"));
    }

    fn assert_with_report(&self, condition: bool, message: &str) {
        if condition {
            return;
        }
        let (slug, recent_steps) =
            (&self.studio.record.slug, &self.history[self.history.len().saturating_sub(REPORTED_STEP_COUNT)..]);
        let report_path = std::env::temp_dir().join(format!("binjari-simulation-{slug}.txt"));
        std::fs::write(&report_path, format!("{}\n{message}\n{:#?}", self.history.join("\n"), self.model)).unwrap();
        panic!(
            "in {slug} under {:?}\n{}\n{message}\nEvery step and the model's state are in {}",
            self.model.rules,
            recent_steps.join("\n"),
            report_path.display()
        );
    }
}

pub fn predict_outcome(
    model: &mut Model,
    operation: &Operation,
    request: &Request,
    now: i64,
) -> Result<(), Violations> {
    if request.member.is_some_and(|member| !model.is_active[member]) {
        // The request may have been authenticated just before the member was deactivated.
        return Err(vec!["signed_out", "member_inactive"]);
    }
    model.apply(operation, now)
}

pub fn matches_prediction(predicted: &Result<(), Violations>, response: &TestResponse) -> bool {
    match predicted {
        Ok(()) => response.status < 300,
        Err(codes) => response.status >= 300 && codes.iter().any(|code| response.json()["code"] == *code),
    }
}
