//! One acceptance test per customer requirement of the core booking flow, run through the HTML pages.

use crate::prelude::*;

async fn load_offer_page(member: &TestClient) -> Page {
    member.get_page(member.get_latest_offer().await["path"].as_str().unwrap()).await
}

async fn book_and_load_cancellation_page(member: &TestClient, class: &str) -> Page {
    member.get_page(&format!("/bookings/{}/cancellation", get_id(&member.book_class(class).await.assert_ok()))).await
}

/// Creates a full class at 19:00 today, with an open offer to the first waitlisted member.
async fn create_open_offer() -> (TestStudio, FullClass, [TestClient; 2]) {
    let studio = TestStudio::create().await;
    let waitlisted = studio.create_members(["Jisoo", "Hana"]).await;
    let mut class = studio.create_full_class("08-31 19:00", &waitlisted.each_ref()).await;
    class.cancel_one_booking().await;
    (studio, class, waitlisted)
}

#[tokio::test]
async fn member_signs_in_from_a_shared_booking_link() {
    let studio = TestStudio::create().await;
    let (mina, visitor) = (studio.create_member("Mina").await, studio.create_anonymous_client());
    let link = format!("/classes/{}", studio.create_class("09-01 19:00").await);

    let sign_in = visitor.get_page(visitor.get_page(&link).await.response.header("location")).await;
    TestResponse::send(sign_in.build_form_request("/sign-in", &[("phone", &mina.phone)])).await;
    let code = extract_sign_in_code(&studio.list_texts_to(&mina).await[0]);
    let form =
        [("phone", &mina.phone), ("code", &code), ("next", &sign_in.select_attributes("[name=next]", "value")[0])];
    let signed_in = TestResponse::send(visitor.build_page_request(Method::POST, "/sign-in/code").form(&form)).await;

    assert_eq!(signed_in.header("location"), link);
    let cookie = signed_in.header("set-cookie").split(';').next().unwrap();
    assert!(
        TestResponse::send(visitor.build_request(Method::GET, &link).header("cookie", cookie))
            .await
            .text
            .contains("Mina")
    );
    studio.audit_and_close().await;
}

