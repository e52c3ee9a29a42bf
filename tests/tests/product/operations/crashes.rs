//! Injects one fault at a time into two API processes and two workers under load.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    time::Duration,
};

use binjari_domain::kernel::Clock;
use chrono::{NaiveDate, TimeDelta};
use nix::sys::signal::Signal;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use tokio::time::sleep;
use uuid::Uuid;

use crate::prelude::*;

#[derive(Clone, Copy, Debug)]
enum Fault {
    KillApi,
    KillWorker,
    CrashPostgres,
    KillRedis,
    Provider(ProviderBehavior),
}

const FAULTS: [Fault; 7] = [
    Fault::KillWorker,
    Fault::KillApi,
    Fault::Provider(ProviderBehavior::DroppingResponses),
    Fault::CrashPostgres,
    Fault::KillRedis,
    Fault::Provider(ProviderBehavior::Hanging),
    Fault::Provider(ProviderBehavior::FailingAfterAccepting),
];
const RATE_LIMIT_OVERRIDES: [(&str, &str); 2] =
    [("BINJARI_LIMITS__PER_ADDRESS", "100000000"), ("BINJARI_LIMITS__PER_LOGIN", "100000000")];

/// Clients that retry each request until they get a response.
struct LoadClients {
    owner: TestClient,
    classes: Vec<String>,
    ports: [u16; 2],
    acknowledged: RefCell<Vec<AcknowledgedWrite>>,
    retry_count: Cell<usize>,
    is_done: Cell<bool>,
}

struct AcknowledgedWrite {
    client: TestClient,
    key: Uuid,
    path: String,
    body: Value,
    response: String,
}

impl LoadClients {
    async fn send_with_retry(
        &self,
        client: &TestClient,
        method: Method,
        path: &str,
        key: Uuid,
        body: &Value,
    ) -> (u16, String) {
        for port in self.ports.iter().cycle().skip(usize::from(key.as_bytes()[0] % 2)).take(2000) {
            let request = client
                .with_port(*port)
                .build_api_request(method.clone(), path)
                .header("idempotency-key", key.to_string())
                .json(body);
            let response = async { request.send().await.map(|reply| (reply.status().as_u16(), reply.text())) }.await;
            if let Ok((status, text)) = response
                && let (Ok(text), false) = (text.await, status == 503)
            {
                assert!(status < 500, "{path}: {text}");
                return (status, text);
            }
            self.retry_count.set(self.retry_count.get() + 1);
            sleep(Duration::from_millis(50)).await;
        }
        panic!("the service did not recover within 2000 attempts");
    }

    async fn send_write(&self, client: &TestClient, path: String, body: Value) {
        let key = Uuid::new_v4();
        if let (..300, response) = self.send_with_retry(client, Method::POST, &path, key, &body).await {
            self.acknowledged.borrow_mut().push(AcknowledgedWrite {
                client: client.clone(),
                key,
                path,
                body,
                response,
            });
        }
    }

    async fn get_json(&self, client: &TestClient, path: &str) -> Value {
        self.send_with_retry(client, Method::GET, path, Uuid::new_v4(), &Value::Null).await.1.parse().unwrap()
    }

