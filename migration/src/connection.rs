use anyhow::{Context, Result, ensure};
use tokio_postgres::Client;
use url::Url;

/// The role that the API and the worker connect as.
pub const APP_ROLE: &str = "binjari_app";

pub(crate) async fn open_connection(url: &str) -> Result<Client> {
    ensure!(
        Url::parse(url).is_ok_and(|url| matches!(url.scheme(), "postgres" | "postgresql")),
        "write DATABASE_URL as postgres://USER:PASSWORD@HOST/DATABASE, and percent-encode any / ? or # in the password"
    );
    binjari_db::connect(url).await.context("cannot connect to Postgres")
}

pub(crate) async fn query_boolean(db: &Client, query: &str) -> Result<bool> {
    Ok(db.query_one(query, &[]).await?.try_get(0)?)
}
