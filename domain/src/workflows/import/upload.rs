//! Stores an uploaded file between preview and import. It contains phone numbers, so its retention is short.

use crate::{kernel::Job, prelude::*};

const UPLOAD_RETENTION: TimeDelta = TimeDelta::hours(1);
const MAX_UPLOADS_PER_STUDIO: i64 = 3;

pub async fn store_upload(tx: &mut StudioTx, _: Authorized<ImportRoster>, bytes: &[u8]) -> Result<UploadId> {
    let delete_oldest_sql = sql!(
        "delete from upload where studio_id = $1
        and id in (select id from upload where studio_id = $1 order by id desc offset $2)"
    );
    tx.execute(delete_oldest_sql.bind([tx.studio_id().into(), (MAX_UPLOADS_PER_STUDIO - 1).into()])).await?;
    let (id, discard_at) = (UploadId::generate(), tx.now() + UPLOAD_RETENTION);
    tx.insert(upload::Model { studio_id: tx.studio_id(), id, bytes: bytes.to_vec(), discard_at });
    tx.enqueue_job(Job::DeleteUpload(id).schedule_at(discard_at));
    Ok(id)
}

/// The state of an uploaded file.
pub enum UploadState {
    Available(Vec<u8>),
    /// It was imported, or it expired.
    Deleted,
    /// It was emptied when a member was erased.
    Erased,
}

pub async fn load_upload(tx: &mut StudioTx, _: Authorized<ImportRoster>, id: UploadId) -> Result<UploadState> {
    Ok(match tx.get_optional(upload::Entity, Some(id)).await? {
        None => UploadState::Deleted,
        Some(upload) if upload.bytes.is_empty() => UploadState::Erased,
        Some(upload) => UploadState::Available(upload.bytes),
    })
}

pub async fn delete_upload(tx: &mut StudioTx, id: UploadId) -> Result<()> {
    tx.delete(upload::Entity, id).await
}
