use crate::{prelude::*, recurrence::fixture::*};

#[tokio::test]
async fn class_on_a_closed_date_needs_a_confirmation() {
    let studio = create_studio(json!({})).await;
    let class_id = add_class(&studio, "01-11 10:00").await;
    close_dates(&studio, "01-12", "01-12").await;

    edit_class(&studio, &class_id, build_move("01-12 10:00", json!({}))).await.assert_violation("move_has_conflicts");
    let move_preview = get_edit_page(&studio, &class_id).await.submit("/edit", &[("day", "2027-01-12")]).await;
    let fields = [("name", "Workshop"), ("day", "2027-01-12"), ("starts_at", "15:00")];
    let create_preview = studio.owner.get_page("/owner/classes/new").await.submit("/classes", &fields).await;

    let count_classes = async || studio.owner.list_items("/classes?from=2027-01-12").await.len();
    assert_eq!(count_classes().await, 0);
    move_preview.assert_contains("새 날짜는 휴관일이에요").submit("/edit", &[]).await;
    create_preview.assert_contains("휴관일이에요(Repairs)").submit("/classes", &[]).await;
    assert_eq!(count_classes().await, 2);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn closure_leaves_a_class_that_starts_at_that_instant() {
    let studio = create_studio(json!({})).await;
    for time in ["01-09 09:00", "01-09 09:01"] {
        add_class(&studio, time).await;
    }

    close_dates(&studio, "01-09", "01-09").await;

    assert_eq!(collect_field(&studio.owner.list_items("/classes").await, "is_cancelled"), json!([false, true]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn standing_booking_follows_a_class_that_moves_earlier() {
    let studio = create_studio(json!({ "opens_days_ahead": 2 })).await;
    let (member, fridays) = (add_member(&studio, "Mina", json!({})).await, add_rule(&studio, "fri", "19:00").await);
    let rule_id = studio.owner.get_class(&fridays[0]).await["slot_id"].take();
    studio.owner.post("/standing-bookings", json!({ "member_id": member.id, "slot_id": rule_id })).await.assert_ok();
    let list_booked = async || collect_field(&member.list_items("/me/bookings").await, "class_id");

    // The first is open at its new time. The second opens tomorrow, before the job that was due on the 13th.
    edit_class(&studio, &fridays[0], build_move("01-10 19:00", json!({}))).await.assert_ok();
    edit_class(&studio, &fridays[1], build_move("01-12 19:00", json!({}))).await.assert_ok();
    advance_clock(&studio, "01-10 11:58").await;
    assert_eq!(list_booked().await, json!(fridays[..1]));
    advance_clock(&studio, "01-10 11:59").await;

    assert_eq!(list_booked().await, json!(fridays[..2]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn rejected_standing_booking_form_keeps_selected_rule() {
    let studio = create_studio(json!({})).await;
    let member = add_member(&studio, "Mina", json!({})).await;
    add_rule(&studio, "mon", "10:00").await;
    let rule_id = studio.owner.get_class(&add_rule(&studio, "tue", "19:00").await[0]).await["slot_id"].take();
    studio.owner.post("/standing-bookings", json!({ "member_id": member.id, "slot_id": rule_id })).await.assert_ok();

    let page = studio.owner.get_page("/owner/standing?q=Mina").await;
    let error_page = page.submit("/standing", &[("slot_id", rule_id.as_str().unwrap())]).await;

    assert_eq!(
        json!(error_page.assert_contains("이미").select_attributes("option[selected]", "value")),
        json!([rule_id])
    );
    studio.audit_and_close().await;
}

#[tokio::test]
async fn move_over_a_daily_or_weekly_limit_is_a_conflict() {
    for (limit, time, code, message) in [
        ("per_day", "01-11 19:00", "daily_limit", "Mina · 회원권의 하루 한도를 넘어요"),
        ("per_week", "01-17 19:00", "weekly_limit", "Mina · 회원권의 주간 한도를 넘어요"),
    ] {
        let studio = create_studio(json!({})).await;
        let member = add_member(&studio, "Mina", json!({ limit: 1 })).await;
        member.book_class(&add_class(&studio, "01-11 10:00").await).await.assert_ok();
        let class_id = add_class(&studio, "01-18 19:00").await;
        member.book_class(&class_id).await.assert_ok();

        edit_class(&studio, &class_id, build_move(time, json!({}))).await.assert_violation("move_has_conflicts");

        let times = build_move(time, json!({}));
        let [starts_at, ends_at] = ["starts_at", "ends_at"].map(|field| times[field].as_str().unwrap());
        let path = format!("/classes/{class_id}/move-conflicts?starts_at={starts_at}&ends_at={ends_at}");
        assert_eq!(collect_field(&studio.owner.list_items(&path).await, "breaks_limit"), json!([code]));
        let day = format!("2027-{}", &time[..5]);
        get_edit_page(&studio, &class_id).await.submit("/edit", &[("day", &day)]).await.assert_contains(message);
        edit_class(&studio, &class_id, build_move("01-19 19:00", json!({}))).await.assert_ok();
        studio.audit_and_close().await;
    }
}

#[tokio::test]
async fn operators_holiday_on_a_booked_class_is_listed_until_decided() {
    let studio = create_studio(json!({})).await;
    let (owner, mondays) = (&studio.owner, add_rule(&studio, "mon", "10:00").await);
    let member = add_member(&studio, "Mina", json!({})).await;
    for (index, day) in ["2027-01-11", "2027-01-18", "2027-01-25"].into_iter().enumerate() {
        if index < 2 {
            member.book_class(&mondays[index]).await.assert_ok();
        }
        studio.sign_in_admin().await.post("/holidays", json!({ "day": day, "name": "Temporary" })).await.assert_ok();
    }
    studio.run_due_jobs().await;

    assert_eq!(collect_field(&owner.list_items("/holiday-classes").await, "id"), json!(mondays[..2]));
    owner.get_page("/owner").await.assert_contains("휴일에 남아 있는 수업 2개");
    owner.get_page("/owner/decisions").await.assert_contains("휴일에 남아 있는 수업 2개");
    let page = owner.get_page("/owner/closures").await;
    page.submit("/holiday-confirmation", &[]).await.assert_contains("Mat 수업은 휴일에도 진행해요");
    owner.post(&format!("/classes/{}/cancellation", mondays[1]), json!({ "reason": "Holiday" })).await.assert_ok();

    assert_eq!(owner.list_items("/holiday-classes").await.len(), 0);
    assert_starts(&studio, &["01-11 10:00", "02-01 10:00"]).await;
    owner
        .post(&format!("/classes/{}/holiday-confirmation", mondays[3]), json!({}))
        .await
        .assert_violation("nothing_to_decide");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn move_sms_contains_last_notified_start_time() {
    let studio = create_studio(json!({})).await;
    let (member, class_id) = (add_member(&studio, "Mina", json!({})).await, add_class(&studio, "01-11 10:00").await);
    member.book_class(&class_id).await.assert_ok();

    // The first SMS is superseded before it is sent.
    for time in ["01-12 10:00", "01-13 10:00"] {
        edit_class(&studio, &class_id, build_move(time, json!({}))).await.assert_ok();
    }
    studio.run_due_jobs().await;
    edit_class(&studio, &class_id, build_move("01-14 10:00", json!({}))).await.assert_ok();

    let texts = studio.list_texts_to(&member).await;
    assert_eq!(texts.len(), 2, "{texts:?}");
    assert!(texts[0].contains("Single / 1월 13일 (수) 10:00\n변경 전: 1월 11일 (월) 10:00"), "{texts:?}");
    assert!(texts[1].contains("Single / 1월 14일 (목) 10:00\n변경 전: 1월 13일 (수) 10:00"), "{texts:?}");
    studio.audit_and_close().await;
}
