//! The OpenAPI document and its documentation page.

use crate::prelude::*;

#[tokio::test]
async fn openapi_document_is_public_and_describes_responses() {
    let studio = TestStudio::create().await;
    let document = studio.create_anonymous_client().get_page("/api/openapi.json").await.response.assert_ok();
    let booking =
        studio.create_member("Mina").await.book_class(&studio.create_class("09-01 19:00").await).await.assert_ok();

    let without_scripts = studio.create_anonymous_client().get_page("/api/docs").await.response.text;
    assert!(without_scripts.contains("<code>POST /classes/{id}/bookings</code>"));
    let operation = &document["paths"]["/classes/{id}/bookings"]["post"];
    assert_eq!(collect_field(operation["parameters"].as_array().unwrap(), "name"), json!(["id", "Idempotency-Key"]));
    assert_eq!(
        operation["responses"]["201"]["content"]["application/json"]["schema"]["$ref"],
        "#/components/schemas/BookingView"
    );
    let described = &document["components"]["schemas"]["BookingView"]["properties"];
    for (field, value) in booking.as_object().unwrap() {
        assert!(described[field].is_object() && (!value.is_null() || described[field]["nullable"] == true), "{field}");
    }
    studio.audit_and_close().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn api_docs_list_the_routes_and_load_no_external_resource() {
    let (studio, browser) = tokio::join!(TestStudio::create(), Browser::launch());

    browser.open_url(&format!("http://{}/api/docs", studio.owner.host)).await;

    wait_until(async || browser.get_text().await.contains("Accept an offer")).await;
    let fetched =
        browser.execute_script("return performance.getEntriesByType('resource').map(entry => entry.name)").await;
    assert!(
        fetched.as_array().unwrap().iter().all(|url| url.as_str().unwrap().contains(&studio.owner.host)),
        "{fetched}"
    );
    studio.audit_and_close().await;
}
