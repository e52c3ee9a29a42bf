//! Multiple processes that share a real Redis: live updates and rate limits.

use nix::sys::signal::Signal;

use crate::prelude::*;

async fn start_additional_api(deployment: &Deployment, settings: &[(&str, &str)]) -> Process {
    let listen = format!("127.0.0.1:{}", find_free_port());
    deployment.start_api(&[settings, &[("BINJARI_LISTEN", &listen)]].concat()).await
}

/// Calls `change` repeatedly until the `/live` stream of `client` emits a `changed` event.
async fn wait_for_live_update(client: &TestClient, mut change: impl AsyncFnMut()) {
    let mut stream = client.build_page_request(Method::GET, "/live").send().await.unwrap();
    let event_received =
        async { while !String::from_utf8_lossy(&stream.chunk().await.unwrap().unwrap()).contains("changed") {} };
    tokio::select! {
        () = event_received => {}
        () = wait_until(async || { change().await; false }) => {}
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn booking_on_one_process_updates_open_pages_on_another() {
    let deployment = Deployment::with_studio().await;
    let (_redis, first, _worker) =
        (deployment.start_redis().await, deployment.start_api(&[]).await, deployment.start_worker(&[]).await);
    let second = start_additional_api(&deployment, &[]).await;
    let owner = deployment.sign_in("010-0000-1000").await;
    let class = deployment.create_class(&owner, 2).await;
    let mut members = Vec::new();
    for (name, phone) in [("Mina", "010-0000-1001"), ("Jisoo", "010-0000-1002"), ("Hana", "010-0000-1003")] {
        members.push(deployment.create_member(&owner, name, phone).await);
    }
    let [mina, jisoo] = [0, 1].map(|member| members[member].with_port(second.port()));
    let browser = Browser::launch().await;

    browser.open_without_polling(&owner, &format!("/owner/classes/{class}")).await;
    mina.book_class(&class).await.assert_ok();
    wait_until(async || browser.get_text().await.contains("Mina")).await;

    jisoo.join_waitlist(&class).await.assert_ok();
    members[2].join_waitlist(&class).await.assert_ok();
    browser.open_without_polling(&members[2], "/me").await;
    let before = browser.get_text().await;
    jisoo.post(&format!("/classes/{class}/waitlist/departure"), json!({})).await.assert_ok();
    wait_until(async || browser.get_text().await != before).await;
    assert_eq!(
        browser.execute_script("return document.querySelector('.tag.waiting').innerText").await,
        members[2].get_page("/me").await.select_texts(".tag.waiting")[0]
    );

    assert!(first.stop_with_signal(Signal::SIGTERM).await.success(), "an open `/live` stream must not block shutdown");
    deployment.assert_audit_passes().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn redis_outage_fails_no_booking_and_live_updates_resume_after_restart() {
    let deployment = Deployment::with_studio().await;
    let (mut redis, _first, _worker) =
        (deployment.start_redis().await, deployment.start_api(&[]).await, deployment.start_worker(&[]).await);
    let second = start_additional_api(&deployment, &[]).await;
    let owner = deployment.sign_in("010-0000-1000").await;
    let mina = deployment.create_member(&owner, "Mina", "010-0000-1001").await;
    let classes = join_all((2..42).map(|day| deployment.create_class(&owner, day))).await;

    let clients = [mina.clone(), mina.with_port(second.port())];
    for (index, class) in classes.iter().enumerate() {
        let stop_redis = async {
            if index == 20 {
                redis.kill().await.unwrap();
            }
        };
        tokio::join!(clients[index % 2].book_class(class), stop_redis).0.assert_ok();
    }
    assert_eq!(mina.count_remaining_uses().await, 60);

    let update_memo = async |client: &TestClient| {
        drop(client.patch(&format!("/members/{}", mina.id), json!({ "memo": generate_unique_memo() })).await)
    };
    wait_for_live_update(&owner, async || update_memo(&owner).await).await;
    let _redis = deployment.start_redis().await;
    wait_for_live_update(&owner, async || update_memo(&owner.with_port(second.port())).await).await;
    deployment.assert_audit_passes().await;
}

#[tokio::test]
async fn redis_connection_is_replaced_after_a_timeout() {
    let deployment = Deployment::with_database(TestDatabase::create_empty().await).await;
    let _server = deployment.start_redis().await;
    let mut connection = binjari_config::Redis::from_url(&deployment.redis_url()).unwrap().connection;
    wait_until(async || redis::cmd("PING").exec_async(&mut connection).await.is_ok()).await;

    // `BLPOP` blocks the socket indefinitely without closing it, which simulates an unresponsive server.
    let blocked = redis::cmd("BLPOP").arg("empty").arg(0).exec_async(&mut connection).await;

    assert!(blocked.unwrap_err().is_timeout());
    wait_until(async || redis::cmd("PING").exec_async(&mut connection).await.is_ok()).await;
}

fn generate_unique_memo() -> String {
    uuid::Uuid::new_v4().to_string()
}

#[tokio::test(flavor = "multi_thread")]
async fn processes_share_rate_limit_and_accept_forwarded_address_only_from_trusted_proxy() {
    let deployment = Deployment::with_studio().await;
    let limit = ("BINJARI_LIMITS__PER_ADDRESS", "20");
    let (_redis, _first) = (deployment.start_redis().await, deployment.start_api(&[limit]).await);
    let (second, untrusting_api) = (
        start_additional_api(&deployment, &[limit]).await,
        start_additional_api(&deployment, &[limit, ("BINJARI_TRUSTED_PROXIES", "[]")]).await,
    );
    let visitor = TestClient::anonymous("moon.localhost", deployment.port);
    let send_from = async |client: &TestClient, address: &str| {
        TestResponse::send(client.build_api_request(Method::GET, "/me").header("x-forwarded-for", address)).await
    };

    // The counter resets each minute, so retry until a round completes within one window.
    let mut round = 0;
    wait_until(async || {
        round += 1;
        let address = format!("203.0.113.9, 2001:db8:{round}::1");
        while send_from(&visitor, &address).await.status != 429 {}
        let mut allowed_count = 0;
        while send_from(&visitor.with_port(second.port()), &format!("2001:db8:{round}::2")).await.status != 429 {
            allowed_count += 1;
            tokio::time::sleep(std::time::Duration::from_millis(250)).await;
        }
        allowed_count < 20
    })
    .await;
    assert_eq!(send_from(&visitor, "198.51.100.1").await.status, 401, "another IP address must not be rate limited");

    let forged =
        join_all((0..45).map(async |host| {
            send_from(&visitor.with_port(untrusting_api.port()), &format!("198.51.100.{host}")).await
        }));
    let rate_limited = forged.await.into_iter().find(|reply| reply.status == 429).unwrap();
    rate_limited.assert_error(429, "too_many_requests");
    assert!((1..=60).contains(&rate_limited.header("retry-after").parse().unwrap()));
}
