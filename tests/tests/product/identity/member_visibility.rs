use crate::prelude::*;

#[tokio::test]
async fn another_members_private_lesson_is_not_found_by_its_id() {
    let studio = TestStudio::create().await;
    let ([mina, other], [lesson]) =
        (studio.create_members(["Mina", "Other"]).await, studio.create_lessons([60], ("09:00", "18:00"), 1).await);
    let booking = mina.book_appointment(&lesson, "09-02 10:00").await.assert_ok();
    let path = format!("/classes/{}", booking["class_id"].as_str().unwrap());

    for (member, expected_status) in [(&mina, 200), (&other, 404)] {
        let statuses = [
            member.get(&path).await.status,
            member.get(&format!("{path}/terms")).await.status,
            member.get_page(&path).await.response.status,
        ];
        assert_eq!(statuses, [expected_status; 3], "{}", member.name);
    }

    studio.owner.get(&path).await.assert_ok();
    mina.cancel_booking(&booking).await.assert_ok();
    assert_eq!((mina.get(&path).await.status, other.get(&path).await.status), (200, 404));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn owner_who_is_not_a_member_opens_shared_links() {
    let studio = TestStudio::with_settings(json!({ "uses_rentals": true })).await;

    for link in [format!("/classes/{}", studio.create_class("09-01 19:00").await), "/rentals".into()] {
        let page = Page::send_and_follow(&studio.owner, studio.owner.build_page_request(Method::GET, &link)).await;

        assert_eq!((page.path, page.response.status), (format!("/owner{link}"), 200));
    }
    studio.audit_and_close().await;
}

#[tokio::test]
async fn member_cannot_read_another_members_name_phone_or_records() {
    let studio = TestStudio::create().await;
    let [other_member, jisoo] = studio.create_members(["Rival", "Jisoo"]).await;
    let (mut class, hold) = studio.create_accepted_offer("09-01 19:00", &[&other_member, &jisoo]).await;
    class.cancel_one_booking().await;
    let (offer, class_path) = (jisoo.get_latest_offer().await, format!("/classes/{}", class.id));

    let mut response_bodies = String::new();
    for path in [
        "/classes",
        &class_path,
        &format!("{class_path}/terms"),
        "/me/offers",
        "/me/waitlist",
        &format!("/offers/{}", get_id(&offer)),
    ] {
        response_bodies += &jisoo.get(path).await.assert_ok().to_string();
    }
    for path in ["/", &class_path, "/me", offer["path"].as_str().unwrap()] {
        response_bodies += &jisoo.get_page(path).await.assert_contains("Reformer").response.text;
    }

    for secret in ["Rival", "Seated", "010-0000", "****", "8210000", &other_member.id, get_id(&hold)] {
        assert!(!response_bodies.contains(secret), "a response to the member contains {secret}");
    }
    let pass = get_id(&other_member.list_passes().await[0]).to_owned();
    for path in [
        format!("/bookings/{}", get_id(&hold)),
        format!("/members/{}/passes", other_member.id),
        format!("/passes/{pass}/ledger"),
    ] {
        jisoo.get(&path).await.assert_not_found();
    }
    jisoo.cancel_booking(&hold).await.assert_not_found();
    for path in ["/members", "/approvals", &format!("{class_path}/roster")] {
        jisoo.get(path).await.assert_error(403, "wrong_role");
    }
    assert_eq!(jisoo.get_page(&format!("/owner{class_path}")).await.response.status, 403);
    assert!(!studio.owner.get("/members").await.text.contains("0000-1"), "phone numbers must be masked for the owner");
    studio.audit_and_close().await;
}
