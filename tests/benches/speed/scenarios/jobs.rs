//! Times each job's domain operation, on this process's own connections, and each CLI command.

use binjari_domain::{
    booking::{approval, reminders, waitlist},
    kernel,
    kernel::{Clock, Studio, jobs},
    recurrence, rentals,
    workflows::{import, maintenance},
};
use binjari_tests::get_id;
use chrono::{TimeDelta, Utc};
use serde_json::json;

use super::BenchStudio;

const ITERATION_COUNT: i64 = 7;

impl BenchStudio {
    pub async fn time_jobs(&self) {
        let (scenario, owner, [mina, jisoo]) = (&self.scenario, &self.scenario.owner, &self.scenario.members);
        let (db, tomorrow) = (&self.db, Utc::now().date_naive() + TimeDelta::days(1));
        // The worker does not run these jobs: they are due only under another clock or other settings.
        let connect_ahead = |hours| self.stack.connect(Clock::frozen_at(Utc::now() + TimeDelta::hours(hours)));
        let loaded_studio = kernel::load_studio(db, self.seeded.studio.id).await.unwrap();
        let settings = kernel::Settings {
            sends_reminders: true,
            offers_accept_for_me: true,
            auto_approve_minutes: Some(30),
            ..loaded_studio.settings.clone()
        };
        let loaded_studio = Studio { settings, ..(*loaded_studio).clone() }.into();
        let (in_an_hour, in_two_days) = (connect_ahead(1), connect_ahead(48));
        macro_rules! time {
            ($name:literal, $db:expr, $operation:expr) => {
                scenario.time_step(concat!("job: ", $name), $db.transact(&loaded_studio, $operation)).await.unwrap()
            };
        }

        let slot = json!({ "name": "Mat", "days": ["mon"], "time": "07:00", "minutes": 50, "capacity": 5 });
        let slot = get_id(&owner.post("/weekly-slots", slot).await.assert_ok()["items"][0]).parse().unwrap();
        let mats = owner.post("/rental-types", json!({ "name": "Mat", "stock": 99, "price": 0 })).await.assert_ok();
        let (from, to) = (tomorrow + TimeDelta::days(5), tomorrow + TimeDelta::days(6));
        for iteration in 0..ITERATION_COUNT {
            scenario.time_step("job: the sweep", jobs::sweep_overdue_work(db)).await.unwrap();
            scenario
                .time_step("job: a studio's daily maintenance", maintenance::run_maintenance(db, &loaded_studio))
                .await
                .unwrap();
            time!("extend a weekly class", db, async |tx| recurrence::extend_series(tx, slot).await);
            time!("a holiday", db, async |tx| recurrence::apply_holiday(tx, tomorrow).await);

            let upload = db.transact(&loaded_studio, async |tx| {
                import::store_upload(tx, self.seeded.owner.authorize()?, &[0; 100_000]).await
            });
            let upload = upload.await.unwrap();
            time!("discard an upload", db, async |tx| import::delete_upload(tx, upload).await);

            let rental = mina
                .post("/rentals", json!({ "rental_type_id": mats["id"], "from": from, "to": to }))
                .await
                .assert_ok();
            let rental_id = get_id(&rental).parse().unwrap();
            time!("lapse a rental", in_two_days, async |tx| rentals::lapse_rental(tx, rental_id).await);
            assert_eq!(mina.get(&format!("/rentals/{rental_id}")).await.assert_ok()["status"], "lapsed");

            let class = scenario.create_one_seat_class(100 + iteration).await;
            let seat = mina.book_class(&class).await.assert_ok();
            jisoo.join_waitlist(&class).await.assert_ok();
            mina.cancel_booking(&seat).await.assert_ok();
            let offer = get_id(&jisoo.get_latest_offer().await).parse().unwrap();
            let enable_auto_accept = format!(
                "update waitlist_entry set accepts_for_her = true where studio_id = '{}' and lesson_id = '{class}'",
                loaded_studio.id
            );
            self.stack.database.query_column(&enable_auto_accept).await;
            time!("auto-accept an offer", db, async |tx| waitlist::auto_accept_offer(tx, offer).await);
            let pending_booking = jisoo.get_class(&class).await["my_booking_id"].as_str().unwrap().parse().unwrap();
            time!("auto-approve", in_an_hour, async |tx| approval::auto_approve_booking(tx, pending_booking).await);
            assert_eq!(jisoo.get_class(&class).await["my_status"], "confirmed");
        }
        time!("a day's reminders", db, async |tx| reminders::send_daily_reminders(tx, tomorrow).await);
    }

    pub async fn time_commands(&self) {
        let admin_url = self.stack.database.admin_url();
        for iteration in 0..ITERATION_COUNT {
            let name = format!("admin{iteration}");
            let commands: [(&[&str], &[_]); 6] = [
                (&["migrate"], &[("DATABASE_URL", admin_url.as_str())]),
                (&["doctor"], &[("BINJARI_BASE_URL", "https://binjari.localhost")]),
                (&["admin", "add", &name], &[]),
                (&["admin", "reset", &name], &[]),
                (&["admin", "list"], &[]),
                (&["admin", "remove", &name], &[]),
            ];
            for (arguments, environment) in commands {
                let step = format!("command: {}", arguments[..arguments.len().min(2)].join(" "));
                self.scenario.time_step(&step, self.stack.run_command(arguments, environment)).await;
            }
        }
        self.scenario.time_step("command: audit, of every studio", self.stack.run_audit()).await;
    }
}
