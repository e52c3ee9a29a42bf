//! Worker latency: after a cancellation and a deadline under load, and after 10,000 simultaneous deadlines.

use std::time::{Duration, Instant};

use binjari_domain::{booking, booking::waitlist, kernel, kernel::Clock};
use binjari_entity::BookingId;
use binjari_tests::{TestClient, wait_until};
use chrono::{TimeDelta, Utc};
use serde_json::json;
use tokio::time::sleep;

use crate::{
    ROUND_COUNT,
    harness::{
        load_clients::LoadClients,
        load_generator::{self, ROUND_DURATION, elapsed_ms},
        seed::SeededStudio,
        stack::{Stack, read_memory_mb},
    },
    median, percentile,
};

const SAMPLE_COUNT: usize = 100;
const STORM_OFFER_COUNT: usize = 10_000;
const STORM_CLASSES_PER_STUDIO: usize = 10;
/// The seconds from each deadline to the offer that followed it.
const OFFER_DELAYS_QUERY: &str = "select extract(epoch from next.made_at - ended.deadline)::text from offer ended
    join offer next on (next.studio_id, next.lesson_id) = (ended.studio_id, ended.lesson_id) and next.id > ended.id
    join studio on studio.studio_id = ended.studio_id where ended.status = 'expired' and slug like";

/// A studio whose one-seat classes each have two waitlisted members. Its first member has booked every seat.
struct WaitlistFixture {
    seeded: SeededStudio,
    booked_member: TestClient,
    booking_ids: Vec<BookingId>,
}

impl WaitlistFixture {
    async fn create(stack: &Stack, slug: &str, classes: usize) -> Self {
        let db = stack.connect(Clock::system());
        let seeded = SeededStudio::create(&db, slug, 3, 0, Utc::now()).await;
        let mut owner = TestClient::anonymous(&seeded.host(), stack.api.port());
        owner.token = Some(seeded.owner_token.clone());
        owner.patch("/settings", json!({ "min_capacity": 1 })).await.assert_ok();
        let studio = kernel::load_studio(&db, seeded.studio.id).await.unwrap();
        let booking_ids = db.transact(&studio, async |tx| {
            let mut booking_ids = Vec::new();
            for number in 0..classes as i32 {
                let class =
                    seeded.add_class(tx, number, Utc::now() + TimeDelta::hours((48 + number).into()), 1).await?;
                booking_ids.push(booking::book_class(tx, seeded.members[0].0.as_self(), class).await?.id);
                for (waitlisted, _) in &seeded.members[1..] {
                    waitlist::join_waitlist(tx, waitlisted.as_self(), class).await?;
                }
            }
            Ok(booking_ids)
        });
        let (booking_ids, mut booked_member) = (booking_ids.await.unwrap(), owner);
        booked_member.token = Some(seeded.members[0].1.clone());
        Self { seeded, booked_member, booking_ids }
    }

    /// Cancels each booking sequentially. Returns the milliseconds from each request until the provider accepts the SMS.
    async fn cancel_bookings(&self, stack: &Stack, interval: Duration) -> Vec<f64> {
        let (mut requested_at, link) = (Vec::new(), format!("//{}.", self.seeded.studio.slug));
        for booking_id in &self.booking_ids {
            requested_at.push(Utc::now());
            self.booked_member.cancel_booking(&json!({ "id": booking_id })).await.assert_ok();
            sleep(interval).await;
        }
        let find_accepted_at = |number| {
            let (provider, class) = (stack.provider.lock_state(), format!("Reformer {number} "));
            provider
                .messages
                .iter()
                .find(|text| text.text.contains(&link) && text.text.replace('\n', " ").contains(&class))
                .map(|text| text.accepted_at)
        };
        wait_until(async || {
            stack.database.count_rows("offer where delivery = 'unsent' and ended_at is null").await == 0
        })
        .await;
        requested_at
            .iter()
            .enumerate()
            .map(|(number, at)| (find_accepted_at(number).unwrap() - *at).as_seconds_f64() * 1000.0)
            .collect()
    }
}

/// Moves the deadline of each open offer in the studios matching `slugs` to 2 seconds from now, plus up to `spread`.
async fn advance_offer_deadlines(stack: &Stack, slugs: &str, spread: Duration) {
    let due = format!(
        "with due as (
            update offer set deadline = '{}'::timestamptz + random() * interval '{} ms'
            where ended_at is null and studio_id in (select studio_id from studio where slug like '{slugs}') returning *),
        lessons as (update lesson l set due_at = deadline from due where (l.studio_id, l.id) = (due.studio_id, lesson_id))
        insert into fang_tasks (studio_id, metadata, task_type, uniq_hash, scheduled_at, created_at, updated_at)
        select studio_id, jsonb_build_object('job', 'settle_class', 'id', lesson_id), 'deadlines', id, deadline, now(), now() from due",
        Utc::now() + TimeDelta::seconds(2),
        spread.as_millis(),
    );
    stack.database.query_column(&due).await;
}

