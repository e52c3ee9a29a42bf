use crate::prelude::*;

#[tokio::test]
async fn removed_owner_who_is_not_a_member_can_be_erased() {
    let studio = TestStudio::create().await;
    let owner = &studio.owner;
    let mut ids = Vec::new();
    for (name, phone) in [("Zebulah", "010-0000-2000"), ("Quillon", "010-0000-2001")] {
        owner.post("/owners", json!({ "name": name, "phone": phone })).await.assert_ok();
        let co_owner = studio.sign_in(phone).await;
        co_owner.post("/members", json!({ "name": "Mina" })).await.assert_ok();
        owner.post(&format!("/members/{}/erasure", co_owner.id), json!({})).await.assert_violation("is_an_owner");
        ids.push(co_owner.id);
    }
    for id in &ids {
        owner
            .get_page(&format!("/owner/staff/{id}"))
            .await
            .submit(&format!("/{id}/removal"), &[])
            .await
            .assert_contains("직원에서 제외했어요");
    }
    assert_eq!(collect_field(&owner.list_items("/former-owners").await, "name"), json!(["Quillon", "Zebulah"]));

    owner.post(&format!("/members/{}/erasure", ids[0]), json!({})).await.assert_ok();
    let links = owner.get_page("/owner/staff").await.select_attributes("a[href$=erasure]", "href");
    assert_eq!(links, [format!("/owner/members/{}/erasure", ids[1])]);
    owner
        .get_page(&links[0])
        .await
        .assert_contains("Quillon")
        .submit("/erasure", &[])
        .await
        .assert_contains("삭제했어요");

    let dump = studio.dump_rows().await;
    assert_eq!(
        ["Zebulah", "Quillon", "1000002000", "1000002001"].map(|identifier| dump.contains(identifier)),
        [false; 4]
    );
    assert_eq!(owner.list_items("/former-owners").await.len(), 0);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn erasure_lists_active_passes_and_owed_uses() {
    let studio = TestStudio::create().await;
    let (owner, mina) = (&studio.owner, studio.create_member_without_pass("Mina").await);
    owner
        .book_for_member(&mina, &studio.create_class("08-31 08:00").await, json!({ "reason": "Pays later" }))
        .await
        .assert_ok();
    studio.issue_pass(&mina, json!({ "name": "Expired", "ends_on": "2026-08-20" })).await;
    let path = format!("/members/{}/erasure", mina.id);
    let stale_page = owner.get_page(&format!("/owner{path}")).await;
    studio.issue_pass(&mina, json!({ "name": "Autumn" })).await;

    let current_page = stale_page.assert_contains("1회 있어요").submit("/erasure", &[]).await;

    assert_eq!(current_page.select_texts(".outcome .pass b"), ["Autumn"]);
    let preview = owner.get(&path).await.assert_ok();
    assert_eq!((&preview["name"], &preview["uses_owed"]), (&json!("Mina"), &json!(1)));
    let erased = owner.post(&path, json!({})).await.assert_ok();
    assert_eq!(collect_field(erased["live_passes"].as_array().unwrap(), "name"), json!(["Autumn"]));
    assert_eq!((&erased["is_erased"], &erased["uses_owed"]), (&json!(true), &json!(1)));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn erased_or_merged_record_offers_no_action() {
    let studio = TestStudio::create().await;
    let (owner, [kept, duplicate]) = (&studio.owner, studio.create_members(["Mina", "Mina K"]).await);
    owner.post(&format!("/members/{}/merge", kept.id), json!({ "duplicate_id": duplicate.id })).await.assert_ok();
    let count_actions = async |member: &TestClient| {
        let page = owner.get_page(&format!("/owner/members/{}", member.id)).await;
        let edit_page = owner.get_page(&format!("{}/edit", page.path)).await;
        [
            page.select_texts("main form[method=post], main a[href$=edit]").len(),
            edit_page.select_texts("main form").len(),
        ]
    };
    assert!(!count_actions(&kept).await.contains(&0));
    assert_eq!(count_actions(&duplicate).await, [0, 0]);

    owner.post(&format!("/members/{}/erasure", kept.id), json!({})).await.assert_ok();

    assert_eq!(count_actions(&kept).await, [0, 0]);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn erasure_clears_only_uploads_that_contain_the_member() {
    let studio = TestStudio::create().await;
    let (owner, mina) = (&studio.owner, studio.create_member("Mina Kim").await);
    let unrelated = owner.upload_roster(b"name,phone\nSora Kim,010-0000-2001").await;
    let by_phone = owner.upload_roster(b"name,phone\nOther spelling,+82 10 0000 1001").await;
    let by_name = owner.upload_roster(b"name,phone,memo\nKIM,010-0000-2002,mina").await;

    owner.post(&format!("/members/{}/erasure", mina.id), json!({})).await.assert_ok();

    for preview in [by_phone, by_name] {
        preview.submit(&preview.path, &[]).await.assert_contains("한 회원의 개인정보를 삭제해서");
    }
    unrelated.submit(&unrelated.path, &[]).await;
    assert_eq!(collect_field(&owner.list_items("/members").await, "name"), json!(["Sora Kim"]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn erasure_removes_name_and_phone_from_database_and_preserves_totals() {
    let studio = TestStudio::create().await;
    let (owner, member, duplicate) =
        (&studio.owner, studio.create_member("Zebulah").await, studio.create_member("Zebulah Kim").await);
    let post_with_key = |key, path: &str, body| {
        TestResponse::send(owner.build_api_request(Method::POST, path).header("Idempotency-Key", key).json(&body))
    };
    post_with_key("merge", &format!("/members/{}/merge", member.id), json!({ "duplicate_id": duplicate.id }))
        .await
        .assert_ok();
    owner.patch(&format!("/members/{}", member.id), json!({ "memo": "Zebulah's knee" })).await.assert_ok();
    let (_, hold) = studio.create_accepted_offer("08-31 19:00", &[&member]).await;
    owner.approve_booking(&hold).await.assert_ok();
    member.post("/auth/code", json!({ "phone": member.phone })).await.assert_ok();
    member.get_page("/me/account").await.submit("/me/erasure", &[("is_wanted", "true")]).await;
    owner.upload_roster(format!("name,phone\nZebulah,{}", member.phone).as_bytes()).await;
    owner.post(&format!("/members/{}/erasure", member.id), json!({})).await.assert_violation("has_upcoming_places");
    member
        .post(
            &format!("/bookings/{}/cancellation", get_id(&hold)),
            json!({ "reason": "health", "note": "Zebulah here" }),
        )
        .await
        .assert_ok();
    studio.run_due_jobs().await;
    let get_totals = async || {
        let ledger = "select (select sum(change) from ledger_entry) || ' ' || sum(balance) from pass";
        (
            studio.query_column(ledger).await,
            studio.count_rows("booking").await,
            owner.get("/reports/2026-08-01").await.assert_ok(),
        )
    };
    let (before, identifiers) = (get_totals().await, ["Zebulah", "1000001001", "0000-1001"]);
    let dump = studio.dump_rows().await;
    assert!(identifiers.iter().all(|identifier| dump.contains(identifier)));

    let link = owner.get_page("/owner/decisions").await.select_attributes("a[href$=erasure]", "href").remove(0);
    owner.get_page(&link).await.submit("/erasure", &[]).await.assert_contains("삭제했어요");

    let dump = studio.dump_rows().await;
    assert_eq!(identifiers.map(|identifier| dump.contains(identifier)), [false; 3]);
    assert_eq!(get_totals().await, before);
    member.get("/me").await.assert_error(401, "signed_out");
    owner
        .patch(&format!("/members/{}", member.id), json!({ "is_active": true }))
        .await
        .assert_violation("member_inactive");
    for page in [format!("/owner/members/{}", member.id), "/owner/decisions".into(), "/owner/texts".into()] {
        assert_eq!(owner.get_page(&page).await.response.status, 200);
    }
    studio.advance_clock_to("08-31 12:00").await;
    studio.audit_and_close().await;
}

#[tokio::test]
async fn owner_is_notified_when_erasure_deletes_pending_upload() {
    let studio = TestStudio::create().await;
    let (owner, mina) = (&studio.owner, studio.create_member("Mina").await);
    let preview = owner.upload_roster(b"name,phone\nSora,010-0000-2001\nMina,010-0000-1001").await;

    owner
        .get_page(&format!("/owner/members/{}/erasure", mina.id))
        .await
        .assert_contains("그 파일도 지워요")
        .submit("/erasure", &[])
        .await;

    assert_eq!(owner.get_page(&preview.path).await.response.header("location"), "/owner/import");
    preview.submit(&preview.path, &[]).await.assert_contains("한 회원의 개인정보를 삭제해서");
    assert_eq!(owner.list_items("/members").await.len(), 0);
    studio.audit_and_close().await;
}
