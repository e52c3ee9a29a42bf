//! The load generator.

use std::{
    cell::{Cell, RefCell},
    time::{Duration, Instant},
};

use futures_util::{StreamExt, future::join_all, stream};
use http_body_util::{BodyExt, Full};
use hyper::{
    Request, Response,
    body::{Bytes, Incoming},
    client::conn::http1,
    header,
};
use hyper_util::rt::TokioIo;
use tokio::{net::TcpStream, time::sleep_until};

use crate::percentile;

pub const CONNECTION_COUNT: usize = 16;
pub const ROUND_DURATION: Duration = Duration::from_secs(5);
const MAX_CONNECTIONS: usize = 5000;

pub type LoadRequest = Request<Full<Bytes>>;

pub struct Connection(http1::SendRequest<Full<Bytes>>);

impl Connection {
    pub async fn connect(port: u16) -> Self {
        let socket = TcpStream::connect(("127.0.0.1", port)).await.unwrap();
        socket.set_nodelay(true).unwrap();
        let (sender, connection) = http1::handshake(TokioIo::new(socket)).await.unwrap();
        tokio::spawn(connection);
        Self(sender)
    }

    pub async fn send_streaming(&mut self, request: LoadRequest) -> Response<Incoming> {
        self.0.ready().await.unwrap();
        self.0.send_request(request).await.unwrap()
    }

    pub async fn send(&mut self, request: LoadRequest) -> Response<Bytes> {
        let (head, body) = self.send_streaming(request).await.into_parts();
        Response::from_parts(head, body.collect().await.unwrap().to_bytes())
    }
}

pub struct RoundResult {
    pub rate: f64,
    pub p50_ms: f64,
    pub p99_ms: f64,
}

pub fn elapsed_ms(since: Instant) -> f64 {
    since.elapsed().as_secs_f64() * 1000.0
}

/// Runs a closed-loop round: each connection sends its next request after the previous response. Panics on any status
/// but `expected_status`, so that a rejection is never counted as throughput.
pub async fn run_closed_loop(port: u16, expected_status: u16, build_request: impl Fn() -> LoadRequest) -> RoundResult {
    let started_at = Instant::now();
    let connection = async || {
        let (mut connection, mut latencies) = (Connection::connect(port).await, Vec::new());
        while started_at.elapsed() < ROUND_DURATION {
            let sent_at = Instant::now();
            let response = connection.send(build_request()).await;
            assert_eq!(response.status(), expected_status, "{response:?}");
            latencies.push(elapsed_ms(sent_at));
        }
        latencies
    };
    let latencies = join_all((0..CONNECTION_COUNT).map(|_| connection())).await.concat();
    RoundResult {
        rate: latencies.len() as f64 / started_at.elapsed().as_secs_f64(),
        p50_ms: percentile(latencies.clone(), 0.5),
        p99_ms: percentile(latencies, 0.99),
    }
}

/// Sends `requests` concurrently, one per connection. Returns the milliseconds to the last response, and each status.
pub async fn send_concurrently(port: u16, requests: Vec<LoadRequest>) -> (f64, Vec<u16>) {
    let connections = join_all(requests.iter().map(|_| Connection::connect(port))).await;
    let started_at = Instant::now();
    let responses = connections
        .into_iter()
        .zip(requests)
        .map(async |(mut connection, request)| connection.send(request).await.status().as_u16());
    let statuses = join_all(responses).await;
    (elapsed_ms(started_at), statuses)
}

/// Sends open-loop at `rate` requests per second. Returns the requests served and shed per second.
pub async fn run_open_loop(port: u16, rate: f64, build_request: impl Fn() -> LoadRequest) -> (f64, f64) {
    let (started_at, idle, served, shed) = (Instant::now(), RefCell::new(Vec::new()), Cell::new(0), Cell::new(0));
    let ticks = stream::iter(0..(rate * 2.0 * ROUND_DURATION.as_secs_f64()) as u32)
        .then(|number| sleep_until((started_at + Duration::from_secs_f64(f64::from(number) / rate)).into()));
    ticks
        .for_each_concurrent(MAX_CONNECTIONS, async |()| {
            let reused = idle.borrow_mut().pop();
            let mut connection = match reused {
                Some(connection) => connection,
                None => Connection::connect(port).await,
            };
            let response = connection.send(build_request()).await;
            let is_shed = response.status() == 503 && response.headers().contains_key(header::RETRY_AFTER);
            assert!(is_shed || response.status() == 200, "{response:?}");
            (if is_shed { &shed } else { &served }).update(|count| count + 1);
            idle.borrow_mut().push(connection);
        })
        .await;
    let per_second = |count: Cell<u32>| f64::from(count.get()) / started_at.elapsed().as_secs_f64();
    (per_second(served), per_second(shed))
}
