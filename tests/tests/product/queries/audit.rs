use binjari_domain::queries::member_table;

use crate::prelude::*;

/// Each invariant's name, and a statement that must violate it.
const CORRUPTIONS: &[(&str, &str)] = &[
    (
        "a cached row of the member table matches its records",
        "update member_summary_refresh set event_id = 'ffffffff-ffff-ffff-ffff-ffffffffffff'",
    ),
    (
        "an assigned instructor is not a room",
        "update person set instructor_id = (select id from resource where kind = 'room' limit 1)",
    ),
    ("a class's counts match its rows", "update lesson set waiting = waiting + 1"),
    (
        "no class has more seats taken than it has",
        "update lesson set capacity = 1, confirmed = 0, awaiting_approval = 0, offered = 0",
    ),
    ("a free seat is offered while anyone waits", "update lesson set capacity = 9"),
    ("a class with a hold or a queue has a next deadline", "update lesson set due_at = null"),
    ("a lesson has a category of its kind", "update lesson set category_id = (select id from lesson_category)"),
    ("a pass lists existing categories of its kind", "update pass set category_ids = array[id]"),
    (
        "a class with a head count check has a deadline no later than it",
        "update lesson set required_count = 2, head_count_at = starts_at - interval '1 year'",
    ),
    ("a class that missed its minimum is cancelled", "update lesson set has_missed_minimum = true"),
    ("a member has one live place in a class", "update waitlist_entry set status = 'waiting', ended_at = null"),
    ("a booking has its class's times", "update booking set ends_at = ends_at + interval '1 minute'"),
    ("a member's confirmed bookings do not overlap", "update booking set ends_at = ends_at + interval '2 days'"),
    (
        "a queue is in the order of joining",
        "update waitlist_entry set requested_at = requested_at - sequence * interval '1 s'",
    ),
    ("no offer passed over a waiter", "update waitlist_entry set sequence = 0 where sequence = 3"),
    (
        "an open offer is for a waiter",
        "update offer set member_id = (select member_id from pass order by id desc limit 1)",
    ),
    ("an unsent offer has a text on its way, or one that the owner sees has failed", "delete from text_message"),
    ("an offer has a booking if and only if it was accepted", "update booking set offer_id = null"),
    ("a cancelled class has no seat taken, no queue and no charge", "update lesson set cancelled_at = starts_at"),
    ("only a confirmed booking has an attendance mark", "update booking set attendance = 'attended'"),
    ("a class has its instructor and room to itself", "update lesson set service_id = null, channel = null"),
    ("no more appointments run at once than their hours allowed", "update lesson set at_once = 1"),
    (
        "an appointment has 1 to 3 seats, a resource and no queue",
        "update lesson set instructor_id = null where service_id is not null",
    ),
    ("a weekly series has only appointments", "update booking set series_id = id"),
    ("a date has as many reserved as it has rentals, and no more than its stock", "update rental_day set reserved = 0"),
    (
        "a rental holds all of its days until it ends, and none once it is called off",
        "update rental set reserved_until = starts_on",
    ),
    ("a balance is the sum of its ledger", "update pass set balance = balance + 1"),
    ("a pass that was refunded or moved has no uses left", "update pass set closed_on = starts_on"),
    ("each ledger entry continues the one before", "update ledger_entry set position = 9 where position = 3"),
    (
        "a restoration undoes exactly its deduction",
        "update ledger_entry set booking_id = null where reverses_id is not null",
    ),
    ("a booking's charge is its one standing deduction", "update ledger_entry set reverses_id = null"),
    (
        "a seat is charged unless it was given back or waived",
        "update booking set charge = 'owed' where charge = 'none'",
    ),
    ("a pass's holds are in order, apart and 1 to 366 days long", "update pass set holds = holds || holds"),
    ("a pass's holds are those of its records", "update pass set holds = '[]'"),
    ("a pass's last day follows from its records", "update pass set ends_on = ends_on + 1"),
    ("a granted use has the ledger entry that made it", "update pass_adjustment set uses = 1"),
    ("a closure is 1 to 366 days long", "update closure set ends_on = starts_on - 1"),
    ("the template holds no class on a closed date", "update lesson set cancelled_at = null"),
    ("a login is not linked to a room", "update resource set kind = 'room'"),
    ("staff have a number to sign in with", "update person set phone = null"),
    ("a standing booking is an active member's", "update person set is_active = false"),
    (
        "a standing booking that was not refused made a booking",
        "update standing_try set member_id = (select id from person where is_owner)",
    ),
    (
        "a series has one class at a time",
        "update lesson set starts_at = starts_at - interval '7 days', ends_at = ends_at - interval '7 days'
         where original_on = '2026-09-25'",
    ),
    (
        "an occurrence has a weekly original date that its rule has generated",
        "update lesson set original_on = original_on + 1",
    ),
    (
        "one seat is charged once",
        "update booking set charge = 'owed', member_id = (select member_id from booking order by id limit 1) where status = 'cancelled'",
    ),
    ("a caution has its member's consent to health data", "update consent set is_granted = false"),
    ("an erased or merged record has no consent, caution or lesson note", "update person set merged_into = id"),
    (
        "a lesson that a substitution assigned is taught by its substitute",
        "update substitution set instructor_id = substitute_id, substitute_id = instructor_id",
    ),
    (
        "a substitution is between instructors, for at most 366 days",
        "update substitution set ends_on = starts_on + 366",
    ),
    ("a teaching feed is a staff member's", "update teaching_feed set person_id = (select member_id from caution)"),
];

