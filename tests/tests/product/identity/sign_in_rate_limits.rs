//! The default rate limits, with every client behind one IP address.

use std::{future::pending, sync::Arc};

use binjari_config::{Config, Site};

use crate::{
    identity::sign_in::{request_code, submit_code},
    prelude::*,
};

/// Starts a second server on the studio's database, with the default limits, and returns a client of it.
fn start_limited_server(studio: &TestStudio) -> TestClient {
    let limits = Config::load(None).unwrap().limits;
    let listener = binjari::listen(([127, 0, 0, 1], 0).into()).unwrap();
    let port = listener.local_addr().unwrap().port();
    let app = binjari::App::new(studio.db.clone(), Site::localhost(port), TEMPLATES.clone());
    tokio::spawn(binjari::serve(
        listener,
        binjari::Service::new(Arc::new(app.with_rate_limits(limits, Vec::new()))),
        pending(),
    ));
    studio.create_anonymous_client().with_port(port)
}

#[tokio::test(flavor = "multi_thread")]
async fn two_hundred_members_behind_one_address_sign_in_within_a_minute() {
    let studio = TestStudio::create().await;
    studio.assign_new_plan(json!({ "codes_a_day": 500 })).await;
    let phones: Vec<_> = (2000..2200).map(|number| format!("010-0000-{number}")).collect();
    let rows: String = phones.iter().map(|phone| format!("Member {},{phone}\n", &phone[9..])).collect();
    assert_eq!(studio.owner.import_roster("", format!("name,phone\n{rows}")).await.assert_ok()["members_added"], 200);
    let mut client = start_limited_server(&studio);

    for phone in &phones {
        request_code(&client, phone).await.assert_ok();
    }
    studio.run_due_jobs().await;
    for phone in phones {
        let code = extract_sign_in_code(&studio.sms_provider().list_texts_to(&phone)[0]);
        client.phone = phone;
        submit_code(&client, &code).await.assert_ok();
    }
    studio.audit_and_close().await;
}

#[tokio::test]
async fn phone_rate_limit_applies_before_address_rate_limit() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member("Mina").await;
    let mut client = start_limited_server(&studio);

    let mut statuses = Vec::new();
    for phone in ["010-0000-9999", "+821000009999"].iter().cycle().take(1300) {
        client.phone = (*phone).into();
        statuses.push(submit_code(&client, "000000").await.status);
    }

    assert_eq!(statuses, [vec![401; 20], vec![429; 1280]].concat());
    request_code(&client, &mina.phone).await.assert_ok();
    studio.audit_and_close().await;
}
