use std::collections::BTreeSet;

use crate::prelude::*;

#[tokio::test]
async fn owner_creates_member_pass_and_class_with_forms() {
    let studio = TestStudio::create().await;

    let form = studio.owner.get_page("/owner/members/new").await;
    let member = form.submit("/members", &[("name", "김사과"), ("phone", "010 0000 2000")]).await;
    let new_pass = studio
        .owner
        .get_page(&member.assert_contains("010-****-2000").select_attributes("a[href$=passes]", "href")[0])
        .await;
    new_pass.submit("/passes", &[("name", "그룹 20회"), ("total", "20")]).await.assert_contains("20회 남음");
    let form = studio.owner.get_page("/owner/classes/new?day=2026-09-01").await;
    form.submit("/classes", &[("name", "리포머"), ("starts_at", "19:00"), ("instructor", "솔잎")])
        .await
        .assert_contains("0/5");

    let timetable = studio.sign_in("010-0000-2000").await.get_page("/").await;
    timetable.assert_contains("2026년 11월 29일까지").assert_contains("19:00 리포머 솔잎 5자리 남음");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn rejected_form_keeps_inputs_and_shows_a_localized_field_error() {
    let studio = TestStudio::create().await;
    let form = studio.owner.get_page("/owner/classes/new").await;
    let inputs = [("name", "\"리포머\""), ("starts_at", "19:00"), ("capacity", "16")];

    let refused = form.submit("/classes", &inputs).await;

    assert_eq!(refused.response.status, 422);
    assert_eq!(refused.select_texts("label:has([aria-invalid])"), ["정원 5 이상 15 이하여야 해요."]);
    assert_eq!(refused.select_attributes("[name=name]", "value"), ["\"리포머\""]);
    for (field, value, label) in [
        ("capacity", "many", "정원"),
        ("name", " ", "수업 이름"),
        ("minutes", "0", "수업 시간(분)"),
        ("day", "2026-13-01", "날짜"),
    ] {
        let resubmitted = refused.submit("/classes", &[("capacity", "5"), (field, value)]).await;
        assert_eq!(resubmitted.select_texts("label:has([aria-invalid]) > span"), [label]);
    }

    let english =
        TestResponse::send(form.build_form_request("/classes", &inputs).header("accept-language", "en-US")).await;
    assert!(english.text.contains("This must be from 5 to 15."));
    refused.submit("/classes", &[("capacity", "15")]).await.assert_contains("수업을 추가했어요");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn form_submitted_after_sign_out_redirects_to_sign_in_with_next() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member("Mina").await;
    let path = format!("/classes/{}", studio.create_class("09-01 19:00").await);
    let page = mina.get_page(&path).await;
    page.submit("/sign-out", &[]).await;

    let sign_in = page.submit("/bookings", &[]).await;

    assert_eq!(sign_in.select_attributes("[name=next]", "value"), [path]);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn rejected_studio_form_keeps_the_selected_plan() {
    let studio = TestStudio::create().await;
    studio.assign_new_plan(json!({})).await;
    let form = studio.sign_in_admin().await.get_page("/studios/new").await;
    let plan_id = form.select_attributes("[name=plan_id] option", "value").pop().unwrap();
    let inputs = [("slug", "moon"), ("name", "Taken"), ("owner_name", "Sample"), ("owner_phone", "010-0000-2000")];

    let refused = form.submit("/studios/new", &[&inputs[..], &[("plan_id", &plan_id)]].concat()).await;

    assert_eq!((refused.response.status, refused.select_attributes("option[selected]", "value")), (409, vec![plan_id]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn success_message_is_shown_once() {
    let studio = TestStudio::create().await;
    let (mina, class, browser) =
        (studio.create_member("Mina").await, studio.create_class("09-01 19:00").await, Browser::launch().await);
    let count_messages = async || browser.execute_script("return document.querySelectorAll('.flash').length").await;
    browser.open_as(&mina, "en", &format!("/classes/{class}")).await;
    browser.execute_script("document.querySelector('form[action$=bookings] button').click()").await;
    wait_until(async || {
        browser.evaluates_to_true("return document.readyState == 'complete' && location.pathname == '/me'").await
    })
    .await;
    assert_eq!(count_messages().await, 1);

    mina.cancel_booking(&mina.list_items("/me/bookings").await[0]).await.assert_ok();
    wait_until(async || count_messages().await == 0).await;

    browser.open_url(&format!("http://{}/me?done=booked", mina.host)).await;
    assert_eq!(count_messages().await, 0);
    studio.audit_and_close().await;
}

/// Crawls every link of each role, in a populated studio with HTML markup in every name and note.
pub async fn crawl_all_pages() -> (TestStudio, Vec<(TestClient, Page)>) {
    const MARKUP: &str = "<img src=x onerror=\"a\">{{ 1 }}{ $x }";
    let studio = TestStudio::with_settings(json!({ "uses_appointments": true, "uses_rentals": true })).await;
    let [rejected, held, offered, waiting] = studio.create_members([MARKUP; 4]).await;
    let (mut class, hold) = studio.create_accepted_offer("09-01 19:00", &[&rejected, &held, &offered, &waiting]).await;
    studio
        .owner
        .patch(&format!("/classes/{}", class.id), json!({ "name": MARKUP, "instructor": MARKUP }))
        .await
        .assert_ok();
    studio.owner.decide_approval(&hold, json!({ "decision": "reject", "reason": MARKUP })).await.assert_ok();
    held.accept_offer().await.assert_ok();
    class.cancel_one_booking().await;
    studio
        .issue_pass(&held, json!({ "name": MARKUP, "total": null, "unlimited": true, "ends_on": "2026-10-01" }))
        .await;
    let owner = &studio.owner;
    owner.patch(&format!("/members/{}", held.id), json!({ "memo": format!("</textarea>{MARKUP}") })).await.assert_ok();
    owner.post("/pass-types", json!({ "name": MARKUP, "total": 10, "days": 30, "price": 1_050_000 })).await.assert_ok();
    owner
        .post(
            "/weekly-slots",
            json!({ "name": MARKUP, "days": ["mon"], "time": "07:00", "minutes": 50, "capacity": 5 }),
        )
        .await
        .assert_ok();
    owner.post("/holidays", json!({ "name": MARKUP, "day": "2026-09-04" })).await.assert_ok();
    let hold = json!({ "from": "2026-08-30", "through": "2026-09-02", "reason": MARKUP });
    owner.post(&format!("/passes/{}/holds", get_id(&rejected.list_passes().await[0])), hold).await.assert_ok();
    let count = json!({ "before": 10, "after": 11, "reason": MARKUP });
    owner
        .post(&format!("/passes/{}/corrections/wrong-count", get_id(&waiting.list_passes().await[0])), count)
        .await
        .assert_ok();
    let (late, cancelled) = (studio.create_class("08-31 12:00").await, studio.create_class("08-31 15:00").await);
    held.cancel_booking(&held.book_class(&late).await.assert_ok()).await.assert_ok();
    held.book_class(&cancelled).await.assert_ok();
    owner.post(&format!("/classes/{cancelled}/cancellation"), json!({ "reason": MARKUP })).await.assert_ok();
    let walk_in =
        owner.book_for_member(&offered, &studio.create_class("08-31 08:30").await, json!({})).await.assert_ok();
    owner.mark_attendance(&walk_in, "no_show").await.assert_ok();
    let [lesson] = studio.create_lessons([60], ("09:00", "11:00"), 1).await;
    waiting.book_appointment(&lesson, "09-02 09:00").await.assert_ok();
    let series = lesson.build_desk_body("09-03 10:00", &[&waiting], &json!({ "week_count": 2 }));
    owner.post("/appointment-series", series).await.assert_ok();
    let last_booking = waiting.list_items("/me/bookings").await.pop().unwrap();
    let series_path = format!("/owner/lessons/{}/series", get_id(&last_booking["class"]));
    let invitation =
        json!({ "name": MARKUP, "phone": INSTRUCTOR_PHONE, "role": "instructor", "resource_id": lesson.resource });
    owner.post("/staff", invitation).await.assert_ok();
    let instructor = studio.sign_in(INSTRUCTOR_PHONE).await;
    waiting.put("/me/consents/health", json!({ "is_granted": true })).await.assert_ok();
    for kind in ["cautions", "lesson-notes"] {
        owner.post(&format!("/members/{}/{kind}", waiting.id), json!({ "text": MARKUP })).await.assert_ok();
    }
    waiting.request_rental(&studio.create_locker_type(2).await, "09-02", "09-04").await.assert_ok();
    let substitute_id = studio.create_resource(&format!("{MARKUP}2"), "instructor").await;
    let covered = studio.create_class_taught_by("Willow", "09-03 15:00").await;
    studio.cover_lesson(&covered, &substitute_id).await.assert_ok();
    let import = owner.upload_roster(format!("Name,Phone\n{MARKUP},010-0000-3000\nMina,12").as_bytes()).await;
    studio.run_due_jobs().await;

    // Date navigation links are unbounded, so the crawl skips them and starts from the pages that only they reach.
    let dated_paths = [
        "/owner?day=2026-09-01",
        "/owner/calendar?view=day&day=2026-09-02",
        "/owner/classes/new",
        "/owner/lessons/new",
    ];
    let (admin, console_visitor) =
        (studio.sign_in_admin().await, TestClient::anonymous("admin.localhost", studio.port));
    let mut pages = Vec::new();
    for client in [
        owner,
        &rejected,
        &held,
        &offered,
        &waiting,
        &class.booked[0].0,
        &studio.create_anonymous_client(),
        &admin,
        &console_visitor,
    ] {
        let mut start_paths = Vec::new();
        if client.host == owner.host {
            start_paths.extend(dated_paths.map(String::from));
        }
        if client.id == owner.id && client.token.is_some() {
            start_paths.extend([import.path.clone(), series_path.clone(), "/owner/setup".to_owned()]);
        }
        pages.extend(crawl_from(client, start_paths, &[]).await);
    }
    pages.extend(crawl_from(&instructor, vec!["/owner/teaching?day=2026-09-02".into()], &[]).await);
    (studio, pages)
}

/// Returns the home page, the sign-in page and `paths` as `client` sees them, and every page that their links reach.
/// It follows no link that contains one of `skipped_ids`.
pub async fn crawl_from(client: &TestClient, paths: Vec<String>, skipped_ids: &[String]) -> Vec<(TestClient, Page)> {
    let (mut pending, mut seen, mut pages) =
        ([vec!["/".into(), "/sign-in".into()], paths].concat(), BTreeSet::new(), Vec::new());
    while let Some(path) = pending.pop() {
        let page = client.get_page(&path).await;
        let links = page
            .select_attributes("a[href^='/']:not([href^='/api/'], [href*='?month='])", "href")
            .into_iter()
            .filter(|link| !["day=", "week=", "view=", "sort=", "template", "#"].iter().any(|part| link.contains(part)))
            .filter(|link| !skipped_ids.iter().any(|id| link.contains(id.as_str())));
        pending.extend(links.filter(|link| seen.insert(link.clone())));
        pages.push((client.clone(), page));
    }
    pages
}

#[tokio::test]
async fn every_page_renders_in_both_languages_and_escapes_user_input() {
    let (studio, pages) = crawl_all_pages().await;

    for (client, Page { path, response: reply, .. }) in &pages {
        let english =
            TestResponse::send(client.build_page_request(Method::GET, path).header("accept-language", "en")).await;
        assert!([200, 303, 403].contains(&reply.status) && english.status == reply.status, "{path}");
        assert!(!reply.text.contains("<img") && !english.text.contains("<img"), "{path}");
        // The language's own name, and the example of a holiday's Korean name.
        let translated = english.text.replace("한국어", "").replace("placeholder=\"임시공휴일\"", "");
        assert!(!translated.contains(|letter| ('가'..='힣').contains(&letter)), "{path}");
    }
    let rendered_count = pages.iter().filter(|(_, page)| page.response.status == 200).count();
    assert!(rendered_count > 50, "{rendered_count}");
    studio.audit_and_close().await;
}
