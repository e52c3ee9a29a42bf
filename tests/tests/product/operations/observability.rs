//! Error reports, logs, health probes and metrics.

use nix::sys::signal::Signal;

use crate::prelude::*;

#[tokio::test(flavor = "multi_thread")]
async fn both_programs_report_errors_to_sentry_without_personal_data_in_reports_or_logs() {
    let deployment = Deployment::with_studio().await;
    let debug_logging = [("BINJARI_LOG", "debug,tokio_postgres::query=debug")];
    let (api, worker) = (deployment.start_api(&debug_logging).await, deployment.start_worker(&debug_logging).await);
    let owner = deployment.sign_in("010-0000-1000").await;
    let mina = deployment.create_member(&owner, "Mina Park", "010-0000-1001").await;
    let jisoo = deployment.create_member(&owner, "김지수", "010-0000-1002").await;
    let class = deployment.create_class(&owner, 2).await;
    let booking = mina.book_class(&class).await.assert_ok();
    jisoo.join_waitlist(&class).await.assert_ok();
    mina.cancel_booking(&booking).await.assert_ok();
    let offer = deployment.sms_provider.wait_for_text(&jisoo.phone, "/o/").await;
    let link = extract_link(&offer).rsplit('/').next().unwrap();
    jisoo.get_page(&format!("/o/{link}")).await.assert_contains("Reformer");

    // These constraints make Postgres reject writes with an error message that contains a name and a phone number.
    let failing_constraints = format!(
        "alter table person add check ((name || ' ' || phone)::int > 0) not valid;
         alter table text_usage add check (('김지수 Mina ' || '{}' || texts)::int > 0) not valid",
        mina.phone
    );
    open_connection(&deployment.database.admin_url()).await.batch_execute(&failing_constraints).await.unwrap();
    let failed = owner.patch(&format!("/members/{}", mina.id), json!({ "memo": "x" })).await;
    failed.assert_error(500, "internal");
    jisoo.accept_offer().await.assert_ok();

    let find_report =
        |message: &str| deployment.list_sentry_events().into_iter().find(|report| report["message"] == message);
    wait_until(async || find_report("a request failed").is_some() && find_report("a job failed").is_some()).await;
    let (request, job) = (find_report("a request failed").unwrap(), find_report("a job failed").unwrap());
    assert_eq!(
        (&request["tags"]["studio"], &request["tags"]["request"]),
        (&json!("moon"), &json!(failed.header("x-request-id")))
    );
    assert_eq!((&job["tags"]["studio"], &job["tags"]["kind"]), (&json!("moon"), &json!("send_text")));
    assert!(job["tags"]["job"].is_string() && job["release"].as_str().unwrap().starts_with("binjari-worker@"));
    assert!(request.to_string().contains("invalid input syntax") && job.to_string().contains("invalid input syntax"));

    assert!(
        api.stop_with_signal(Signal::SIGTERM).await.success()
            && worker.stop_with_signal(Signal::SIGTERM).await.success()
    );
    let lines: Vec<Value> = deployment.read_log().lines().map(|line| line.parse().unwrap()).collect();
    assert!(lines.iter().any(|line| line["request"] == failed.header("x-request-id") && line["status"] == 500));
    let (output, code) = (
        format!("{}{}", json!(deployment.list_sentry_events()), deployment.read_log()),
        deployment.wait_for_sign_in_code(&mina.phone).await,
    );
    let tokens = [&owner, &mina, &jisoo].map(|client| client.token.as_deref().unwrap());
    for secret in ["Mina", "김지수", "0000-100", "0100000100", "82100000100", link].into_iter().chain(tokens) {
        assert!(!output.contains(secret), "{secret} leaked to Sentry or the log");
    }
    assert!(
        !output
            .split(|character: char| !character.is_ascii_alphanumeric() && character != '.')
            .any(|word| word == code)
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn probes_and_metrics_are_served_on_private_listener() {
    let (deployment, ports) = (Deployment::with_studio().await, [find_free_port(), find_free_port()]);
    let [api_address, worker_address] = ports.map(|port| format!("127.0.0.1:{port}"));
    let probes = [("BINJARI_PROBES__API", api_address.as_str()), ("BINJARI_PROBES__WORKER", &worker_address)];
    let (_api, _worker) = (deployment.start_api(&probes).await, deployment.start_worker(&probes).await);
    let owner = deployment.sign_in("010-0000-1000").await;
    let send_get = async |port, path: &str| {
        TestResponse::send(TestClient::anonymous("localhost", port).build_request(Method::GET, path)).await
    };

    assert!(send_get(ports[0], "/metrics").await.text.contains("binjari_requests_total{status=\"202\"} 1"));
    let expected_metrics = ["binjari_text_tries_total{outcome=\"taken\"} 1", "binjari_queue_depth{lane=\"offers\"} 0"];
    wait_until(async || {
        join_all(expected_metrics.map(async |line| send_get(ports[1], "/metrics").await.text.contains(line))).await
            == [true; 2]
    })
    .await;
    assert_eq!(
        (send_get(deployment.port, "/metrics").await.status, owner.get_page("/metrics").await.response.status),
        (404, 404)
    );
    for (host, status) in
        [("moon.localhost", 200), ("admin.localhost", 200), ("nobody.localhost", 404), ("moon.example", 404)]
    {
        assert_eq!(send_get(ports[0], &format!("/known-host?domain={host}")).await.status, status, "{host}");
    }

    let get_statuses = async || {
        join_all(
            ports.map(async |port| [send_get(port, "/healthz").await.status, send_get(port, "/readyz").await.status]),
        )
        .await
    };
    assert_eq!(get_statuses().await, [[200, 200]; 2]);
    deployment.database.drop_database().await;
    assert_eq!(get_statuses().await, [[200, 503]; 2]);
}
