use std::process::ExitCode;

use anyhow::Result;
use binjari_domain::{
    kernel::{Clock, Database, Keys},
    queries::audit,
};

pub(super) async fn run_audit(url: &str, clock: Clock) -> Result<ExitCode> {
    binjari_migration::verify_role_and_schema(url).await?;
    // An audit derives no sign-in code or link token, so it needs no secret.
    let db = Database::connect(url, 1, clock, Keys::new("".into())).await?;
    let studios = audit::audit_all_studios(&db).await?;
    db.close();

    for studio in &studios {
        println!("{}: {} rows read, {} breaches", studio.slug, studio.read_row_count, studio.violations.len());
        for breach in &studio.violations {
            println!(
                "  BREACH of \"{}\" in {} rows, such as {:?}",
                breach.invariant, breach.row_count, breach.example_ids
            );
        }
    }
    let row_count: i64 = studios.iter().map(|studio| studio.read_row_count).sum();
    let is_clean = studios.iter().all(|studio| studio.violations.is_empty());
    println!("{}: {row_count} rows read in {} studios", if is_clean { "clean" } else { "FAILED" }, studios.len());
    Ok(if is_clean { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
