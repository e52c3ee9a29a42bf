//! The migrations, in order. A released one never changes.

use anyhow::{Context, Result};
use tokio_postgres::Transaction;

/// The migration in `sql/NAME.sql`.
macro_rules! migration {
    ($name:literal) => {
        SqlMigration { name: $name, scripts: &[include_str!(concat!("../sql/", $name, ".sql"))] }
    };
}

pub(crate) const MIGRATIONS: &[SqlMigration] = &[
    SqlMigration {
        name: "0001_initial",
        scripts: &[
            include_str!("../sql/0001_tables.sql"),
            include_str!("../sql/0001_rentals.sql"),
            include_str!("../sql/0001_platform.sql"),
            include_str!("../sql/0001_access.sql"),
            include_str!("../sql/0001_statistics.sql"),
            include_str!("../sql/0001_functions.sql"),
            include_str!("../sql/0001_console.sql"),
            include_str!("../sql/0001_public_holidays.sql"),
        ],
    },
    migration!("0002_migration_helpers"),
    migration!("0003_job_leases"),
    migration!("0004_recurrence"),
    migration!("0005_pass_terms"),
    migration!("0006_charges"),
    migration!("0007_identity"),
    migration!("0008_text_delivery"),
    migration!("0009_rentals"),
    migration!("0010_private_lessons"),
    migration!("0011_reports"),
    migration!("0012_staff"),
    migration!("0013_member_care"),
    migration!("0014_lesson_categories"),
    migration!("0015_shared_lessons"),
    migration!("0016_substitutes"),
    migration!("0017_member_table"),
    migration!("0018_takings"),
];

/// The first release created this table with sea-orm-migration, which gave it its name and columns.
const CREATE_MIGRATION_TABLE: &str =
    "create table if not exists seaql_migrations (version varchar not null primary key, applied_at bigint not null)";

#[derive(Clone, Copy)]
pub(crate) struct SqlMigration {
    pub name: &'static str,
    scripts: &'static [&'static str],
}

/// Applies the migrations whose names are not in `applied`.
pub(crate) async fn apply_migrations(transaction: &Transaction<'_>, applied: &[String]) -> Result<()> {
    transaction.batch_execute(CREATE_MIGRATION_TABLE).await?;
    for migration in MIGRATIONS.iter().filter(|migration| !applied.iter().any(|name| name == migration.name)) {
        migration.apply(transaction).await.context(migration.name)?;
    }
    Ok(())
}

impl SqlMigration {
    async fn apply(self, transaction: &Transaction<'_>) -> Result<()> {
        // Under forced row-level security, a plain `update` matches no row and succeeds. With `row_security` off it
        // is an error instead, so that a data migration has to use `migrate_each_studio`. The first migration predates
        // that; like any that creates a `language sql` function over a tenant table, it needs `row_security` on.
        if self.name != MIGRATIONS[0].name {
            transaction.batch_execute("set local row_security = off").await?;
        }
        for script in self.scripts {
            transaction.batch_execute(script).await?;
        }
        let record = "insert into seaql_migrations values ($1, extract(epoch from now())::bigint)";
        transaction.execute(record, &[&self.name]).await?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use sha2::{Digest, Sha256};

    use super::MIGRATIONS;

    /// The SHA-256 of each released migration's scripts, concatenated.
    const RELEASED: &[(&str, &str)] =
        &[("0001_initial", "4097a7edf835efa8c7fe22781b219cb74cb59b002e8fa81d64da1ed0da02f02a")];

    #[test]
    fn released_migrations_are_unchanged() {
        for (index, &(name, checksum)) in RELEASED.iter().enumerate() {
            let migration = MIGRATIONS[index];
            assert_eq!((migration.name, &*hex::encode(Sha256::digest(migration.scripts.concat()))), (name, checksum));
        }
    }

    #[test]
    fn migrations_are_numbered_consecutively() {
        for (index, migration) in MIGRATIONS.iter().enumerate() {
            assert!(migration.name.starts_with(&format!("{:04}_", index + 1)), "{}", migration.name);
        }
    }
}
