//! Modelled operations that need a longer setup than one random run reliably produces.

use std::{slice, sync::Arc};

use super::{
    Coverage, DAY, DifferentialRunner, HOUR, MEMBER_COUNT, Operation, get_now,
    model::{DateRange, Interval, NewClass, Rules},
    operation::Exception,
    race::{PENDING_BOOKING, set_up_scenario},
    run_worker,
};
use crate::TestApp;

pub async fn run_rare_operations(coverage: &mut Coverage) {
    let app = TestApp::start().await;
    let decisions = [
        ("approval", Operation::Approve { booking: PENDING_BOOKING, exception: Exception::default() }),
        ("rejection", Operation::Reject { booking: PENDING_BOOKING }),
    ];
    for (slug, decision) in decisions {
        let mut runner = DifferentialRunner::new(&app, slug, Rules::SPECIFIED, MEMBER_COUNT).await;
        set_up_scenario(&mut runner).await;
        runner.execute_operation(decision, coverage).await;
    }
    decide_displaced_class(&app, coverage).await;
    app.audit_and_close().await;
}

/// Another class takes the time of an occurrence while its date is closed.
async fn decide_displaced_class(app: &Arc<TestApp>, coverage: &mut Coverage) {
    let mut runner = DifferentialRunner::new(app, "displacement", Rules::SPECIFIED, MEMBER_COUNT).await;
    runner.add_lesson_resources().await;
    let starts_at = get_now(app) + 2 * DAY + HOUR;
    let day = runner.model.to_local_day(starts_at);
    let build_class =
        || NewClass { interval: Interval::new(starts_at, 50), capacity: 2, instructor: Some(0), category: None };
    for operation in [
        Operation::AddSeries { first: build_class(), skips_holidays: true },
        Operation::Close(DateRange { from: day, through: day }),
        Operation::AddClass(build_class()),
        Operation::Reopen { closure: 0 },
    ] {
        // The setup counts toward no coverage, so that the random run must still reach these operations.
        runner.execute_operation(operation, &mut Coverage::default()).await;
        run_worker(app, slice::from_mut(&mut runner)).await;
    }
    runner.execute_operation(Operation::DecideDisplaced { class: 0, is_held: false }, coverage).await;
    run_worker(app, slice::from_mut(&mut runner)).await;
}