/// Creates confirmed, cancelled and pending bookings, an open offer, a waitlist entry, two concurrent appointments, a
/// rental, a standing booking, a pass on hold and a closed date.
async fn create_populated_studio() -> TestStudio {
    let studio = TestStudio::create().await;
    let waitlisted = studio.create_members(["Held", "Offered", "Waiting"]).await;
    let (mut class, _) = studio.create_accepted_offer("09-01 19:00", &waitlisted.each_ref()).await;
    class.cancel_one_booking().await;
    class.booked[0].0.book_class(&studio.create_class("09-02 19:00").await).await.assert_ok();
    let [lesson] = studio.create_lessons([30], ("09:00", "12:00"), 2).await;
    for member in &waitlisted[..2] {
        member.book_appointment(&lesson, "09-03 09:00").await.assert_ok();
    }
    waitlisted[0].request_rental(&studio.create_locker_type(1).await, "09-01", "09-03").await.assert_ok();
    studio.create_instructor("Birch").await.0.post("/teaching/calendar/reset", json!({})).await.assert_ok();
    waitlisted[0].put("/me/consents/health", json!({ "is_granted": true })).await.assert_ok();
    studio.owner.post(&format!("/members/{}/cautions", waitlisted[0].id), json!({ "text": "Knee" })).await.assert_ok();
    studio.create_class_taught_by("Willow", "09-08 19:00").await;
    let substitute_id = studio.create_resource("Alder", "instructor").await;
    studio.cover_dates(&lesson.resource, &substitute_id, ("2026-09-08", "2026-09-08")).await.assert_ok();
    studio.create_category("Duet", "private").await;
    studio.owner.post("/resources", json!({ "name": "Annex", "kind": "room" })).await.assert_ok();
    // Before the last member is added, so that the cache lacks a row.
    studio.db.transact(&studio.record, async |tx| member_table::refresh_member_summaries(tx).await).await.unwrap();
    let (owner, regular) = (&studio.owner, studio.create_member("Regular").await);
    let slot = json!({ "name": "Mat", "days": ["fri"], "time": "07:00", "minutes": 50, "capacity": 5 });
    let slot_id = owner.post("/weekly-slots", slot).await.assert_ok()["items"][0]["id"].take();
    owner.post("/standing-bookings", json!({ "member_id": regular.id, "slot_id": slot_id })).await.assert_ok();
    let dates = json!({ "from": "2026-09-11", "through": "2026-09-11", "reason": "Repairs" });
    owner.post("/closures", dates.clone()).await.assert_ok();
    owner.post(&format!("/passes/{}/holds", get_id(&regular.list_passes().await[0])), dates).await.assert_ok();
    studio
}

#[tokio::test]
async fn each_invariant_detects_corrupted_rows() {
    let studio = create_populated_studio().await;
    let admin = open_connection(&studio.database.admin_url()).await;
    assert_eq!(
        include_str!("../../../../domain/src/queries/audit/invariants.sql").matches("union all select '").count() + 1,
        CORRUPTIONS.len()
    );

    for (invariant, corruption) in CORRUPTIONS.iter().copied() {
        let table =
            corruption.trim_start_matches("update ").trim_start_matches("delete from ").split(' ').next().unwrap();
        admin
            .batch_execute(&format!("create temp table saved as table {table}; {corruption}"))
            .await
            .expect(corruption);

        let violations = studio.list_invariant_violations().await;

        assert!(violations.iter().any(|violation| violation == invariant), "{corruption} reported {violations:?}");
        let repair = format!(
            "set session_replication_role = replica; delete from {table}; insert into {table} table saved; drop table saved"
        );
        admin.batch_execute(&repair).await.unwrap();
        assert_eq!(studio.list_invariant_violations().await, Vec::<String>::new());
    }
    studio.audit_and_close().await;
}

#[tokio::test]
async fn audit_command_prints_row_count_and_exits_nonzero_on_violation() {
    let studio = create_populated_studio().await;
    let run_audit = async || {
        let output = build_command("binjari")
            .arg("audit")
            .env("DATABASE_URL", studio.database.app_url())
            .output()
            .await
            .unwrap();
        (output.status.code(), String::from_utf8(output.stdout).unwrap())
    };

    let (status, stdout) = run_audit().await;
    assert!(status == Some(0) && stdout.contains("clean: ") && !stdout.contains(" 0 rows read"), "{stdout}");

    studio.query_column("update pass set balance = balance + 1").await;
    let (status, stdout) = run_audit().await;
    assert!(status == Some(1) && stdout.contains("a balance is the sum of its ledger"), "{stdout}");
    studio.query_column("update pass set balance = balance - 1").await;
    studio.audit_and_close().await;
}