#[tokio::test]
async fn member_books_an_available_class_from_the_list() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member("Mina").await;
    studio.create_class("09-01 19:00").await;

    let class = mina.get_page(&mina.get_page("/").await.select_attributes("a:has(.seats-free)", "href")[0]).await;

    class.submit("/bookings", &[]).await.assert_contains("예약 확정").assert_contains("9회 남음");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn member_joins_a_waitlist_and_sees_the_position() {
    let (studio, class, _) = create_open_offer().await;

    let page = studio.create_member("Yuna").await.get_page(&format!("/classes/{}", class.id)).await;

    page.submit("/waitlist", &[]).await.assert_contains("대기 3번 / 3명");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn cancellation_requires_a_reason_and_stores_the_note() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member("Mina").await;
    for time in ["09-01 19:00", "08-31 19:00"] {
        let page = book_and_load_cancellation_page(&mina, &studio.create_class(time).await).await;

        assert_eq!(page.submit("/cancellation", &[]).await.response.status, 422);
        page.submit("/cancellation", &[("reason", "personal"), ("note", "출장")]).await;
    }
    assert_eq!(collect_field(&mina.list_items("/me/bookings").await, "note"), json!(["출장", "출장"]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn cancellation_page_shows_the_free_deadline_and_whether_it_has_passed() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member("Mina").await;

    book_and_load_cancellation_page(&mina, &studio.create_class("08-31 21:01").await)
        .await
        .assert_contains("지금은 무료 취소")
        .assert_contains("2026년 8월 31일 09:01");
    book_and_load_cancellation_page(&mina, &studio.create_class("08-31 19:00").await)
        .await
        .assert_contains("무료 취소 마감(2026년 8월 31일 07:00)이 지났어요");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn member_accepts_or_declines_from_the_sms_link() {
    let (studio, _, waitlisted) = create_open_offer().await;
    let get_offer_path = async |member| {
        extract_link(&studio.list_texts_to(member).await[0]).replace(&format!("http://{}", studio.owner.host), "")
    };

    let decline = format!("{}/decline", get_offer_path(&waitlisted[0]).await);
    assert_eq!(
        waitlisted[0]
            .get_page(&get_offer_path(&waitlisted[0]).await)
            .await
            .select_attributes("form[action$=decline]", "action"),
        [decline.as_str()]
    );
    TestResponse::send(waitlisted[0].build_page_request(Method::POST, &decline)).await;
    waitlisted[1].get_page(&get_offer_path(&waitlisted[1]).await).await.submit("/acceptance", &[]).await;

    assert_eq!(
        (&waitlisted[0].get_latest_offer().await["status"], &waitlisted[1].get_latest_offer().await["status"]),
        (&json!("declined"), &json!("accepted"))
    );
    studio.audit_and_close().await;
}

#[tokio::test]
async fn expired_or_used_offer_link_shows_its_status() {
    let (studio, _, [jisoo, hana]) = create_open_offer().await;
    let expired = load_offer_page(&jisoo).await.path;
    studio.advance_clock_to("08-31 10:00").await;
    let used = load_offer_page(&hana).await.path;
    hana.decline_offer().await.assert_ok();

    jisoo.get_page(&expired).await.assert_contains("2026년 8월 31일 10:00에 수락 기한이 지났어요");
    hana.get_page(&used).await.assert_contains("2026년 8월 31일 10:00에 거절했어요");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn owner_creates_and_edits_a_class() {
    let studio = TestStudio::create().await;
    let form = studio.owner.get_page("/owner/classes/new").await;
    form.submit("/classes", &[("name", "Mat"), ("day", "2026-09-01"), ("starts_at", "19:00")]).await;
    let class = get_id(&studio.owner.list_items("/classes").await[0]).to_owned();

    let changes = [
        ("name", "Chair"),
        ("day", "2026-09-02"),
        ("starts_at", "07:30"),
        ("capacity", "8"),
        ("booking_open", ""),
        ("waitlist_open", ""),
    ];
    studio.owner.get_page(&format!("/owner/classes/{class}/edit")).await.preview_and_confirm("/edit", &changes).await;

    let saved = studio.owner.get_class(&class).await;
    let fields = ["name", "starts_at", "capacity", "booking_open", "waitlist_open"].map(|field| saved[field].clone());
    assert_eq!(json!(fields), json!(["Chair", to_json_instant("09-02 07:30"), 8, false, false]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn day_page_shows_bookings_waitlist_offers_and_pending_approvals() {
    let (studio, mut class, [jisoo, _]) = create_open_offer().await;
    jisoo.accept_offer().await.assert_ok();
    class.cancel_one_booking().await;

    let day = studio.owner.get_page("/owner?day=2026-08-31").await;

    day.assert_contains("3/5")
        .assert_contains("승인 필요 1")
        .assert_contains("응답 기다리는 중 1")
        .assert_contains("대기 1명");
    studio
        .owner
        .get_page(&day.select_attributes("#lessons .lesson > a", "href")[0])
        .await
        .assert_contains("Jisoo 승인 필요")
        .assert_contains("1 Hana");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn owner_approves_or_rejects_an_acceptance() {
    let (studio, _, waitlisted) = create_open_offer().await;
    for (member, decision, status) in [(&waitlisted[0], "reject", "rejected"), (&waitlisted[1], "approve", "confirmed")]
    {
        let pending_booking = member.accept_offer().await.assert_ok();

        studio
            .owner
            .get_page("/owner/decisions")
            .await
            .submit("/approval", &[("decision", decision), ("reason", "Level")])
            .await;

        assert_eq!(member.get_booking(&pending_booking).await["status"], status);
    }
    studio.audit_and_close().await;
}

#[tokio::test]
async fn owner_sees_pass_balance_and_ledger() {
    let (studio, class, _) = create_open_offer().await;

    let member = studio.owner.get_page(&format!("/owner/members/{}", class.booked[0].0.id)).await;

    studio
        .owner
        .get_page(&member.assert_contains("9회 남음").select_attributes(".pass", "href")[0])
        .await
        .assert_contains("예약 차감")
        .assert_contains("10 → 9");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn owner_charges_or_waives_a_late_cancellation_with_a_reason() {
    let (studio, mut class, _) = create_open_offer().await;
    class.cancel_one_booking().await;

    for decision in ["charge", "waive"] {
        studio
            .owner
            .get_page("/owner/decisions")
            .await
            .submit("/charge", &[("decision", decision), ("reason", decision)])
            .await;
    }

    let reasons = "select b.charge || ' ' || n.body from history h join note n on n.id = h.note_id join booking b on b.id = h.subject_id order by h.id";
    assert_eq!(studio.query_column(reasons).await, ["deducted charge", "none waive"]);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn waiver_references_the_original_ledger_entry() {
    let (studio, class, _) = create_open_offer().await;
    let (member, booking) = &class.booked[0];
    studio.advance_clock_to("08-31 20:00").await;
    studio.owner.mark_attendance(booking, "no_show").await.assert_ok();

    studio
        .owner
        .get_page(&format!("/owner/bookings/{}", get_id(booking)))
        .await
        .submit("/charge", &[("reason", "Hospital")])
        .await;

    let ledger = member.list_ledger_entries().await;
    assert_eq!((collect_field(&ledger, "change"), &ledger[2]["reverses"]), (json!([10, -1, 1]), &ledger[1]["id"]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn owner_records_attendance_and_no_shows() {
    let (studio, class, _) = create_open_offer().await;
    studio.advance_clock_to("08-31 20:00").await;
    let page = studio.owner.get_page(&format!("/owner/classes/{}", class.id)).await;

    for ((member, booking), status) in class.booked.iter().zip(["attended", "late", "no_show", "on_hold"]) {
        page.submit(&format!("{}/attendance", get_id(booking)), &[("status", status)]).await;
        assert_eq!(member.get_booking(booking).await["attendance"], status);
    }
    studio.audit_and_close().await;
}

#[tokio::test]
async fn corrections_preserve_the_original_ledger_entries() {
    let (studio, class, _) = create_open_offer().await;
    let ((member, booking), missed) = (&class.booked[0], studio.create_member("Missed").await);
    let originals = member.list_ledger_entries().await;

    for (page, action, input) in [
        (format!("/owner/bookings/{}", get_id(booking)), "/duplicate", ("before", "confirmed")),
        (
            format!("/owner/classes/{}/members/{}/missed-place", class.id, missed.id),
            "/missed-place",
            ("requested_at", "08:00"),
        ),
        (format!("/passes/{}", booking["pass_id"].as_str().unwrap()), "/wrong-count", ("after", "7")),
    ] {
        studio
            .owner
            .get_page(&page)
            .await
            .submit(action, &[input, ("reason", "Input error")])
            .await
            .assert_contains("이력을 남겼어요");
    }

    assert_eq!((&member.list_ledger_entries().await[..2], member.count_remaining_uses().await), (&originals[..], 7));
    assert_eq!(studio.owner.get_page("/owner/corrections").await.select_texts(".entry").len(), 3);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn freed_seat_sends_an_offer_link_to_the_first_waitlisted_member() {
    let (studio, _, [jisoo, hana]) = create_open_offer().await;

    assert!(extract_link(&studio.list_texts_to(&jisoo).await[0]).ends_with(&load_offer_page(&jisoo).await.path));
    assert_eq!(studio.list_texts_to(&hana).await.len(), 0);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn offer_timeout_is_one_hour_then_ten_minutes_within_two_hours_of_class() {
    let (studio, _, [jisoo, hana]) = create_open_offer().await;
    studio.advance_clock_without_jobs("08-31 17:00");
    studio.advance_clock_to("08-31 17:01").await;
    assert_eq!(jisoo.get_latest_offer().await["deadline"], to_json_instant("08-31 18:00"));

    jisoo.decline_offer().await.assert_ok();

    assert_eq!(hana.get_latest_offer().await["deadline"], to_json_instant("08-31 17:11"));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn unanswered_offer_expires_and_the_next_member_is_notified() {
    let (studio, _, [jisoo, hana]) = create_open_offer().await;

    studio.advance_clock_to("08-31 10:00").await;

    assert_eq!(
        (&jisoo.get_latest_offer().await["status"], studio.list_texts_to(&hana).await.len()),
        (&json!("expired"), 1)
    );
    studio.audit_and_close().await;
}

#[tokio::test]
async fn concurrent_bookings_never_exceed_capacity_or_duplicate() {
    let studio = TestStudio::create().await;
    let (members, class) =
        (studio.create_members(["A", "B", "C", "D", "E", "F", "G"]).await, studio.create_class("09-01 19:00").await);

    join_all(members.iter().chain(&members).map(|member| member.book_class(&class))).await;

    assert_eq!(studio.query_column("select count(*) || ' ' || count(distinct member_id) from booking").await, ["5 5"]);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn confirmation_approval_and_deduction_are_atomic() {
    let (studio, _, [jisoo, _]) = create_open_offer().await;
    let pending_booking = jisoo.accept_offer().await.assert_ok();
    studio.query_column("alter table ledger_entry add constraint broken check (kind <> 'approval')").await;

    studio.owner.approve_booking(&pending_booking).await.assert_error(500, "internal");

    assert_eq!(
        (
            &jisoo.get_booking(&pending_booking).await["status"],
            studio.count_rows("history where event = 'approved'").await
        ),
        (&json!("awaiting_approval"), 0)
    );
    studio.query_column("alter table ledger_entry drop constraint broken").await;
    assert_eq!(
        (
            &studio.owner.approve_booking(&pending_booking).await.assert_ok()["status"],
            jisoo.count_remaining_uses().await
        ),
        (&json!("confirmed"), 9)
    );
    studio.audit_and_close().await;
}
