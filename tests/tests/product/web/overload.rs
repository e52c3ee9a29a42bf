//! Under overload the service rejects requests quickly, keeps serving other clients, and recovers.

use std::{cell::Cell, time::Duration};

use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    time::{sleep, timeout},
};

use crate::prelude::*;

/// Sends `prefix`, then one byte per second. Returns what the server writes before it closes the connection.
async fn send_slowly(port: u16, prefix: &str) -> String {
    let (mut reader, mut writer) = TcpStream::connect(("127.0.0.1", port)).await.unwrap().into_split();
    writer.write_all(prefix.as_bytes()).await.unwrap();
    let write_task = tokio::spawn(async move {
        while writer.write_all(b"a").await.is_ok() {
            sleep(Duration::from_secs(1)).await;
        }
    });
    let mut response = Vec::new();
    let _ = timeout(Duration::from_mins(2), reader.read_to_end(&mut response))
        .await
        .expect("the server did not close the connection within 2 minutes");
    write_task.abort();
    String::from_utf8_lossy(&response).into()
}

#[tokio::test]
async fn slow_clients_and_oversized_requests_are_rejected_while_others_are_served() {
    let studio = TestStudio::create().await;
    let token = studio.owner.token.as_ref().unwrap();
    let build_head =
        |path| format!("POST {path} HTTP/1.1\r\nHost: moon.localhost\r\nAuthorization: Bearer {token}\r\n");
    let cases = [
        (format!("{}Slow: ", build_head("/api/v1/members")), ""),
        (format!("{}Content-Length: 5000\r\n\r\n", build_head("/api/v1/members")), "HTTP/1.1 408"),
        (format!("{}Content-Length: 5000\r\n\r\n", build_head("/sign-in")), "HTTP/1.1 408"),
        (format!("{}Content-Length: 70000\r\n\r\n", build_head("/api/v1/members")), "HTTP/1.1 413"),
        (format!("{}Content-Length: 99999999999\r\n\r\n", build_head("/sign-in")), "HTTP/1.1 413"),
        (
            format!("{}Transfer-Encoding: chunked\r\n\r\nfffff\r\n{}", build_head("/sign-in"), "a".repeat(66_000)),
            "HTTP/1.1 413",
        ),
        (format!("{}Long: {}", build_head("/sign-in"), "a".repeat(32 * 1024)), "HTTP/1.1 431"),
    ];

    let rejected = join_all(cases.iter().cycle().take(20 * cases.len()).map(async |(prefix, status)| {
        let response = send_slowly(studio.port, prefix).await;
        assert!(response.starts_with(status), "{prefix:.150} got {response:.100}");
    }));
    let served = async {
        sleep(Duration::from_secs(1)).await;
        studio.create_member("Mina").await.book_class(&studio.create_class("09-01 19:00").await).await.assert_ok();
    };

    tokio::join!(rejected, served);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn at_most_eight_uploads_are_accepted_concurrently() {
    let studio = TestStudio::create().await;
    let token = studio.owner.token.as_ref().unwrap();
    let head =
        format!("POST /api/v1/imports/roster HTTP/1.1\r\nHost: moon.localhost\r\nAuthorization: Bearer {token}\r\n");
    let stalled = join_all((0..9).map(async |_| {
        let mut socket = TcpStream::connect(("127.0.0.1", studio.port)).await.unwrap();
        socket.write_all(format!("{head}Content-Length: 9000000\r\n\r\nname").as_bytes()).await.unwrap();
        socket
    }));
    let mut stalled = stalled.await;

    let first_response = stalled.iter_mut().map(|socket| Box::pin(socket.read_u128()));
    assert!(
        futures_util::future::select_all(first_response).await.0.unwrap().to_be_bytes().starts_with(b"HTTP/1.1 503")
    );

    drop(stalled);
    wait_until(async || studio.owner.import_roster("", "name,phone\nMina,010-0000-3000").await.status == 200).await;
    studio.audit_and_close().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn flood_at_one_studio_is_shed_with_retry_after_while_another_is_served() {
    let flooded = TestStudio::create().await;
    let other_studio = flooded.create_other_studio().await;
    let (mina, class) = (flooded.create_member("Mina").await, flooded.create_class("09-01 19:00").await);
    let (sora, other_class) =
        (other_studio.create_member("Sora").await, other_studio.create_class("09-01 19:00").await);
    // The row lock blocks every flood request, regardless of machine speed.
    let blocking_tx = open_connection(&flooded.admin_url()).await;
    blocking_tx.batch_execute(&format!("begin; select from lesson where id = '{class}' for update")).await.unwrap();
    let shed_count = Cell::new(0);

    let flood = join_all((0..2000).map(async |_| {
        let reply = mina.join_waitlist(&class).await;
        match reply.status {
            503 => assert_eq!((reply.header("retry-after"), &reply.json()["code"]), ("1", &json!("busy"))),
            _ => reply.assert_violation("class_not_full"),
        }
        shed_count.set(shed_count.get() + usize::from(reply.status == 503));
    }));
    let other_studio_booking = async {
        wait_until(async || shed_count.get() >= 900).await;
        sora.book_class(&other_class).await.assert_ok();
        let blocked = "pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'";
        assert!(flooded.count_rows(blocked).await <= 4, "the flooded studio holds more than half of the pool");
        blocking_tx.batch_execute("rollback").await.unwrap();
    };
    tokio::join!(flood, other_studio_booking);

    mina.book_class(&class).await.assert_ok();
    flooded.audit_and_close().await;
}
