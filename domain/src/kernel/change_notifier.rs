//! Notifies open pages that their studio has changed: directly in this process, and through Redis in other processes.
//!
//! A notification carries only a studio id and is sent after the commit. If it is lost, the page's next poll recovers.

use std::{
    collections::{HashMap, HashSet},
    mem,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use binjari_entity::StudioId;
use futures_util::StreamExt;
use redis::{RedisResult, aio::ConnectionLike};
use tokio::{
    sync::watch,
    time::{sleep, timeout},
};
use uuid::Uuid;

const CHANNEL: &str = "binjari:changed";
/// Changes are batched over this interval, so the publish rate does not grow with load.
const PUBLISH_INTERVAL: Duration = Duration::from_millis(100);
const RECONNECT_DELAY: Duration = Duration::from_secs(1);
/// A subscriber only reads, so without a ping it would not detect a dead connection.
const PING_INTERVAL: Duration = Duration::from_secs(20);
const REDIS_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub struct ChangeNotifier(Arc<NotifierState>);

struct NotifierState {
    /// Distinguishes this process's messages from those of other processes.
    process_id: Uuid,
    senders: Mutex<HashMap<StudioId, watch::Sender<()>>>,
    unpublished: Mutex<HashSet<StudioId>>,
}

impl ChangeNotifier {
    pub(crate) fn new() -> Self {
        Self(Arc::new(NotifierState {
            process_id: Uuid::new_v4(),
            senders: Mutex::default(),
            unpublished: Mutex::default(),
        }))
    }

    pub fn watch(&self, studio: StudioId) -> watch::Receiver<()> {
        lock_ignoring_poison(&self.0.senders).entry(studio).or_default().subscribe()
    }

    pub(crate) fn notify(&self, studio: StudioId) {
        self.notify_local_watchers(studio);
        lock_ignoring_poison(&self.0.unpublished).insert(studio);
    }

    /// Publishes this process's changes to Redis until the future is dropped.
    pub async fn publish(self, mut redis: impl ConnectionLike) {
        loop {
            sleep(PUBLISH_INTERVAL).await;
            let studios = mem::take(&mut *lock_ignoring_poison(&self.0.unpublished));
            if studios.is_empty() {
                continue;
            }
            let ids = [self.0.process_id].into_iter().chain(studios.into_iter().map(Uuid::from));
            let message: Vec<u8> = ids.flat_map(Uuid::into_bytes).collect();
            if let Err(error) = redis::cmd("PUBLISH").arg(CHANNEL).arg(message).exec_async(&mut redis).await {
                tracing::debug!(%error, "cannot publish changes");
            }
        }
    }

    /// Receives other processes' changes from Redis until the future is dropped.
    pub async fn subscribe(self, redis: redis::Client) {
        let mut was_connected = true;
        loop {
            if let Err(error) = self.listen(&redis, &mut was_connected).await
                && mem::take(&mut was_connected)
            {
                tracing::warn!(%error, "Redis is unavailable; rate limits and notifications are now per process");
            }
            sleep(RECONNECT_DELAY).await;
        }
    }

    async fn listen(&self, redis: &redis::Client, was_connected: &mut bool) -> RedisResult<()> {
        let (mut commands, mut messages) = with_timeout(redis.get_async_pubsub()).await?.split();
        with_timeout(commands.subscribe(CHANNEL)).await?;
        *was_connected = true;
        loop {
            match timeout(PING_INTERVAL, messages.next()).await {
                Ok(Some(message)) => self.handle_message(message.get_payload_bytes()),
                Ok(None) | Err(_) => with_timeout(commands.ping::<redis::Value>()).await.map(drop)?,
            }
        }
    }

    fn handle_message(&self, message: &[u8]) {
        let mut ids = message.as_chunks().0.iter().copied().map(Uuid::from_bytes);
        if ids.next() != Some(self.0.process_id) {
            ids.for_each(|id| self.notify_local_watchers(StudioId(id)));
        }
    }

    fn notify_local_watchers(&self, studio: StudioId) {
        let mut watched = lock_ignoring_poison(&self.0.senders);
        if watched.get(&studio).is_some_and(|sender| sender.send(()).is_err()) {
            watched.remove(&studio);
        }
    }
}

async fn with_timeout<T>(future: impl Future<Output = RedisResult<T>>) -> RedisResult<T> {
    timeout(REDIS_TIMEOUT, future).await.map_err(std::io::Error::from)?
}

fn lock_ignoring_poison<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
