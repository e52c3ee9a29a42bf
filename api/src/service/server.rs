//! The accept loop. poem's own server has neither a connection limit nor a header read timeout.

use std::{convert::Infallible, io, net::SocketAddr, pin::pin, sync::Arc, time::Duration};

use hyper::{server::conn::http1, service::service_fn};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    server::graceful::{GracefulShutdown, Watcher},
};
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use poem::{
    Request,
    http::uri::Scheme,
    web::{LocalAddr, RemoteAddr},
};
use socket2::SockRef;
use tokio::{
    net::{TcpListener, TcpSocket, TcpStream},
    time::{sleep, timeout},
};

use super::router::Service;

/// Each open page holds one connection.
const MAX_CONNECTIONS: usize = 12_000;
/// Connections arrive in bursts, and one that finds the backlog full retries only after a second.
const LISTEN_BACKLOG: u32 = 4096;
const MAX_HEADER_BYTES: usize = 32 * 1024;
/// Measured from the previous response, so it also closes idle connections.
const HEADER_READ_TIMEOUT: Duration = Duration::from_secs(15);
const ACCEPT_RETRY_INTERVAL: Duration = Duration::from_millis(50);
const DRAIN_TIMEOUT: Duration = Duration::from_secs(15);
const OVERLOADED_RESPONSE: &[u8] =
    b"HTTP/1.1 503 Service Unavailable\r\nretry-after: 1\r\nconnection: close\r\ncontent-length: 0\r\n\r\n";

pub fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    // The default soft limit allows about 1,000 connections. If it cannot be raised, it stays in effect.
    let (soft, hard) = getrlimit(Resource::RLIMIT_NOFILE)?;
    let _ = setrlimit(Resource::RLIMIT_NOFILE, soft.max(2 * MAX_CONNECTIONS as u64).min(hard), hard);

    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(true)?;
    socket.bind(address)?;
    socket.listen(LISTEN_BACKLOG)
}

/// Serves until `shutdown` resolves, and then completes the in-flight requests.
pub async fn serve(listener: TcpListener, service: Service, shutdown: impl Future<Output = ()>) -> io::Result<()> {
    // Accepted sockets inherit these.
    SockRef::from(&listener).set_tcp_nodelay(true)?;
    // Closes a connection whose client has stopped reading the response.
    #[cfg(target_os = "linux")]
    SockRef::from(&listener).set_tcp_user_timeout(Some(Duration::from_mins(1)))?;

    let (service, connections, mut shutdown) = (Arc::new(service), GracefulShutdown::new(), pin!(shutdown));
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            () = &mut shutdown => break,
        };
        match accepted {
            Ok((socket, peer)) if connections.count() < MAX_CONNECTIONS => {
                tokio::spawn(serve_connection(socket, peer, service.clone(), connections.watcher()));
            }
            Ok((socket, _)) => drop(SockRef::from(&socket).send(OVERLOADED_RESPONSE)),
            // No file descriptor is free until another connection ends.
            Err(_) => sleep(ACCEPT_RETRY_INTERVAL).await,
        }
    }
    drop(listener);
    service.app.shutdown_token.cancel();
    let _ = timeout(DRAIN_TIMEOUT, connections.shutdown()).await;
    Ok(())
}

async fn serve_connection(socket: TcpStream, peer: SocketAddr, service: Arc<Service>, shutdown_watcher: Watcher) {
    let handler = service_fn(move |request| {
        let request = Request::from((request, LocalAddr::default(), RemoteAddr(peer.into()), Scheme::HTTP));
        let service = service.clone();
        // Boxed, or every idle connection would reserve memory for this future.
        Box::pin(async move { Ok::<hyper::Response<_>, Infallible>(service.handle_request(request).await.into()) })
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEADER_READ_TIMEOUT).max_buf_size(MAX_HEADER_BYTES);
    // A client disconnect or a malformed request is not a server error.
    let _ = shutdown_watcher.watch(http.serve_connection(TokioIo::new(socket), handler)).await;
}
