//! Runs every pair of operations on one class concurrently. The result must match one of their two serial orders.

use std::{cell::Cell, time::Duration};

use futures_util::{StreamExt, stream};
use tokio_postgres::Client;
use uuid::Uuid;

use super::{
    Coverage, DAY, DifferentialRunner, HOUR, MINUTE, Operation, advance_clock,
    differential::{matches_prediction, predict_outcome},
    get_now,
    model::{ClassEdit, DateRange, Interval, NewClass, PassTerms, RefundRequest, Rules},
    operation::{Exception, OfferKey},
};
use crate::{TestApp, open_connection};

// The class has three seats. Each member is in a different state with respect to it, and has one use left.
const CLASS: usize = 0;
const OVERLAPPING_CLASS: usize = 1;
const NEXT_DAY_CLASS: usize = 2;
const BOOKED_MEMBER: usize = 0;
const PENDING_MEMBER: usize = 1;
const OFFERED_MEMBER: usize = 2;
const WAITLISTED_MEMBER: usize = 3;
const LATE_CANCELLED_MEMBER: usize = 4;
const UNBOOKED_MEMBER: usize = 5;
const CONFIRMED_BOOKING: usize = 0;
const LATE_CANCELLATION: usize = 1;
pub(super) const PENDING_BOOKING: usize = 2;
const MAX_CONCURRENT_BATCHES: usize = 3;
const CLASS_MINUTES: i64 = 50;

/// An operation, or `None` for the offer's expiry and the worker run that it triggers.
type Contender = Option<Operation>;

fn resize_class(capacity: usize) -> Operation {
    Operation::EditClass { class: CLASS, edit: ClassEdit { capacity: Some(capacity), ..ClassEdit::default() } }
}

fn list_contenders(now: i64, today: i64) -> Vec<Contender> {
    let (offer, exception) = (OfferKey { class: CLASS, member: OFFERED_MEMBER, offered_at: now }, Exception::default());
    let cancel = |booking| Operation::Cancel { booking, by_owner: false, expect_free: false };
    let tomorrow = Interval::new(now + DAY + 4 * HOUR, CLASS_MINUTES);
    let operations = [
        cancel(CONFIRMED_BOOKING),
        cancel(PENDING_BOOKING),
        Operation::Swap { booking: CONFIRMED_BOOKING, class: NEXT_DAY_CLASS, expect_free: false },
        Operation::Approve { booking: PENDING_BOOKING, exception },
        Operation::Reject { booking: PENDING_BOOKING },
        Operation::Accept { offer, in_place_of: None, by_owner: false, expect_free: false },
        Operation::Decline { offer, by_owner: false },
        Operation::LeaveWaitlist { member: WAITLISTED_MEMBER, class: CLASS, by_owner: false },
        Operation::JoinWaitlist { member: UNBOOKED_MEMBER, class: CLASS, by_owner: false },
        Operation::CorrectWaitlistPosition {
            member: UNBOOKED_MEMBER,
            class: CLASS,
            before: None,
            requested_at: now - HOUR,
        },
        Operation::Book { member: UNBOOKED_MEMBER, class: OVERLAPPING_CLASS },
        Operation::Book { member: PENDING_MEMBER, class: OVERLAPPING_CLASS },
        Operation::Book { member: PENDING_MEMBER, class: NEXT_DAY_CLASS },
        Operation::Waive { booking: LATE_CANCELLATION },
        Operation::RemoveDuplicateBooking { booking: CONFIRMED_BOOKING, was_late: false },
        resize_class(4),
        Operation::EditClass { class: CLASS, edit: ClassEdit { interval: Some(tomorrow), ..ClassEdit::default() } },
        Operation::CancelClass { class: CLASS },
        Operation::Close(DateRange { from: today, through: today }),
        Operation::Hold {
            pass: PENDING_MEMBER,
            dates: DateRange { from: today, through: today + 1 },
            cancel_bookings: true,
        },
        Operation::Refund {
            pass: BOOKED_MEMBER,
            request: RefundRequest { amount: Some(0), ..RefundRequest::default() },
        },
        Operation::CorrectCount { pass: PENDING_MEMBER, before: 1, after: 0 },
        Operation::ExtendAll,
        Operation::SetActive { member: UNBOOKED_MEMBER, is_active: false },
    ];
    operations.into_iter().map(Some).chain([None]).collect()
}

/// Returns the number of pairs run. With `both_orders`, each pair runs twice, with each operation starting first.
pub async fn race_every_pair(both_orders: bool) -> usize {
    let count = list_contenders(0, 0).len();
    let pairs = (0..count).flat_map(|first| (0..count).map(move |second| (first, second)));
    let is_default_order =
        |(first, second): &(usize, usize)| first == second || (first < second) == ((first + second) % 2 == 0);
    let pairs: Vec<_> = pairs.filter(|pair| both_orders || is_default_order(pair)).collect();
    let run_batch = async |pairs: &[(usize, usize)]| {
        let app = TestApp::start().await;
        let url = app.database.admin_url();
        let connections = [open_connection(&url).await, open_connection(&url).await, open_connection(&url).await];
        for &(first, second) in pairs {
            let rules = Rules::SPECIFIED;
            let mut runner = DifferentialRunner::new(&app, &format!("race{first}-{second}"), rules, 6).await;
            set_up_scenario(&mut runner).await;
            let contenders = list_contenders(get_now(&app), runner.model.to_local_day(get_now(&app)));
            race_pair(&mut runner, [&contenders[first], &contenders[second]], &connections).await;
        }
        app.audit_and_close().await;
    };
    // An offer's expiry advances the clock by an hour, and the class must stay on the same day.
    let (timed, untimed): (Vec<_>, Vec<_>) = pairs.iter().partition(|(first, second)| *first.max(second) == count - 1);
    stream::iter(untimed.chunks(50).chain(timed.chunks(9)))
        .for_each_concurrent(MAX_CONCURRENT_BATCHES, run_batch)
        .await;
    pairs.len()
}