    /// Books, joins waitlists, responds to offers and cancels as `member`, and approves as the owner, until `is_done`.
    async fn run_member_workload(&self, member: &TestClient, pass: &str, mut rng: StdRng) {
        while !self.is_done.get() {
            let class = format!("/classes/{}", self.classes.choose(&mut rng).unwrap());
            let class_state = self.get_json(member, &class).await;
            let booking = class_state["my_booking_id"].as_str().map(|id| format!("/bookings/{id}"));
            match booking {
                Some(booking) if class_state["my_status"] == "awaiting_approval" => {
                    self.send_write(&self.owner, format!("{booking}/approval"), json!({ "decision": "approve" })).await;
                }
                Some(booking) => {
                    self.send_write(member, format!("{booking}/cancellation"), json!({ "reason": "other" })).await
                }
                None if class_state["my_offer_path"].is_string() => {
                    let offers = self.get_json(member, "/me/offers?limit=1000").await;
                    let latest = offers["items"]
                        .as_array()
                        .unwrap()
                        .iter()
                        .rfind(|offer| offer["class_id"] == class_state["id"]);
                    let action = if rng.random_ratio(1, 4) { "decline" } else { "acceptance" };
                    self.send_write(member, format!("/offers/{}/{action}", get_id(latest.unwrap())), json!({})).await;
                }
                None if class_state["free"] == 0 => {
                    self.send_write(member, format!("{class}/waitlist"), json!({})).await
                }
                None => self.send_write(member, format!("{class}/bookings"), json!({})).await,
            }
            // No state check rejects a repeated extension, so only the idempotency key prevents a duplicate.
            if rng.random_ratio(1, 5) {
                self.send_write(
                    &self.owner,
                    format!("/passes/{pass}/extension"),
                    json!({ "days": 1, "reason": "Gift" }),
                )
                .await;
            }
            sleep(Duration::from_millis(rng.random_range(0..60))).await;
        }
    }

