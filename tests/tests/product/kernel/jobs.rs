use binjari_domain::kernel::{JobQueue, jobs, jobs::RoundRobinScheduler};

use crate::prelude::*;

#[tokio::test(flavor = "multi_thread")]
async fn concurrent_workers_send_each_sms_once() {
    let studio = TestStudio::create().await;
    let members = join_all((0..30).map(|_| studio.create_member_without_pass("Mina"))).await;
    for member in &members {
        member.post("/auth/code", json!({ "phone": member.phone })).await.assert_ok();
    }

    join_all((0..6).map(|_| studio.run_due_jobs())).await;

    for member in &members {
        assert_eq!(studio.list_texts_to(member).await.len(), 1);
    }
    assert_eq!(studio.count_rows("fang_tasks where task_type = 'codes'").await, 0);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn job_of_crashed_worker_runs_after_lease_expires() {
    let studio = TestStudio::create().await;
    let jisoo = studio.create_member("Jisoo").await;
    studio.create_full_class("09-01 19:00", &[&jisoo]).await.cancel_one_booking().await;

    assert!(RoundRobinScheduler::new(JobQueue::Offers).claim(&studio.db).await.unwrap().is_some());
    assert!(RoundRobinScheduler::new(JobQueue::Offers).claim(&studio.db).await.unwrap().is_none());
    studio.advance_clock_without_jobs("08-31 09:01");

    assert!(studio.list_texts_to(&jisoo).await.concat().contains("10:01까지"));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn expired_lease_cannot_finish_retry_or_fail_a_reclaimed_job() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member("Mina").await;
    mina.post("/auth/code", json!({ "phone": mina.phone })).await.assert_ok();
    let claim = async || RoundRobinScheduler::new(JobQueue::Codes).claim(&studio.db).await.unwrap();
    let expired = claim().await.unwrap().lease;
    studio.db.clock().advance_to(studio.db.clock().now() + JobQueue::Codes.job_timeout());
    assert!(claim().await.is_none(), "the lease ended before the job's timeout");
    studio.advance_clock_without_jobs("08-31 09:01");
    let current = claim().await.unwrap().lease;

    jobs::finish_job(&studio.db, expired).await.unwrap();
    jobs::retry_job(&studio.db, expired, chrono::TimeDelta::zero(), "late").await.unwrap();
    jobs::fail_job(&studio.db, expired, "late").await.unwrap();

    let get_states = async || studio.query_column("select state::text from fang_tasks where task_type = 'codes'").await;
    assert_eq!(get_states().await, ["in_progress"]);
    jobs::finish_job(&studio.db, current).await.unwrap();
    assert_eq!(get_states().await, Vec::<String>::new());
    studio.audit_and_close().await;
}

#[tokio::test]
async fn sweep_reenqueues_lost_jobs_without_duplicates() {
    let studio = TestStudio::with_settings(json!({ "auto_approve_minutes": 10 })).await;
    let [jisoo, hana, yuna] = studio.create_members(["Jisoo", "Hana", "Yuna"]).await;
    let (mut class, hold) = studio.create_accepted_offer("09-01 19:00", &[&jisoo, &hana, &yuna]).await;
    class.cancel_one_booking().await;
    let queued_count = studio.count_rows("fang_tasks").await;
    jobs::sweep_overdue_work(&studio.db).await.unwrap();
    assert_eq!(studio.count_rows("fang_tasks").await, queued_count);

    for time in ["08-31 09:00", "08-31 10:00"] {
        studio.query_column("delete from fang_tasks").await;
        studio.advance_clock_without_jobs(time);
        jobs::sweep_overdue_work(&studio.db).await.unwrap();
        studio.run_due_jobs().await;
    }

    assert_eq!((studio.list_texts_to(&hana).await.len(), studio.list_texts_to(&yuna).await.len()), (1, 1));
    assert_eq!(jisoo.get_booking(&hold).await["status"], "confirmed");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn sweep_recovers_reminders_holiday_changes_and_automatic_acceptances() {
    let studio = TestStudio::with_settings(json!({ "sends_reminders": true, "offers_accept_for_me": true })).await;
    let jisoo = studio.create_member("Jisoo").await;
    let mut class = studio.create_full_class("09-01 19:00", &[&jisoo]).await;
    jisoo
        .post(&format!("/classes/{}/waitlist/accept-for-me", class.id), json!({ "accept_for_me": true }))
        .await
        .assert_ok();
    let rule = json!({ "name": "Mat", "days": ["thu"], "time": "07:00", "minutes": 50, "capacity": 5, "skips_holidays": true });
    studio.owner.post("/weekly-slots", rule).await.assert_ok();
    class.cancel_one_booking().await;
    let holiday = json!({ "day": "2026-09-03", "name": "임시공휴일", "english_name": "Temporary" });
    studio.sign_in_admin().await.post("/holidays", holiday).await.assert_ok();

    for time in ["08-31 09:00", "08-31 18:00"] {
        studio.query_column("delete from fang_tasks").await;
        studio.advance_clock_without_jobs(time);
        jobs::sweep_overdue_work(&studio.db).await.unwrap();
        studio.run_due_jobs().await;
    }

    assert_eq!(jisoo.get_latest_offer().await["status"], "accepted");
    assert_eq!(studio.owner.list_items("/classes?from=2026-09-03&to=2026-09-03").await.len(), 0);
    assert_eq!(
        (studio.count_rows("text_message where kind = 'reminder'").await, studio.count_rows("dated_work").await),
        (4, 0)
    );
    studio.audit_and_close().await;
}

#[tokio::test]
async fn malformed_job_is_marked_failed_and_does_not_block_queue() {
    let studio = TestStudio::create().await;
    let [mina, sora] = studio.create_members(["Mina", "Sora"]).await;
    mina.post("/auth/code", json!({ "phone": mina.phone })).await.assert_ok();
    studio.query_column(r#"update fang_tasks set metadata = '{"job": "unheard_of"}' where task_type = 'codes'"#).await;
    sora.post("/auth/code", json!({ "phone": sora.phone })).await.assert_ok();

    assert_eq!(studio.list_texts_to(&sora).await.len(), 1);

    assert_eq!(
        studio.query_column("delete from fang_tasks where task_type = 'codes' returning state::text").await,
        ["failed"]
    );
    studio.audit_and_close().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn deadlines_and_sign_in_codes_are_not_blocked_by_hanging_sms_requests() {
    let studio = TestStudio::create().await;
    let [jisoo, hana] = studio.create_members(["Jisoo", "Hana"]).await;
    studio.create_full_class("09-01 19:00", &[&jisoo, &hana]).await.cancel_one_booking().await;
    studio.advance_clock_to("08-31 09:59:50").await;
    let moved = studio.create_full_class("09-02 19:00", &[]).await;
    studio.set_provider_behavior(ProviderBehavior::Hanging);
    studio
        .owner
        .patch(&format!("/classes/{}", moved.id), json!({ "starts_at": to_json_instant("09-02 19:10") }))
        .await
        .assert_ok();

    let worker = studio.worker.clone();
    let worker_task = tokio::spawn(async move { worker.run_until(std::future::pending()).await });
    wait_until(async || studio.sms_provider().lock_state().hung_count == 4).await;
    studio.set_provider_behavior(ProviderBehavior::Up);
    studio.advance_clock_without_jobs("08-31 10:00");
    jisoo.post("/auth/code", json!({ "phone": jisoo.phone })).await.assert_ok();

    wait_until(async || {
        studio
            .count_rows("text_message where status in ('taken', 'delivered') and kind in ('offer', 'sign_in_code')")
            .await
            == 3
    })
    .await;
    assert_eq!(studio.count_rows("text_message where kind = 'class_moved' and status = 'requested'").await, 5);
    worker_task.abort();
    studio.advance_clock_without_jobs("08-31 10:01");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn sms_backlog_of_one_studio_does_not_starve_another() {
    let busy = TestStudio::create().await;
    let quiet = busy.create_other_studio().await;
    for (studio, days) in [(&busy, 10..16), (&quiet, 10..11)] {
        for day in days {
            let class = studio.create_full_class(&format!("09-{day} 19:00"), &[]).await;
            studio
                .owner
                .post(&format!("/classes/{}/cancellation", class.id), json!({ "reason": "Flood" }))
                .await
                .assert_ok();
        }
        studio.advance_clock_without_jobs("08-31 09:01");
    }

    busy.run_due_jobs().await;

    let is_from_quiet: Vec<_> =
        busy.sms_provider().lock_state().messages.iter().map(|text| text.text.contains("river")).collect();
    assert_eq!((is_from_quiet.len(), is_from_quiet.iter().rposition(|is_match| *is_match)), (35, Some(9)));
    busy.audit_and_close().await;
}
