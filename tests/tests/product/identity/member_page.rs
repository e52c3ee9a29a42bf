//! A member's assigned instructor, and the member's page at the desk.

use crate::prelude::*;

#[tokio::test]
async fn assigned_instructor_is_set_by_form_and_json_kept_by_a_merge_and_exported() {
    let studio = TestStudio::create().await;
    let (owner, kept) = (&studio.owner, studio.create_member("Kept").await);
    assert!(owner.get_page("/owner/members/new").await.select_texts("[name=instructor_id]").is_empty());
    let instructor = owner.post("/resources", json!({ "name": "Pine" })).await.assert_ok();
    let room = owner.post("/resources", json!({ "name": "Hall", "kind": "room" })).await.assert_ok();
    let kept_path = format!("/members/{}", kept.id);
    owner.patch(&kept_path, json!({ "instructor_id": room["id"] })).await.assert_invalid_field("instructor_id");
    owner
        .post("/members", json!({ "name": "Mina", "instructor_id": kept.id }))
        .await
        .assert_invalid_field("instructor_id");

    let form = owner.get_page("/owner/members/new").await;
    let duplicate = form.submit("/members", &[("name", "Duplicate"), ("instructor_id", get_id(&instructor))]).await;
    let duplicate_id = duplicate.assert_contains("담당 Pine").path.rsplit('/').next().unwrap();
    let merged = owner.post(&format!("{kept_path}/merge"), json!({ "duplicate_id": duplicate_id })).await.assert_ok();

    assert_eq!(merged["instructor_id"], instructor["id"]);
    assert!(String::from_utf8(owner.export_data("members", "csv").await).unwrap().contains(",Pine"));
    assert_eq!(kept.post("/me/data", json!({})).await.assert_ok()["instructor"], "Pine");
    owner
        .get_page(&format!("/owner{kept_path}/edit"))
        .await
        .submit("/edit", &[("memo", "Knee")])
        .await
        .assert_contains("담당 Pine");
    assert_eq!(
        owner.patch(&kept_path, json!({ "name": "Renamed" })).await.assert_ok()["instructor_id"],
        instructor["id"]
    );
    assert_eq!(
        owner.patch(&kept_path, json!({ "instructor_id": null })).await.assert_ok()["instructor_id"],
        Value::Null
    );
    studio.audit_and_close().await;
}

#[tokio::test]
async fn front_desk_sells_a_pass_and_every_link_on_the_page_opens() {
    let studio = TestStudio::create().await;
    let (desk, mina) = (studio.create_front_desk("Desk").await, studio.create_member_without_pass("Mina").await);
    let pass_type =
        studio.owner.post("/pass-types", json!({ "name": "Ten", "total": 10, "days": 30 })).await.assert_ok();
    let class = studio.create_class("09-01 19:00").await;
    studio.owner.book_for_member(&mina, &class, json!({ "reason": "Trial" })).await.assert_ok();
    let page = desk.get_page(&format!("/owner/members/{}", mina.id)).await;

    let page = page.submit("/from-type", &[("pass_type_id", get_id(&pass_type))]).await;
    let page = page.assert_contains("Mina 님에게 Ten 회원권을 등록했어요").submit("/renewal", &[]).await;

    for link in
        page.assert_contains("Mina 님의 Ten 회원권을 재등록했어요").select_attributes("main a[href^='/']", "href")
    {
        assert_eq!(desk.get_page(&link).await.response.status, 200, "{link}");
    }
    studio.audit_and_close().await;
}

#[tokio::test]
async fn used_pass_offers_no_voiding() {
    let studio = TestStudio::create().await;
    let (owner, mina) = (&studio.owner, studio.create_member("Mina").await);
    let pass_path = format!("/passes/{}", get_id(&mina.list_passes().await[0]));
    mina.book_class(&studio.create_class("08-31 19:00").await).await.assert_ok();
    let count_void_links = async || owner.get_page(&pass_path).await.select_texts("a[href$=void]").len();
    assert_eq!(count_void_links().await, 1);

    studio.advance_clock_to("08-31 20:00").await;

    assert_eq!(count_void_links().await, 0);
    let page = owner.get_page(&format!("/owner{pass_path}/void")).await;
    assert!(page.assert_contains("등록을 취소할 수 없어요").select_texts("form[action$=void]").is_empty());
    studio.audit_and_close().await;
}