    fn count_acknowledged(&self, suffixes: &[&str]) -> usize {
        self.acknowledged
            .borrow()
            .iter()
            .filter(|write| suffixes.iter().any(|suffix| write.path.ends_with(suffix)))
            .count()
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn writes_and_offers_take_effect_exactly_once_under_fault_injection() {
    let cluster = DedicatedCluster::start();
    let deployment = Deployment::with_studio_in(cluster.create_migrated_database().await).await;
    // The owner receives hundreds of SMS per minute, so the provider must return the page size that a search requests.
    deployment.sms_provider.lock_state().page_size = 50;
    let (ports, database) = ([deployment.port, find_free_port()], &deployment.database);
    let start_api = async |index: usize| {
        deployment
            .start_api(&[
                RATE_LIMIT_OVERRIDES[0],
                RATE_LIMIT_OVERRIDES[1],
                ("BINJARI_LISTEN", &format!("127.0.0.1:{}", ports[index])),
            ])
            .await
    };
    let (mut redis, mut apis) = (deployment.start_redis().await, vec![start_api(0).await, start_api(1).await]);
    let mut workers = vec![deployment.start_worker(&[]).await, deployment.start_worker(&[]).await];

    let owner = deployment.sign_in("010-0000-1000").await;
    owner.patch("/settings", json!({ "offer_minutes": 1, "short_offer_minutes": 1 })).await.assert_ok();
    let classes = join_all((2..14).map(|days| deployment.create_class(&owner, days))).await;
    let create_member = async |number| {
        let member = deployment.create_member(&owner, "Member", &format!("010-0000-{number}")).await;
        (get_id(&member.list_passes().await[0]).to_owned(), member)
    };
    let members = join_all((1001..1009).map(create_member)).await;
    // This member never responds, so its offers must expire.
    let (_, unresponsive) = create_member(1100).await;
    let (acknowledged, retries, is_done) = Default::default();
    let clients = LoadClients { owner, classes, ports, acknowledged, retry_count: retries, is_done };
    let fault_count = FAULTS.len() * if is_soak() { 15 } else { 1 };

    let load = members
        .iter()
        .zip(0..)
        .map(|((pass, member), seed)| clients.run_member_workload(member, pass, StdRng::seed_from_u64(seed)));
    let fault_injection = async {
        let mut rng = StdRng::seed_from_u64(0);
        for (round, fault) in FAULTS.into_iter().cycle().take(fault_count).enumerate() {
            sleep(Duration::from_millis(rng.random_range(500..2000))).await;
            assert!(
                apis.iter_mut().chain(&mut workers).all(Process::is_alive),
                "a process that was not killed has exited"
            );
            let index = round % 2;
            match fault {
                Fault::KillApi => {
                    apis.remove(index).stop_with_signal(Signal::SIGKILL).await;
                    apis.insert(index, start_api(index).await);
                }
                Fault::KillWorker => {
                    workers.remove(index).stop_with_signal(Signal::SIGKILL).await;
                    workers.insert(index, deployment.start_worker(&[]).await);
                }
                Fault::CrashPostgres => tokio::task::block_in_place(|| cluster.postgres.crash_and_recover().unwrap()),
                Fault::KillRedis => {
                    redis.kill().await.unwrap();
                    sleep(Duration::from_millis(500)).await;
                    redis = deployment.start_redis().await;
                }
                Fault::Provider(network) => {
                    let send_count = {
                        let mut provider = deployment.sms_provider.lock_state();
                        provider.behavior = network;
                        provider.send_count
                    };
                    wait_until(async || deployment.sms_provider.lock_state().send_count >= send_count + 2).await;
                    deployment.sms_provider.lock_state().behavior = ProviderBehavior::Up;
                }
            }
            if is_soak() && round % 10 == 0 {
                clients
                    .send_write(&unresponsive, format!("/classes/{}/waitlist", clients.classes[round / 10]), json!({}))
                    .await;
            }
        }
        clients.is_done.set(true);
    };
    tokio::join!(join_all(load), fault_injection);

    // A killed worker's jobs become available again when their leases expire.
    let now = Clock::system().now() + TimeDelta::seconds(1);
    let pending_work = format!(
        "(select id from offer where ended_at is null and delivery = 'unsent' and made_at < '{now}'
        union all select id from lesson where due_at < '{now}'
        union all select id from text_message where try_at is not null and due_at < '{now}') owed"
    );
    wait_until(async || database.count_rows(&pending_work).await == 0).await;
    assert!(apis.iter_mut().chain(&mut workers).all(Process::is_alive));

    let acknowledged = clients.acknowledged.take();
    for AcknowledgedWrite { client, key, path, body, response } in &acknowledged {
        assert_eq!(&clients.send_with_retry(client, Method::POST, path, *key, body).await.1, response, "{path}");
    }
    let write_count = acknowledged.len();
    clients.acknowledged.replace(acknowledged);
    let extended = format!("select sum(ends_on - '{}')::text from pass", NaiveDate::from_ymd_opt(2099, 1, 1).unwrap());
    assert_eq!(database.query_column(&extended).await, [clients.count_acknowledged(&["/extension"]).to_string()]);
    for (rows, suffixes) in [
        ("booking", &["/bookings", "/acceptance"][..]),
        ("booking where offer_id is not null and confirmed_at is not null", &["/approval"]),
        ("booking where ended_at is not null", &["/cancellation"]),
        ("waitlist_entry", &["/waitlist"]),
        ("offer where status = 'declined'", &["/decline"]),
    ] {
        assert_eq!(database.count_rows(rows).await, clients.count_acknowledged(suffixes), "{rows}");
    }
    deployment.assert_audit_passes().await;

    let mut copy_counts = BTreeMap::<_, usize>::new();
    deployment
        .sms_provider
        .lock_state()
        .messages
        .iter()
        .for_each(|text| *copy_counts.entry(text.fields["customFields"].to_string()).or_default() += 1);
    let duplicate_count: usize = copy_counts.values().map(|count| count - 1).sum();
    println!(
        "{fault_count} faults: {write_count} writes acknowledged, {} requests retried, {} offers of which {} expired, {} texts, {duplicate_count} duplicates",
        clients.retry_count.get(),
        database.count_rows("offer").await,
        database.count_rows("offer where status = 'expired'").await,
        copy_counts.len(),
    );
    assert!(
        clients.retry_count.get() > 0 && clients.count_acknowledged(&["/acceptance"]) > 0,
        "no request was retried, or no offer was accepted"
    );
    assert!(
        !is_soak() || database.count_rows("offer where status = 'expired'").await > 0,
        "no offer expired during the soak run"
    );
    assert_eq!(duplicate_count, 0);
}
