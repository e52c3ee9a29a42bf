//! The desk's calendar and member table, relative to the member's week page, for 200 and 5,000 members.

use binjari_domain::{kernel::Clock, queries::member_table, workflows::maintenance};
use binjari_tests::{build_daily_bands, get_id};
use chrono::{NaiveDate, TimeDelta, Utc, Weekday};
use serde_json::json;

use super::{BenchStudio, StudioSize};

/// A year of history, and three years of it.
const SIZES: [StudioSize; 2] = [(200, 2100, 0), (5000, 6300, 0)];
/// With 40 classes, the timed week has 100 lessons.
const APPOINTMENT_COUNT: usize = 60;
const INSTRUCTOR_COUNT: usize = 4;
const SAMPLE_COUNT: usize = 51;
const MAX_RATIO: f64 = 5.0;

/// Returns the name and the path of each timed page.
fn list_desk_pages(monday: NaiveDate, class_id: &str) -> Vec<(&'static str, String)> {
    vec![
        ("calendar, week", format!("/owner/calendar?day={monday}")),
        ("calendar, week and roster", format!("/owner/calendar?day={monday}&lesson={class_id}")),
        ("calendar, day", format!("/owner/calendar?view=day&day={monday}")),
        ("member table", "/owner/members".into()),
        ("member table, by pass", "/owner/members?sort=pass".into()),
        ("member table, by uses left", "/owner/members?sort=uses_left".into()),
        ("member table, by end date", "/owner/members?sort=ends_on".into()),
        ("member table, by last visit", "/owner/members?sort=last_visit&order=desc".into()),
        ("member table, by instructor", "/owner/members?sort=instructor".into()),
        ("member table, by uses owed", "/owner/members?sort=uses_owed&order=desc".into()),
        ("member table, ending", "/owner/members?status=ending".into()),
        ("member table, absent", "/owner/members?absent_days=30".into()),
        ("member table, one pass", "/owner/members?pass=Group".into()),
        ("member table, search by number", "/owner/members?q=0012".into()),
        ("member table, search by Latin name", "/owner/members?q=Member+12".into()),
    ]
}

pub async fn measure_desk_pages() {
    let monday = (Utc::now().date_naive() + TimeDelta::weeks(1)).week(Weekday::Mon).first_day();
    for size in SIZES {
        let studio = BenchStudio::create(size, 50).await;
        studio.seed_appointments(monday).await;
        // The daily maintenance fills the cache of the member table.
        maintenance::run_maintenance(&studio.db, &studio.seeded.studio).await.unwrap();
        studio.cache_member_table().await;
        studio.stack.analyze().await;
        studio.time_desk_pages(monday).await;

        let medians = studio.scenario.take_medians();
        let reference_ms = medians[0].1;
        println!("\n{} members: median ms, and the ratio to the member's week (goal: at most {MAX_RATIO})", size.0);
        for (name, median_ms) in medians {
            println!("{name:<40}{median_ms:>9.2}{:>7.1}", median_ms / reference_ms);
        }
        drop(studio.scenario);
        studio.stack.stop().await;
    }
}

impl BenchStudio {
    /// Seeding changed every member within the last minutes, and such events always count as new. This refresh uses a later
    /// clock, which leaves the cache as it is in a studio that has been running.
    async fn cache_member_table(&self) {
        let db = self.stack.connect(Clock::frozen_at(Utc::now() + TimeDelta::minutes(5)));
        db.transact(&self.seeded.studio, async |tx| member_table::refresh_member_summaries(tx).await).await.unwrap();
    }

    /// Books members into private lessons in the week of `monday`, at hours at which they have no class.
    async fn seed_appointments(&self, monday: NaiveDate) {
        let owner = &self.scenario.owner;
        let service = owner.post("/services", json!({ "name": "Private", "minutes": 50 })).await.assert_ok();
        let mut instructor_ids = Vec::new();
        for number in 0..INSTRUCTOR_COUNT {
            let instructor = owner.post("/resources", json!({ "name": format!("Tutor {number}") })).await.assert_ok();
            let template =
                json!({ "version": 0, "bands": build_daily_bands("09:00", "21:00", &[get_id(&service)], 1) });
            owner.put(&format!("/resources/{}/template", get_id(&instructor)), template).await.assert_ok();
            instructor_ids.push(get_id(&instructor).to_owned());
        }
        let mut members = self.seeded.members.iter();
        for number in 0..APPOINTMENT_COUNT {
            let (day, hour) = (monday + TimeDelta::days(number as i64 % 7), 9 + number / 7);
            let mut request = json!({
                "resource_id": instructor_ids[number % INSTRUCTOR_COUNT], "service_id": service["id"],
                "starts_at": format!("{day}T{hour:02}:00:00+09:00"),
            });
            loop {
                request["member_id"] = json!(members.next().expect("no member is free").0.id());
                if owner.post("/desk-appointments", request.clone()).await.status < 300 {
                    break;
                }
            }
        }
    }

    /// The member's week is timed first. The pages are interleaved, so that transient noise affects all of them equally.
    async fn time_desk_pages(&self, monday: NaiveDate) {
        let scenario = &self.scenario;
        let classes = scenario.owner.list_items(&format!("/classes?from={monday}")).await;
        let pages = list_desk_pages(monday, get_id(&classes[0]));
        for _ in 0..SAMPLE_COUNT {
            scenario.time_named_page("member's week", &scenario.members[0], "/").await;
            for (name, path) in &pages {
                scenario.time_named_page(name, &scenario.owner, path).await;
            }
        }
    }
}
