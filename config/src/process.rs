use anyhow::Result;
use tokio::signal::unix::{SignalKind, signal};

/// Installs ring as the rustls crypto provider. Must run before any HTTP client is built.
#[allow(deprecated, reason = "sqlx depends on ring, and a second crypto provider would double the build time")]
pub fn install_tls() {
    // Fails only if a provider is already installed.
    let _ = rustls::crypto::ring::default_provider().install_default();
}

/// Installs the SIGTERM and SIGINT handlers immediately. The future resolves on the first signal.
pub fn listen_for_shutdown() -> Result<impl Future<Output = ()> + Send + 'static> {
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}