async fn wait_for_offer_delays(stack: &Stack, slugs: &str, expected: usize) -> Vec<f64> {
    loop {
        let delays = stack.database.query_column(&format!("{OFFER_DELAYS_QUERY} '{slugs}'")).await;
        if delays.len() >= expected {
            return delays.iter().map(|seconds| seconds.parse::<f64>().unwrap() * 1000.0).collect();
        }
        sleep(Duration::from_secs(2)).await;
    }
}

pub async fn measure_offer_latency(stack: &Stack, clients: &LoadClients) {
    let run_load = || load_generator::run_closed_loop(stack.api.port(), 201, || clients.build_booking_request(false));
    let mut rounds = Vec::new();
    for round in 0..ROUND_COUNT {
        let slug = format!("queues{round}");
        let waitlists = WaitlistFixture::create(stack, &slug, SAMPLE_COUNT).await;
        let (_, notification_latencies) =
            tokio::join!(run_load(), waitlists.cancel_bookings(stack, ROUND_DURATION / 2 / SAMPLE_COUNT as u32));
        advance_offer_deadlines(stack, &slug, ROUND_DURATION / 2).await;
        run_load().await;
        rounds.push([notification_latencies, wait_for_offer_delays(stack, &slug, SAMPLE_COUNT).await]);
    }
    println!("\nunder saturating booking load, {SAMPLE_COUNT} samples of each per round:");
    for (index, name) in ["cancellation to SMS", "deadline to next offer"].iter().enumerate() {
        let [p50, p99] =
            [0.5, 0.99].map(|quantile| median(rounds.iter().map(|round| percentile(round[index].clone(), quantile))));
        println!("{name}: p50 {p50:.0} ms, p99 {p99:.0} ms");
    }
}

pub async fn measure_expiry_storm() {
    let stack = Stack::start().await;
    let template = WaitlistFixture::create(&stack, "model", STORM_CLASSES_PER_STUDIO).await;
    template.cancel_bookings(&stack, Duration::ZERO).await;
    let sign_in_studio = SeededStudio::create(&stack.connect(Clock::system()), "codes", 1000, 0, Utc::now()).await;
    let (anonymous, mut numbers) = (TestClient::anonymous(&sign_in_studio.host(), stack.api.port()), 1..);

    let mut rounds = Vec::new();
    for round in 0..ROUND_COUNT {
        let slugs = format!("storm{round}-%");
        stack
            .copy_studio(&template.seeded, slugs.trim_end_matches('%'), STORM_OFFER_COUNT / STORM_CLASSES_PER_STUDIO)
            .await;
        advance_offer_deadlines(&stack, &slugs, Duration::ZERO).await;
        let (started_at, initial_message_count, mut code_latencies) =
            (Instant::now(), stack.provider.lock_state().messages.len(), Vec::new());
        while stack.provider.lock_state().messages.len()
            < initial_message_count + STORM_OFFER_COUNT + code_latencies.len()
        {
            sleep(Duration::from_millis(500)).await;
            let (phone, requested_at) = (format!("0100000{:04}", numbers.next().unwrap()), Instant::now());
            let message_count = stack.provider.lock_state().messages.len();
            anonymous.post("/auth/code", json!({ "phone": phone })).await.assert_ok();
            wait_until(async || {
                stack.provider.lock_state().messages[message_count..]
                    .iter()
                    .any(|text| text.to == phone && !text.text.contains("/o/"))
            })
            .await;
            code_latencies.push(elapsed_ms(requested_at));
        }
        let all_sent_ms = elapsed_ms(started_at) - 2000.0;
        rounds.push([
            percentile(wait_for_offer_delays(&stack, &slugs, STORM_OFFER_COUNT).await, 1.0),
            all_sent_ms,
            percentile(code_latencies, 1.0),
        ]);
    }
    let [offered, sent, code] = [0, 1, 2].map(|index| median(rounds.iter().map(|round| round[index])) / 1000.0);
    println!(
        "\n{STORM_OFFER_COUNT} offers expire at once: the last next offer after {offered:.1} s, and its SMS after {sent:.1} s"
    );
    println!(
        "the slowest sign-in code meanwhile: {code:.2} s; the worker peaked at {} MB",
        read_memory_mb(&stack.worker, "VmHWM")
    );
    stack.stop().await;
}
