use anyhow::{Context, Result, bail, ensure};
use tokio_postgres::Client;

use crate::{
    connection::{APP_ROLE, open_connection, query_boolean},
    schema::{MIGRATIONS, apply_migrations},
};

/// Applies all pending migrations in one transaction, so that a failure changes nothing. Run as the cluster's
/// administrator, it first creates the roles; after that, `binjari_owner` is enough.
pub async fn migrate(url: &str) -> Result<()> {
    let mut db = connect_with_migration_lock(url).await?;
    if query_boolean(&db, "select rolsuper from pg_roles where rolname = current_user").await? {
        db.batch_execute(include_str!("../sql/roles.sql")).await?;
    }
    db.batch_execute("set role binjari_owner").await.context(
        "migrations run as binjari_owner; run the first one as the cluster's superuser, which creates that role",
    )?;
    let applied = list_applied_migrations(&db).await?;
    ensure_migrations_known(&applied)?;
    let transaction = db.transaction().await?;
    apply_migrations(&transaction, &applied).await.context("the migration failed, and the database is unchanged")?;
    Ok(transaction.commit().await?)
}

/// Distributes the studios over the nodes of a Citus cluster. `url` must connect as the cluster's administrator.
pub async fn distribute_tables(url: &str) -> Result<()> {
    let db = connect_with_migration_lock(url).await?;
    db.batch_execute(include_str!("../sql/citus.sql")).await.context("cannot distribute the tables")
}

/// Returns an error if the role can bypass row-level security, or the schema version differs from this build's.
pub async fn verify_role_and_schema(url: &str) -> Result<()> {
    let db = open_connection(url).await?;
    let can_bypass = "select exists (select from pg_roles
        where (rolsuper or rolbypassrls or rolcreaterole or rolname in ('binjari_owner', 'binjari_platform'))
          and pg_has_role(oid, 'member'))";
    ensure!(
        !query_boolean(&db, can_bypass).await?,
        "this database role could bypass row-level security; set DATABASE_URL to connect as {APP_ROLE}"
    );

    let applied = list_applied_migrations(&db).await?;
    ensure!(!applied.is_empty(), "the database has no schema; run `binjari migrate`");
    ensure_migrations_known(&applied)?;
    if let Some(pending) = MIGRATIONS.iter().find(|migration| !applied.iter().any(|name| name == migration.name)) {
        bail!("the schema is out of date; run `binjari migrate` (migration {} is pending)", pending.name);
    }
    Ok(())
}

fn ensure_migrations_known(applied: &[String]) -> Result<()> {
    match applied.iter().find(|&name| MIGRATIONS.iter().all(|migration| migration.name != name)) {
        Some(name) => bail!("the schema is newer than this program; upgrade binjari (migration {name} is unknown)"),
        None => Ok(()),
    }
}

async fn list_applied_migrations(db: &Client) -> Result<Vec<String>> {
    if query_boolean(db, "select to_regclass('seaql_migrations') is null").await? {
        return Ok(Vec::new());
    }
    let rows = db.query("select version from seaql_migrations order by version", &[]).await?;
    rows.iter().map(|row| Ok(row.try_get(0)?)).collect()
}

/// The advisory lock is held until the connection closes, which serializes concurrent runs.
async fn connect_with_migration_lock(url: &str) -> Result<Client> {
    let db = open_connection(url).await?;
    db.batch_execute("select pg_advisory_lock(hashtext('binjari migrate'))").await?;
    Ok(db)
}
