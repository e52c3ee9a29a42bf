//! Requests from another origin or with a forged host, and sign-in attempts that probe for members.

use std::collections::BTreeSet;

use super::fixture::AccessFixture;
use crate::prelude::*;

#[tokio::test]
async fn every_form_rejects_cross_origin_requests() {
    let mut fixture = AccessFixture::new().await;
    let sibling_origin = format!("http://river.localhost:{}", fixture.studio.port);
    for route in Route::all().filter(|route| !route.is_json() && route.method == Method::POST) {
        let caller = fixture.studio.create_client_for_route(route, &fixture.member).await;
        for (header, value) in
            [("origin", sibling_origin.as_str()), ("origin", "null"), ("sec-fetch-site", "same-site")]
        {
            assert_eq!(
                TestResponse::send(fixture.build_request(route, &caller).header(header, value)).await.status,
                403,
                "{route:?}"
            );
        }
    }
    fixture.studio.audit_and_close().await;
}

#[tokio::test]
async fn no_route_redirects_to_another_origin() {
    let mut fixture = AccessFixture::new().await;
    let mut redirect_count = 0;
    for external_url in
        ["//other.example", "https://other.example", "/%5Cother.example", "/%09/other.example", "/.//other.example"]
    {
        for route in Route::all().filter(|route| !route.is_json() && route.path != "/live") {
            let mut caller = fixture.studio.create_client_for_route(route, &fixture.member).await;
            caller.token.take_if(|_| route.role != Role::Anyone);
            let fields = format!("next={external_url}&_page={external_url}&language=ko&phone=010-0000-3000");
            let request = caller
                .build_page_request(route.method.clone(), &format!("{}?{fields}", fixture.fuzzer.generate_path(route)));
            let reply = TestResponse::send(request.header("x-forwarded-host", "other.example").body(fields)).await;
            let base_url = url::Url::parse(&format!("http://{}", caller.host)).unwrap();
            assert_eq!(base_url.join(reply.header("location")).unwrap().origin(), base_url.origin(), "{route:?}");
            redirect_count += usize::from(reply.status == 303);
        }
    }
    assert!(redirect_count > 500);
    fixture.studio.audit_and_close().await;
}

#[tokio::test]
async fn forged_host_header_is_not_used_in_sms_links() {
    let studio = TestStudio::create().await;
    let jisoo = studio.create_member("Jisoo").await;
    let (mut booked_member, booking) = studio.create_full_class("09-01 19:00", &[&jisoo]).await.booked.remove(0);

    booked_member.host = "moon.localhost:1".into();
    let cancellation =
        booked_member.build_api_request(Method::POST, &format!("/bookings/{}/cancellation", get_id(&booking)));
    TestResponse::send(cancellation.header("x-forwarded-host", "other.example").json(&json!({ "reason": "other" })))
        .await
        .assert_ok();

    assert!(extract_link(&studio.list_texts_to(&jisoo).await[0]).starts_with(&format!("http://{}/o/", jisoo.host)));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn sign_in_responses_do_not_reveal_membership() {
    let studio = TestStudio::create().await;
    let (active, inactive) = (studio.create_member("Active").await, studio.create_member("Inactive").await);
    studio.owner.patch(&format!("/members/{}", inactive.id), json!({ "is_active": false })).await.assert_ok();

    let mut distinct_responses = BTreeSet::new();
    for phone in [active.phone.as_str(), &inactive.phone, &studio.owner.phone, "010-0000-9999"] {
        let mut responses = Vec::new();
        for path in ["/sign-in", "/sign-in"].into_iter().chain(["/sign-in/code"; 7]) {
            let form = [("phone", phone), ("code", "000000"), ("_page", "/sign-in")];
            let reply =
                TestResponse::send(studio.create_anonymous_client().build_page_request(Method::POST, path).form(&form))
                    .await;
            // The cookie contains the error message and the submitted phone number.
            let cookie = reply.header("set-cookie").replace(phone, "").replace(&phone.replace('-', ""), "");
            responses.push((reply.status, reply.header("location").to_owned(), cookie));
        }
        distinct_responses.insert(responses);
    }

    assert_eq!(distinct_responses.len(), 1, "{distinct_responses:?}");
    studio.audit_and_close().await;
}
