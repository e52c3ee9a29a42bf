use binjari_domain::{
    Result,
    kernel::{Clock, Database, Keys},
    workflows::sample_history,
};
use binjari_entity::{DateRange, Instant};
use chrono::TimeDelta;

use super::{
    catalog::Catalog,
    current_week::seed_current_week,
    desk_tasks::seed_desk_tasks,
    history::seed_history,
    timetable::{OPENING_HOUR, to_time},
};
use crate::demo::samples::FOREST;

pub(crate) const STUDIO_AGE_DAYS: i64 = 367;
const HISTORY_DAYS: i64 = 365;

/// Simulates the studio from `HISTORY_DAYS` days before yesterday until `now`.
pub(crate) async fn seed_forest(now: Instant, url: &str, keys: &Keys) -> Result<()> {
    let clock = Clock::frozen_at(now - TimeDelta::days(STUDIO_AGE_DAYS));
    let db = Database::new(url, 1, clock.clone(), keys.clone())?;
    let studio = FOREST.load_studio(&db).await?;
    let calendar = studio.settings.calendar();
    let yesterday = calendar.to_local_date(now) - TimeDelta::days(1);
    let past_days =
        DateRange { from: yesterday - TimeDelta::days(HISTORY_DAYS), through: yesterday - TimeDelta::days(1) };

    let catalog = db.transact(&studio, async |tx| Catalog::create(tx).await).await?;
    let personas = db.transact(&studio, async |tx| seed_history(tx, &catalog, &clock, past_days).await).await?;
    clock.advance_to(calendar.to_instant(yesterday, to_time(OPENING_HOUR)));
    db.transact(&studio, async |tx| seed_current_week(tx, &catalog, personas.clone(), yesterday).await).await?;
    clock.advance_to(now);
    db.transact(&studio, async |tx| {
        seed_desk_tasks(tx, &catalog, &personas, yesterday).await?;
        sample_history::delete_text_messages(tx, catalog.owner.authorize()?).await
    })
    .await?;
    db.close();
    Ok(())
}
