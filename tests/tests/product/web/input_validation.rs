use crate::prelude::*;

/// Sends `valid_body` once per entry of `invalid_fields` and expects an error for that field, then sends it unchanged.
async fn assert_each_field_rejected(
    client: &TestClient,
    path: &str,
    valid_body: Value,
    invalid_fields: &[(&str, Value)],
) {
    for (field, value) in invalid_fields {
        let mut body = valid_body.clone();
        body[field] = value.clone();
        client.post(path, body).await.assert_invalid_field(field);
    }
    client.post(path, valid_body).await.assert_ok();
}

fn list_invalid_names() -> Vec<(&'static str, Value)> {
    let names =
        [json!(""), json!(" \u{3164}"), json!("a\0b"), json!("a\nb"), json!("가".repeat(101)), json!(7), Value::Null];
    names.map(|name| ("name", name)).into()
}

#[tokio::test]
async fn invalid_field_is_reported_and_nothing_is_stored() {
    let studio = TestStudio::create().await;
    let (owner, mina) = (&studio.owner, studio.create_member("Mina").await);

    let mut invalid_fields = list_invalid_names();
    invalid_fields.extend(
        [json!("12"), json!("010-CALL-HOME"), json!("1588-0000"), json!(1_000_001_234)].map(|phone| ("phone", phone)),
    );
    assert_each_field_rejected(
        owner,
        "/members",
        json!({ "name": "가".repeat(100), "phone": "010-0000-2000" }),
        &invalid_fields,
    )
    .await;

    let mut invalid_fields = list_invalid_names();
    invalid_fields.extend(
        [json!(0), json!(10_001), json!(1.5), json!("ten"), json!(u64::MAX), Value::Null].map(|total| ("total", total)),
    );
    invalid_fields.extend(["2026-08-31", "2026-02-30", "9999-12-31", "soon"].map(|day| ("ends_on", json!(day))));
    invalid_fields.extend([("price", json!(-1)), ("kind", json!("duet")), ("starts_on", json!("0001-01-01"))]);
    let pass = json!({ "name": "Ten", "total": 10_000, "starts_on": "2026-09-01", "ends_on": "2026-09-01" });
    assert_each_field_rejected(owner, &format!("/members/{}/passes", mina.id), pass, &invalid_fields).await;

    let mut invalid_fields = list_invalid_names();
    invalid_fields
        .extend([json!(4), json!(16), json!(-5), json!("5"), json!(1_u64 << 40)].map(|seats| ("capacity", seats)));
    invalid_fields.extend(
        [to_json_instant("09-01 18:00"), to_json_instant("09-01 19:00"), to_json_instant("09-02 19:01")]
            .map(|end| ("ends_at", end)),
    );
    invalid_fields.extend(
        ["2026-09-01T19:00:00", "+262142-01-01T00:00:00Z", "2026-09-01T10:00:60Z"]
            .map(|start| ("starts_at", json!(start))),
    );
    invalid_fields.push(("instructor", json!("\u{202E}")));
    let class = json!({ "name": "Mat", "starts_at": to_json_instant("09-01 19:00"), "ends_at": to_json_instant("09-02 19:00"), "capacity": 15 });
    assert_each_field_rejected(owner, "/classes", class, &invalid_fields).await;

    let booking = mina.book_class(get_id(&owner.list_items("/classes").await[0])).await.assert_ok();
    let invalid_fields = [("reason", json!("bored")), ("note", json!("x".repeat(501))), ("note", json!("\0"))];
    assert_each_field_rejected(
        &mina,
        &format!("/bookings/{}/cancellation", get_id(&booking)),
        json!({ "reason": "late" }),
        &invalid_fields,
    )
    .await;

    assert_eq!(
        (studio.count_rows("person").await, studio.count_rows("pass").await, studio.count_rows("lesson").await),
        (3, 2, 1)
    );
    studio.audit_and_close().await;
}

#[tokio::test]
async fn invalid_body_query_id_or_setting_returns_a_client_error() {
    let studio = TestStudio::create().await;
    let owner = &studio.owner;
    let send_body =
        async |body: Vec<u8>| TestResponse::send(owner.build_api_request(Method::POST, "/members").body(body)).await;

    for body in [b"{".to_vec(), b"[]".to_vec(), b"null".to_vec(), vec![0xff], b"{\"a\":".repeat(5000)] {
        send_body(body).await.assert_invalid_field("body");
    }
    send_body(Vec::new()).await.assert_invalid_field("name");
    send_body(vec![b' '; 64 * 1024 + 1]).await.assert_error(413, "too_large");
    for (query, field) in [
        ("from=today", "from"),
        ("from=2026-09-02&to=2026-09-01", "to"),
        ("to=9999-01-01", "to"),
        ("limit=0", "limit"),
        ("limit=-1", "limit"),
        ("after=x", "after"),
    ] {
        owner.get(&format!("/classes?{query}")).await.assert_invalid_field(field);
    }
    for (field, value) in [("timezone", json!("Seoul")), ("offer_minutes", json!(0)), ("offer_minute", json!(5))] {
        owner.patch("/settings", json!({ field: value })).await.assert_invalid_field(field);
    }
    owner
        .patch("/settings", json!({ "night_pause": { "from": "22:00" } }))
        .await
        .assert_invalid_field("night_pause.to");
    owner
        .patch("/settings", json!({ "night_pause": { "from": "22:00:10", "to": "22:00:50" } }))
        .await
        .assert_invalid_field("night_pause.from");
    owner.get("/classes/7").await.assert_not_found();
    owner.get("/classes/%00").await.assert_not_found();
    owner.post("/auth/token", json!({ "phone": owner.phone, "code": "12345" })).await.assert_invalid_field("code");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn phone_number_formats_are_normalized() {
    let studio = TestStudio::create().await;
    let add_member = async |phone| studio.owner.post("/members", json!({ "name": "Mina", "phone": phone })).await;
    assert_eq!(add_member("010-0000-2000").await.assert_ok()["phone"], "010-****-2000");

    for raw_input in ["01000002000", " 010 0000 2000 ", "+82-10-0000-2000", "０１０－００００－２０００"] {
        add_member(raw_input).await.assert_violation("phone_taken");
    }
    studio.audit_and_close().await;
}

#[tokio::test]
async fn invalid_cursor_error_has_a_translated_label() {
    let studio = TestStudio::create().await;
    studio.owner.get_page("/owner/members?after=x").await.assert_contains("목록에서 이어 볼 위치");
    studio.audit_and_close().await;
}
