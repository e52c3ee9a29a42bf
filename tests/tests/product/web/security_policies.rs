//! Security headers and cross-origin protection.

use crate::prelude::*;

#[tokio::test]
async fn every_page_type_has_strict_content_security_policy() {
    let studio = TestStudio::create().await;
    let (admin, root_client) = (studio.sign_in_admin().await, TestClient::anonymous("localhost", studio.port));
    for (client, path) in [
        (&studio.owner, "/owner"),
        (&studio.owner, "/api/docs"),
        (&studio.owner, "/nowhere"),
        (&admin, "/"),
        (&root_client, "/"),
    ] {
        let reply = client.get_page(path).await.response;
        let policy = reply.header("content-security-policy");
        let scripts = policy.split(';').find(|directive| directive.contains("script-src")).unwrap_or_default();
        assert!(
            policy.starts_with("default-src 'self'") && !policy.contains("unsafe-eval") && !scripts.contains("unsafe"),
            "{path}"
        );
        assert_eq!((reply.header("x-content-type-options"), reply.header("x-request-id").len()), ("nosniff", 36));
    }
    studio.audit_and_close().await;
}

#[tokio::test]
async fn cross_origin_write_with_session_cookie_is_rejected() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member("Mina").await;
    let action = format!("/classes/{}/bookings", studio.create_class("09-01 19:00").await);
    let other_origin = format!("http://river.localhost:{}", studio.port);

    for (header, value) in [("origin", other_origin.as_str()), ("origin", "null"), ("sec-fetch-site", "same-site")] {
        assert_eq!(
            TestResponse::send(mina.build_page_request(Method::POST, &action).header(header, value)).await.status,
            403,
            "{value}"
        );
    }
    TestResponse::send(mina.build_page_request(Method::POST, &format!("/api/v1{action}")))
        .await
        .assert_error(401, "signed_out");
    assert_eq!(mina.count_remaining_uses().await, 10);
    studio.audit_and_close().await;
}
