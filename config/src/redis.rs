use std::time::Duration;

use anyhow::{Result, anyhow};
use redis::{
    Client, Cmd, Pipeline, RedisFuture, RedisResult, Value,
    aio::{ConnectionLike, ConnectionManager, ConnectionManagerConfig},
};

const REDIS_TIMEOUT: Duration = Duration::from_millis(500);

/// Redis stores only disposable state, and no request blocks on it.
#[derive(Clone)]
pub struct Redis {
    pub client: Client,
    pub connection: RedisConnection,
}

/// A connection that is replaced after a timeout too. `ConnectionManager` reconnects only when the socket closes,
/// which never happens if the server's host becomes unreachable.
#[derive(Clone)]
pub struct RedisConnection {
    client: Client,
    manager: ConnectionManager,
}

impl Redis {
    pub fn from_url(url: &str) -> Result<Self> {
        let client = Client::open(url).map_err(|_| anyhow!("bad configuration: `redis_url` is not a Redis URL"))?;
        Ok(Self { connection: RedisConnection { manager: connect_lazily(&client)?, client: client.clone() }, client })
    }
}

fn connect_lazily(client: &Client) -> RedisResult<ConnectionManager> {
    // Each call that finds the connection closed starts one new attempt.
    let options = ConnectionManagerConfig::new().set_number_of_retries(0);
    let options = options.set_connection_timeout(Some(REDIS_TIMEOUT)).set_response_timeout(Some(REDIS_TIMEOUT));
    ConnectionManager::new_lazy_with_config(client.clone(), options)
}

impl RedisConnection {
    fn reconnect_on_timeout<T>(&mut self, result: RedisResult<T>) -> RedisResult<T> {
        if result.as_ref().is_err_and(|error| error.is_timeout()) {
            self.manager = connect_lazily(&self.client)?;
        }
        result
    }
}

impl ConnectionLike for RedisConnection {
    fn req_packed_command<'a>(&'a mut self, command: &'a Cmd) -> RedisFuture<'a, Value> {
        Box::pin(async move {
            let result = self.manager.req_packed_command(command).await;
            self.reconnect_on_timeout(result)
        })
    }

    fn req_packed_commands<'a>(
        &'a mut self,
        pipeline: &'a Pipeline,
        offset: usize,
        count: usize,
    ) -> RedisFuture<'a, Vec<Value>> {
        Box::pin(async move {
            let result = self.manager.req_packed_commands(pipeline, offset, count).await;
            self.reconnect_on_timeout(result)
        })
    }

    fn get_db(&self) -> i64 {
        self.manager.get_db()
    }
}
