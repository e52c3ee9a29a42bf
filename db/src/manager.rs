//! Opens and recycles connections.

use std::{
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use deadpool::managed::{Manager, Metrics, RecycleError, RecycleResult};
use rustls_tokio_postgres::{MakeRustlsConnect, config_from_ca_cert, config_no_verify, config_webpki_roots};
use tokio::time::{sleep, timeout};
use tokio_postgres::{Client, Config, NoTls, Socket, config::Host, tls::MakeTlsConnect};
use url::{Position, Url};

use crate::{
    connection::PipelinedConnection,
    error::{Error, Result, describe},
};

const SESSION_SETTINGS: [&str; 9] = [
    "timezone=UTC",
    "datestyle=ISO",
    "lock_timeout=5s",
    "statement_timeout=60s",
    // Releases the locks of a client whose host has gone down.
    "idle_in_transaction_session_timeout=60s",
    // Every query has an index. A sequential scan planned for a small table would stay cached while an import fills
    // the table, and each foreign-key check would then read all earlier rows.
    "enable_seqscan=off",
    "jit=off",
    "max_parallel_workers_per_gather=0",
    "client_min_messages=error",
];
/// By default Postgres replans every execution of a statement with an array or limit parameter. Citus has to, since
/// it needs the values to find the shard.
const FORCE_GENERIC_PLANS: &str = "select set_config('plan_cache_mode', 'force_generic_plan', false)
    where not exists (select from pg_extension where extname = 'citus')";
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
/// A connection is closed when sent data or keepalive probes stay unacknowledged for this long.
const TCP_USER_TIMEOUT: Duration = Duration::from_secs(30);
const KEEPALIVE_INTERVAL: Duration = Duration::from_secs(10);
const RECONNECT_DELAY: Duration = Duration::from_millis(200);
const OUTAGE_LOG_INTERVAL: Duration = Duration::from_mins(1);
/// A connection that has been idle for longer is checked before it is reused.
const MAX_UNCHECKED_IDLE_TIME: Duration = Duration::from_secs(1);
const MAX_CONNECTION_AGE: Duration = Duration::from_mins(30);

/// Opens one connection without `SESSION_SETTINGS`, for migrations and other administration.
pub async fn connect(url: &str) -> Result<Client> {
    ConnectionManager::from_url(url)?.connect_once().await
}

pub(crate) struct ConnectionManager {
    config: Config,
    tls: MakeRustlsConnect,
    outage_logged_at: Mutex<Option<Instant>>,
}

impl ConnectionManager {
    pub fn new(url: &str) -> Result<Self> {
        let mut manager = Self::from_url(url)?;
        // tokio-postgres would default to the operating system's user, which is never the application's role.
        manager.config.get_user().ok_or_else(|| Error::internal("the database's URL names no user"))?;
        let url_options = manager.config.get_options().unwrap_or_default();
        manager.config.options(format!("{url_options} -c {}", SESSION_SETTINGS.join(" -c ")));
        Ok(manager)
    }

    fn from_url(url: &str) -> Result<Self> {
        // This also escapes an @ in the password, which tokio-postgres would parse as the start of the host.
        let url = Url::parse(url).map_err(Error::internal)?;
        let (address, query) = (&url[..Position::AfterPath], url.query().unwrap_or_default());
        let get_parameter = |name| url.query_pairs().find(|(key, _)| key == name).map(|pair| pair.1);
        // tokio-postgres leaves certificates to the TLS library, and rejects the parameters that configure them.
        let is_verified = get_parameter("sslmode").is_some_and(|mode| mode.starts_with("verify-"));
        let tls_config = match get_parameter("sslrootcert") {
            Some(file) => config_from_ca_cert(&*file).map_err(|cause| Error::Internal(format!("{file}: {cause}")))?,
            None if is_verified => config_webpki_roots(),
            None => config_no_verify(),
        };
        let pairs = query.split('&').filter(|pair| !pair.starts_with("sslrootcert="));
        let pairs = pairs.map(|pair| if pair.starts_with("sslmode=verify-") { "sslmode=require" } else { pair });

        let mut config: Config = format!("{address}?{}", pairs.collect::<Vec<_>>().join("&")).parse()?;
        config.connect_timeout(config.get_connect_timeout().copied().unwrap_or(CONNECT_TIMEOUT));
        config.tcp_user_timeout(config.get_tcp_user_timeout().copied().unwrap_or(TCP_USER_TIMEOUT));
        if get_parameter("keepalives_idle").is_none() {
            config.keepalives_idle(KEEPALIVE_INTERVAL).keepalives_interval(KEEPALIVE_INTERVAL);
        }
        Ok(Self { config, tls: MakeRustlsConnect::new(tls_config), outage_logged_at: Mutex::default() })
    }

    /// Makes one attempt. The error names its cause.
    pub async fn connect_once(&self) -> Result<Client> {
        // tokio-postgres applies `connect_timeout` to the socket alone, and not to the handshake.
        let limit = self.config.get_connect_timeout().copied().unwrap_or(CONNECT_TIMEOUT);
        let timed_out = |_| Error::Internal(format!("Postgres did not answer within {limit:?}"));
        timeout(limit, self.connect()).await.map_err(timed_out)?.map_err(|error| Error::Internal(describe(&error)))
    }

    async fn connect(&self) -> Result<Client, tokio_postgres::Error> {
        // Boxed, so that the handshake's state does not enlarge the future of every transaction.
        match self.config.get_hosts() {
            [Host::Unix(_)] => Box::pin(self.connect_with(NoTls)).await,
            _ => Box::pin(self.connect_with(self.tls.clone())).await,
        }
    }

    async fn connect_with(
        &self,
        tls: impl MakeTlsConnect<Socket, Stream: Send + 'static>,
    ) -> Result<Client, tokio_postgres::Error> {
        let (client, connection) = self.config.connect(tls).await?;
        // If the task fails, the next call on `client` returns an error.
        tokio::spawn(connection);
        Ok(client)
    }

    fn log_outage(&self, error: &tokio_postgres::Error) {
        let mut logged_at = self.outage_logged_at.lock().unwrap_or_else(PoisonError::into_inner);
        if logged_at.is_none_or(|at| at.elapsed() >= OUTAGE_LOG_INTERVAL) {
            *logged_at = Some(Instant::now());
            tracing::error!(error = describe(error), "cannot connect to Postgres");
        }
    }
}

impl Manager for ConnectionManager {
    type Type = PipelinedConnection;
    type Error = Error;

    /// Retries through a restart of Postgres, until the caller's timeout.
    async fn create(&self) -> Result<PipelinedConnection> {
        let client = loop {
            match self.connect().await.inspect_err(|error| self.log_outage(error)).map_err(Error::from) {
                Err(Error::Unavailable) => sleep(RECONNECT_DELAY).await,
                result => break result?,
            }
        };
        client.batch_execute(FORCE_GENERIC_PLANS).await?;
        Ok(PipelinedConnection::new(client))
    }

    async fn recycle(&self, connection: &mut PipelinedConnection, metrics: &Metrics) -> RecycleResult<Error> {
        if connection.client.is_closed() || metrics.age() > MAX_CONNECTION_AGE {
            return Err(RecycleError::message("the connection is closed or older than MAX_CONNECTION_AGE"));
        }
        if metrics.last_used() > MAX_UNCHECKED_IDLE_TIME {
            connection.client.check_connection().await.map_err(Error::from)?;
        }
        Ok(())
    }
}
