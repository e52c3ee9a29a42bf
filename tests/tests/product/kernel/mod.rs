mod cursors;
mod idempotency;
mod jobs;
mod pagination;
mod settings;
mod tenant_isolation;