pub(super) async fn set_up_scenario(runner: &mut DifferentialRunner) {
    let (now, mut coverage) = (get_now(&runner.studio), Coverage::default());
    let (starts_at, today) = (now + 4 * HOUR, runner.model.to_local_day(now));
    let classes = [(starts_at, 3), (starts_at + 30 * MINUTE, 1), (starts_at + DAY, 1)];
    let pass = |member| {
        Operation::Issue(PassTerms { member, total: Some(1), starts_on: today, day_count: 4, ..PassTerms::default() })
    };
    let join = |member| Operation::JoinWaitlist { member, class: CLASS, by_owner: false };
    let setup_operations = [
        resize_class(2),
        Operation::Book { member: BOOKED_MEMBER, class: CLASS },
        Operation::Book { member: LATE_CANCELLED_MEMBER, class: CLASS },
        join(PENDING_MEMBER),
        join(OFFERED_MEMBER),
        join(WAITLISTED_MEMBER),
        Operation::Cancel { booking: LATE_CANCELLATION, by_owner: false, expect_free: false },
        resize_class(3),
        Operation::Accept {
            offer: OfferKey { class: CLASS, member: PENDING_MEMBER, offered_at: now },
            in_place_of: None,
            by_owner: false,
            expect_free: false,
        },
    ];
    let classes = classes.map(|(starts_at, capacity)| {
        Operation::AddClass(NewClass {
            interval: Interval::new(starts_at, CLASS_MINUTES),
            capacity,
            instructor: None,
            category: None,
        })
    });
    for operation in classes.into_iter().chain((0..=UNBOOKED_MEMBER).map(pass)).chain(setup_operations) {
        runner.execute_operation(operation, &mut coverage).await;
    }
    runner.studio.run_due_jobs().await;
    runner.sync_with_worker().await;
}

/// Both operations block on row locks on the studio's lessons and members, and then again on its passes. So any
/// read that precedes its lock has happened before either operation can commit.
async fn race_pair(
    runner: &mut DifferentialRunner,
    contenders: [&Contender; 2],
    [monitor, barriers @ ..]: &[Client; 3],
) {
    let lock = |table| format!("select from {table} where studio_id = '{}' for no key update", runner.studio.record.id);
    for (barrier, locks) in barriers.iter().zip([format!("{}; {}", lock("lesson"), lock("person")), lock("pass")]) {
        barrier.batch_execute(&format!("begin; {locks}")).await.unwrap();
    }
    let (started_at, finished_count) = (get_now(&runner.studio), Cell::new(0));
    let requests = contenders.map(|contender| contender.as_ref().map(|operation| runner.build_request(operation)));
    let run = async |index: usize| {
        let response = match &requests[index] {
            Some(request) => Some(runner.send_request(request, Uuid::new_v4()).await),
            None => {
                advance_clock(&runner.studio, started_at + HOUR - get_now(&runner.studio));
                runner.studio.run_due_jobs().await;
                None
            }
        };
        finished_count.set(finished_count.get() + 1);
        response
    };
    let wait_until_blocked = async |expected_count: i64| {
        let blocked = "select count(*) from pg_stat_activity where datname = current_database() and cardinality(pg_blocking_pids(pid)) > 0";
        for _ in 0..30_000 {
            let row = monitor.query_one(blocked, &[]).await.unwrap();
            // A worker whose job is already claimed waits without blocking on a lock.
            let idle_count = i64::from(expected_count == 2 && requests.iter().all(Option::is_none));
            if row.get::<_, i64>(0) + finished_count.get() + idle_count >= expected_count {
                return;
            }
            tokio::time::sleep(Duration::from_millis(2)).await;
        }
        panic!("an operation neither finished nor blocked on a lock");
    };
    let (first, second) = tokio::join!(run(0), async {
        wait_until_blocked(1).await;
        let release_barriers = async {
            for barrier in barriers {
                wait_until_blocked(2).await;
                barrier.batch_execute("commit").await.unwrap();
            }
        };
        tokio::join!(run(1), release_barriers).0
    });
    let responses = [first, second];
    runner.studio.run_due_jobs().await;
    runner.reload_snapshot().await;

    let list_mismatches = |order: [usize; 2]| {
        let (mut model, mut time, mut mismatches) = (runner.model.clone(), started_at, Vec::new());
        for index in order {
            match (contenders[index], &requests[index], &responses[index]) {
                (Some(operation), Some(request), Some(response)) => {
                    let predicted = predict_outcome(&mut model, operation, request, time);
                    mismatches.extend(
                        (!matches_prediction(&predicted, response))
                            .then(|| format!("{predicted:?}, not {}", response.text)),
                    );
                }
                _ => time = started_at + HOUR,
            }
        }
        [mismatches, runner.snapshot.list_differences(&runner.predict_worker_run(&model).describe_records())].concat()
    };
    let mismatches = [list_mismatches([0, 1]), list_mismatches([1, 0])];
    assert!(mismatches.iter().any(Vec::is_empty), "{contenders:?} match neither serial order: {mismatches:#?}");
}
