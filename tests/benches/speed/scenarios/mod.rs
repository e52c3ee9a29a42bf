//! Each feature through each interface, one request at a time: in a small studio, in a large one, and in a small one
//! among 5,000.

mod appointments;
mod booking;
pub mod desk;
mod fuzzed_routes;
mod identity;
mod jobs;
mod manual_routes;
mod member_state;
mod notifications;
mod passes;
mod platform;
mod queries;
mod recurrence;
mod rentals;
mod schedule;
mod workflows;
use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
};

use binjari_domain::{
    booking::attendance,
    kernel::{Clock, Database},
};
use binjari_tests::{Route, create_admin_client, get_id};
use chrono::{TimeDelta, Utc};
use futures_util::{StreamExt, future::LocalBoxFuture, stream};
use serde_json::json;

use crate::{
    ROUND_COUNT,
    harness::{
        scenario::{Scenario, format_route_name},
        seed::{CLASS_INTERVAL, SeededStudio},
        stack::{Stack, read_memory_mb},
    },
};

/// The member count, the class count, and the appointment count per month.
type StudioSize = (usize, usize, i64);

/// A month of history, and three years of it.
const SMALL: StudioSize = (50, 250, 600);

const LARGE: StudioSize = (5000, 6300, 6000);
/// 400 bookings.
const NEIGHBOUR: StudioSize = (40, 40, 0);

const FUTURE_CLASS_COUNT: usize = 80;
const BOOKINGS_PER_CLASS: usize = 10;
const ITERATION_COUNT: i64 = 15;

/// A seeded studio on its own stack, with its clients.
pub struct BenchStudio {
    pub stack: Stack,
    pub db: Database,
    pub seeded: SeededStudio,
    pub scenario: Scenario,
    /// A rental type that no other step touches.
    pub rental_type_id: String,
    pub created_member_count: Cell<usize>,
    size: StudioSize,
}

pub async fn run_scenarios() {
    let studios = [
        BenchStudio::create(SMALL, 50).await,
        BenchStudio::create(LARGE, 50).await,
        BenchStudio::create(SMALL, 5000).await,
    ];
    // Interleave the studios, so that transient noise affects all three equally.
    let for_each_studio = async |step: &dyn for<'a> Fn(&'a BenchStudio) -> LocalBoxFuture<'a, ()>| {
        for studio in &studios {
            step(studio).await;
        }
    };
    for iteration in 0..ITERATION_COUNT {
        for_each_studio(&|studio| Box::pin(studio.scenario.time_waitlist_api(iteration))).await;
        for_each_studio(&|studio| Box::pin(studio.scenario.time_waitlist_pages(iteration))).await;
        for_each_studio(&|studio| Box::pin(studio.scenario.time_timetable(iteration))).await;
        for_each_studio(&|studio| Box::pin(studio.scenario.time_members(iteration))).await;
        for_each_studio(&|studio| Box::pin(studio.scenario.time_attendance_and_charges(iteration))).await;
        for_each_studio(&|studio| Box::pin(studio.scenario.time_console(iteration, studio.seeded.studio.id))).await;
        for_each_studio(&|studio| Box::pin(studio.scenario.time_reports_and_lists(iteration))).await;
    }
    for_each_studio(&|studio| Box::pin(studio.time_jobs())).await;
    for_each_studio(&|studio| Box::pin(studio.time_commands())).await;
    let mut catalogs = Vec::new();
    for studio in &studios {
        catalogs.push(studio.scenario.seed_catalog(studio.size.2).await);
        studio.stack.analyze().await;
    }
    for iteration in 0..ITERATION_COUNT {
        for (studio, catalog) in studios.iter().zip(&catalogs) {
            studio.scenario.time_appointments(iteration, catalog).await;
            studio.scenario.time_rentals(catalog).await;
        }
    }
    fuzzed_routes::time_fuzzed_routes(&studios).await;
    for iteration in 0..ROUND_COUNT as i64 {
        for_each_studio(&|studio| Box::pin(studio.time_manual_routes(iteration))).await;
    }
    for _ in 0..ROUND_COUNT {
        for_each_studio(&|studio| Box::pin(studio.time_setup_routes())).await;
    }
    println!("\npeak API memory in MB: {}", format_peak_memory(&studios));
    // Last, since these cancel the studio's classes and import thousands of members.
    for_each_studio(&|studio| Box::pin(studio.scenario.time_closure_and_extension())).await;
    for_each_studio(&|studio| Box::pin(studio.scenario.time_exports_and_imports())).await;
    println!("and after the exports and imports: {}", format_peak_memory(&studios));

    let [small, large, crowded] = studios.each_ref().map(|studio| studio.scenario.take_medians());
    let [large, crowded] = [large, crowded].map(HashMap::<_, _>::from_iter);
    println!("\nmedian ms: a small studio, a large one, and the small one among 5,000 studios instead of 50");
    println!("{:<72}{:>9}{:>9}{:>7}{:>11}{:>7}", "", "small", "large", "ratio", "crowded", "ratio");
    for (name, small) in &small {
        let [large, crowded] = [&large, &crowded].map(|timings| timings.get(name).copied().unwrap_or(f64::NAN));
        println!("{name:<72}{small:>9.2}{large:>9.2}{:>7.1}{crowded:>11.2}{:>7.1}", large / small, crowded / small);
    }
    let is_timed = |name: &String| {
        small.iter().any(|(timed, _)| timed == name) && large.contains_key(name) && crowded.contains_key(name)
    };
    let untimed: Vec<_> = Route::all().map(format_route_name).filter(|name| !is_timed(name)).collect();
    println!("\n{} of {} routes have no timing: {}", untimed.len(), Route::all().count(), untimed.join(", "));
    for BenchStudio { stack, scenario, .. } in studios {
        drop(scenario);
        stack.stop().await;
    }
}

