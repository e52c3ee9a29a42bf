use std::sync::Arc;

use binjari_db::sql;
use binjari_entity as entity;
use binjari_entity::*;
use postgres_from_row::FromRow;
use sea_orm::EntityTrait;

use super::{
    database::Database,
    error::{Error, Result},
    studio::Studio,
    transaction::StudioTx,
};

pub async fn load_studio(db: &Database, id: StudioId) -> Result<Arc<Studio>> {
    let query = sql!("select {columns} from find_studio($1) s", entity::studio::Entity as "s").bind([id.into()]);
    Studio::from_model(db.query_cross_tenant(query).await?.pop().ok_or(Error::NotFound)?)
}

/// Loads the studio's current row, which may be newer than the transaction's copy.
pub(crate) async fn load_studio_row(tx: &mut StudioTx) -> Result<entity::studio::Model> {
    tx.fetch_optional(entity::studio::Entity::find()).await?.ok_or(Error::NotFound)
}

/// Returns the id of every studio, sorted by slug.
pub async fn list_studio_ids(db: &Database) -> Result<Vec<StudioId>> {
    query_studio_ids(db, sql!("select studio_id from list_studios()").bind([])).await
}

pub(crate) async fn query_studio_ids(db: &Database, query: sea_orm::Statement) -> Result<Vec<StudioId>> {
    #[derive(FromRow)]
    struct StudioIdRow {
        studio_id: StudioId,
    }
    let rows: Vec<StudioIdRow> = db.query_cross_tenant(query).await?;
    Ok(rows.into_iter().map(|studio| studio.studio_id).collect())
}
