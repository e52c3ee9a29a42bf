use crate::{identity::sign_in::request_code, prelude::*};

#[tokio::test]
async fn number_with_prefix_010_needs_11_digits() {
    let studio = TestStudio::create().await;
    let (owner, mina) = (&studio.owner, studio.create_member("Mina").await);

    for phone in ["010-1234-567", "010-123-4567", "+82 10 123 4567", "010-1234-56789"] {
        let person = json!({ "name": "Sora", "phone": phone });
        owner.post("/members", person.clone()).await.assert_invalid_field("phone");
        owner.post("/owners", person.clone()).await.assert_invalid_field("phone");
        owner.patch(&format!("/members/{}", mina.id), person).await.assert_invalid_field("phone");
        request_code(&studio.create_anonymous_client(), phone).await.assert_invalid_field("phone");
    }

    owner.post("/members", json!({ "name": "Sora", "phone": "011-200-0000" })).await.assert_ok();
    studio.audit_and_close().await;
}

#[tokio::test]
async fn stored_number_with_10_digits_opens_and_can_be_corrected() {
    let studio = TestStudio::create().await;
    let (owner, mina) = (&studio.owner, studio.create_member("Mina").await);
    let path = format!("/members/{}", mina.id);
    studio
        .query_column(&format!("update person set phone = '+82102000000' where id = '{}' returning name", mina.id))
        .await;

    assert_eq!(owner.patch(&path, json!({ "name": "Mina Kim" })).await.assert_ok()["phone"], "010-****-0000");
    assert_eq!(owner.post(&format!("{path}/phone-reveal"), json!({})).await.assert_ok()["phone"], "010-200-0000");
    assert!(String::from_utf8(owner.export_data("members", "csv").await).unwrap().contains("Mina Kim,010-200-0000"));
    mina.book_class(&studio.create_class("09-01 19:00").await).await.assert_ok();

    owner.patch(&path, json!({ "phone": "010-0000-2000" })).await.assert_ok();
    studio.audit_and_close().await;
}
