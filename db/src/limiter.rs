//! Limits how many tasks hold or wait for a connection.
//!
//! A per-tenant semaphore limits each tenant to half of the pool, so one tenant's load does not delay the others.
//! Above `MAX_WAITERS`, `acquire` returns `Unavailable`, which bounds both memory and latency.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError, Weak},
};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::error::{Error, Result};

const MAX_WAITERS: usize = 1500;
/// Twice the largest burst that one studio is designed for.
const MAX_WAITERS_PER_TENANT: usize = 1000;

pub(crate) struct TenantLimiter {
    waiter_slots: Arc<Semaphore>,
    permits_per_tenant: usize,
    /// Keyed by slug, which is known before the studio's id. A semaphore lives while a task holds or awaits it.
    tenants: Mutex<HashMap<String, Weak<Semaphore>>>,
}

pub(crate) struct Permit {
    _waiter_slot: OwnedSemaphorePermit,
    _tenant_permit: Option<OwnedSemaphorePermit>,
}

impl TenantLimiter {
    pub fn new(pool_size: usize) -> Self {
        let waiter_slots = Arc::new(Semaphore::new(MAX_WAITERS));
        Self { waiter_slots, permits_per_tenant: pool_size.div_ceil(2), tenants: Mutex::default() }
    }

    /// A cross-tenant query is short, and passes `None` to count only against `MAX_WAITERS`.
    pub async fn acquire(&self, tenant_key: Option<&str>) -> Result<Permit> {
        let _waiter_slot = self.waiter_slots.clone().try_acquire_owned().map_err(|_| Error::Unavailable)?;
        let Some(semaphore) = tenant_key.map(|key| self.get_semaphore(key)) else {
            return Ok(Permit { _waiter_slot, _tenant_permit: None });
        };
        if Arc::strong_count(&semaphore) > MAX_WAITERS_PER_TENANT {
            return Err(Error::Unavailable);
        }
        Ok(Permit { _waiter_slot, _tenant_permit: Some(semaphore.acquire_owned().await.map_err(Error::internal)?) })
    }

    fn get_semaphore(&self, tenant_key: &str) -> Arc<Semaphore> {
        let mut tenants = self.tenants.lock().unwrap_or_else(PoisonError::into_inner);
        if tenants.len() >= 2 * MAX_WAITERS {
            tenants.retain(|_, semaphore| semaphore.strong_count() > 0);
        }
        let entry = tenants.entry(tenant_key.into()).or_default();
        entry.upgrade().unwrap_or_else(|| {
            let semaphore = Arc::new(Semaphore::new(self.permits_per_tenant));
            *entry = Arc::downgrade(&semaphore);
            semaphore
        })
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    /// Returns the counts of granted, waiting and rejected tasks, and a guard that keeps the tasks alive.
    fn start_tasks(limiter: &TenantLimiter, tenant_key: &'static str, task_count: usize) -> ([usize; 3], impl Sized) {
        let mut tasks: Vec<_> = (0..task_count).map(|_| Box::pin(limiter.acquire(Some(tenant_key)))).collect();
        let results: Vec<_> = tasks.iter_mut().filter_map(FutureExt::now_or_never).collect();
        let granted_count = results.iter().flatten().count();
        ([granted_count, task_count - results.len(), results.len() - granted_count], (tasks, results))
    }

    #[test]
    fn tenant_gets_half_of_the_pool_and_excess_waiters_are_rejected() {
        let limiter = TenantLimiter::new(16);
        let first_burst = start_tasks(&limiter, "moon", 1200);
        assert_eq!(first_burst.0, [8, 992, 200]);

        let second_burst = start_tasks(&limiter, "river", 600);
        assert_eq!(second_burst.0, [8, 492, 100]);

        drop((first_burst, second_burst));
        assert_eq!(start_tasks(&limiter, "moon", 10).0, [8, 2, 0]);
    }
}
