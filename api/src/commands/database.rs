use anyhow::Result;
use binjari_config::Config;
use binjari_domain::kernel::{Clock, Database, Keys};

/// Fails unless the role and the schema are those that the service requires.
pub(super) async fn connect_database(config: &Config) -> Result<Database> {
    let (url, keys) = (config.database_url()?, Keys::new(config.secret()?.clone()));
    binjari_migration::verify_role_and_schema(url).await?;
    Ok(Database::connect(url, config.database.connections, Clock::system(), keys).await?)
}