fn format_peak_memory(studios: &[BenchStudio; 3]) -> String {
    studios.each_ref().map(|studio| read_memory_mb(&studio.stack.api, "VmHWM")).join(", ")
}

impl BenchStudio {
    async fn create(size: StudioSize, neighbour_count: usize) -> Self {
        let stack = Stack::start().await;
        stack
            .copy_studio(&seed_studio_with_bookings(&stack, "neighbour", NEIGHBOUR).await, "copy", neighbour_count)
            .await;
        let (seeded, db) = (seed_studio_with_bookings(&stack, "timed", size).await, stack.connect(Clock::system()));
        // Flush the copies, so that background writes do not affect the timings.
        stack.database.query_column("checkpoint").await;
        println!(
            "{} members among {neighbour_count} studios with {} bookings",
            size.0,
            stack.database.count_rows("booking").await
        );

        let sign_in = |index| seeded.sign_in_client(&db, stack.api.port(), index);
        let scenario = Scenario {
            owner: sign_in(0).await,
            members: [sign_in(1).await, sign_in(2).await],
            admin: create_admin_client(&db, stack.api.port()).await,
            provider: stack.provider.clone(),
            timings: RefCell::default(),
        };
        scenario.owner.patch("/settings", json!({ "min_capacity": 1 })).await.assert_ok();
        let towels = scenario
            .owner
            .post("/rental-types", json!({ "name": "Towel", "stock": 9000, "price": 500 }))
            .await
            .assert_ok();
        Self {
            stack,
            db,
            seeded,
            scenario,
            rental_type_id: get_id(&towels).into(),
            created_member_count: Cell::new(0),
            size,
        }
    }
}

/// Seeds a studio, books every class, and marks attendance for past classes.
async fn seed_studio_with_bookings(stack: &Stack, slug: &str, (members, classes, _): StudioSize) -> SeededStudio {
    let past_class_count = classes - FUTURE_CLASS_COUNT.min(classes / 2);
    let first_class = Utc::now() - CLASS_INTERVAL * past_class_count as i32;
    let (past_db, current_db) =
        (stack.connect(Clock::frozen_at(first_class - TimeDelta::days(1))), stack.connect(Clock::system()));
    let seeded = SeededStudio::create(&past_db, slug, members, classes, first_class).await;
    let book_class = async |index: usize| {
        let class = seeded.classes[index];
        for seat in 0..BOOKINGS_PER_CLASS {
            let member = seeded.get_member_for_seat(index, seat).0;
            past_db
                .transact(&seeded.studio, async |tx| {
                    binjari_domain::booking::book_class(tx, member.as_self(), class).await
                })
                .await
                .unwrap();
        }
        if index < past_class_count {
            current_db
                .transact(&seeded.studio, async |tx| {
                    attendance::mark_remaining_attended(tx, seeded.owner.authorize()?, class).await
                })
                .await
                .unwrap();
        }
    };
    for range in [0..classes / 20, classes / 20..classes] {
        stream::iter(range).for_each_concurrent(8, &book_class).await;
        stack.analyze().await;
    }
    seeded
}
