//! Per-minute rate limits.
//!
//! Each request is counted and checked in this process. Several times a second the counts are added to those in Redis,
//! which returns the totals of all processes. So no request waits for Redis, or fails when Redis is down.

use std::{
    collections::HashMap,
    mem,
    net::IpAddr,
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use binjari_config::Limits;
use binjari_domain::{Error, identity::sign_in::Token, kernel::Clock};
use chrono::TimeDelta;
use redis::aio::ConnectionLike;
use sha2::{Digest, Sha256};

const WINDOW_SECONDS: i64 = 60;
const SYNC_INTERVAL: Duration = Duration::from_millis(200);
/// About 10 MB. Subjects beyond this number in one window are not counted. A client can generate arbitrary tokens, so
/// tokens may fill only half of it.
const MAX_TRACKED_SUBJECTS: usize = 200_000;

pub(crate) struct RateLimiter {
    limits: Limits,
    clock: Clock,
    window: Mutex<Window>,
}

#[derive(Default)]
struct Window {
    index: i64,
    /// Keyed by a hash of the subject, so that Redis holds no IP address or token.
    counts: HashMap<u64, u32>,
    unsynced_counts: HashMap<u64, u32>,
}

#[derive(Clone, Copy)]
struct Quota {
    subject: u64,
    /// Requests per window.
    limit: u32,
    /// A new subject is not counted once the window has this many.
    max_subject_count: usize,
}

impl RateLimiter {
    pub fn new(limits: Limits, clock: Clock) -> Self {
        Self { limits, clock, window: Mutex::default() }
    }

    /// Counts any request, against its session and its address.
    pub fn check_request(&self, address: IpAddr, token: Option<&Token>) -> Result<(), Error> {
        let session = token.map(|token| Quota {
            subject: hash_subject("login", token.expose_secret()),
            limit: self.limits.per_login,
            max_subject_count: MAX_TRACKED_SUBJECTS / 2,
        });
        let address = Quota {
            subject: hash_subject("address", &address.to_string()),
            limit: self.limits.per_address,
            max_subject_count: MAX_TRACKED_SUBJECTS,
        };
        self.consume(session.into_iter().chain([address]))
    }

    /// Counts a sign-in request, against its `account` and its address. The account's count is per address, so that a
    /// client elsewhere cannot exhaust it.
    pub fn check_sign_in(&self, address: IpAddr, slug: &str, account: &str) -> Result<(), Error> {
        let account = Quota {
            subject: hash_subject("account", &format!("{address} {slug} {account}")),
            limit: self.limits.sign_ins_per_phone,
            max_subject_count: MAX_TRACKED_SUBJECTS / 2,
        };
        let address = Quota {
            subject: hash_subject("sign-in", &address.to_string()),
            limit: self.limits.sign_ins_per_address,
            max_subject_count: MAX_TRACKED_SUBJECTS,
        };
        self.consume([account, address].into_iter())
    }

    fn consume(&self, quotas: impl Iterator<Item = Quota> + Clone) -> Result<(), Error> {
        let (now, mut window) = (self.clock.now().timestamp(), self.lock_window());
        if window.index < now / WINDOW_SECONDS {
            *window = Window { index: now / WINDOW_SECONDS, ..Window::default() };
        }
        // A rejected request is not counted, so that one misbehaving client cannot exhaust a shared address's quota.
        if quotas.clone().any(|quota| window.counts.get(&quota.subject).is_some_and(|count| *count >= quota.limit)) {
            return Err(Error::RateLimited { retry_after: TimeDelta::seconds(WINDOW_SECONDS - now % WINDOW_SECONDS) });
        }
        for Quota { subject, max_subject_count, .. } in quotas {
            if window.counts.len() < max_subject_count || window.counts.contains_key(&subject) {
                *window.counts.entry(subject).or_default() += 1;
                *window.unsynced_counts.entry(subject).or_default() += 1;
            }
        }
        Ok(())
    }

    /// Synchronizes the counts with the other processes through Redis. Never returns.
    pub async fn sync_counts(&self, mut redis: impl ConnectionLike) {
        loop {
            tokio::time::sleep(SYNC_INTERVAL).await;
            let (window_index, unsynced_counts) = {
                let mut window = self.lock_window();
                (window.index, mem::take(&mut window.unsynced_counts))
            };
            if unsynced_counts.is_empty() {
                continue;
            }
            let (key, mut pipeline) = (format!("binjari:requests:{window_index}"), redis::pipe());
            for (subject, count) in &unsynced_counts {
                pipeline.hincr(&key, subject, count);
            }
            let totals = pipeline.expire(&key, 2 * WINDOW_SECONDS).ignore().query_async::<Vec<u32>>(&mut redis).await;

            let mut window = self.lock_window();
            for (subject, total) in unsynced_counts.into_keys().zip(totals.unwrap_or_default()) {
                let unsynced_count = window.unsynced_counts.get(&subject).copied().unwrap_or_default();
                if window.index == window_index {
                    window.counts.entry(subject).and_modify(|count| *count = (*count).max(total + unsynced_count));
                }
            }
        }
    }

    fn lock_window(&self) -> MutexGuard<'_, Window> {
        self.window.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn hash_subject(kind: &str, name: &str) -> u64 {
    let hash = Sha256::new().chain_update(kind).chain_update(name).finalize();
    hash.first_chunk().copied().map_or(0, u64::from_be_bytes)
}
