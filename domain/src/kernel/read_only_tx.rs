use std::ops::{Deref, DerefMut};

use futures_util::future::BoxFuture;

use super::{error::Result, transaction::StudioTx};

/// A read-only transaction, which sees one snapshot. Dropping it rolls it back.
pub struct ReadOnlyTx(pub(super) StudioTx);

impl ReadOnlyTx {
    /// Releases the connection. Fails if a write was queued.
    pub fn end(self) -> BoxFuture<'static, Result<()>> {
        Box::pin(self.0.end_read_only())
    }
}

impl Deref for ReadOnlyTx {
    type Target = StudioTx;

    fn deref(&self) -> &StudioTx {
        &self.0
    }
}

impl DerefMut for ReadOnlyTx {
    fn deref_mut(&mut self) -> &mut StudioTx {
        &mut self.0
    }
}
