use binjari_domain::queries::member_table;
use serde_json::json;

use crate::{TestClient, TestStudio, get_id};

/// The number of the instructor Pine, who teaches one class and has a calendar feed.
pub const INSTRUCTOR_PHONE: &str = "010-0000-2100";

/// Creates at least one row in each of the studio's tables. Returns a member who has a booking, a pass with a hold,
/// an open offer, a private lesson and a rental.
pub async fn seed_fixtures(studio: &TestStudio) -> TestClient {
    let (owner, jisoo) = (&studio.owner, studio.create_member("Jisoo").await);
    owner.patch("/settings", json!({ "min_capacity": 1, "offers_accept_for_me": true })).await.assert_ok();
    let (class, pending_booking) = studio.create_accepted_offer("09-01 19:00", &[&jisoo]).await;
    owner.patch(&format!("/classes/{}", class.id), json!({ "instructor": "Pine" })).await.assert_ok();
    owner.get_page("/owner/decisions").await.submit("/approval", &[("decision", "approve"), ("reason", "Yes")]).await;
    jisoo.cancel_booking(&pending_booking).await.assert_ok();
    jisoo.post("/auth/code", json!({ "phone": jisoo.phone })).await.assert_ok();
    let pass = format!("/passes/{}", get_id(&jisoo.list_passes().await[0]));
    owner
        .post(&format!("{pass}/corrections/wrong-count"), json!({ "before": 10, "after": 11, "reason": "Bonus" }))
        .await
        .assert_ok();
    owner.post(&format!("{pass}/extension"), json!({ "days": 3, "reason": "Goodwill" })).await.assert_ok();

    let instructor = json!({ "name": "Pine", "phone": INSTRUCTOR_PHONE, "role": "instructor" });
    owner.post("/staff", instructor).await.assert_ok();
    studio.sign_in(INSTRUCTOR_PHONE).await.post("/teaching/calendar/reset", json!({})).await.assert_ok();
    jisoo.put("/me/consents/health", json!({ "is_granted": true })).await.assert_ok();

    let [cautions, lesson_notes] = ["cautions", "lesson-notes"].map(|kind| format!("/members/{}/{kind}", jisoo.id));
    // Two of each removable resource: one for a form and one for the JSON API.
    for (index, day) in ["mon", "tue"].into_iter().enumerate() {
        let (name, date) = (format!("Sample {index}"), format!("2026-12-0{}", index + 1));
        let slot = json!({ "name": "Mat", "days": [day], "time": "07:00", "minutes": 50, "capacity": 5 });
        let slot_id = owner.post("/weekly-slots", slot).await.assert_ok()["items"][0]["id"].take();
        for (path, body) in [
            ("/standing-bookings", json!({ "member_id": class.booked[0].0.id, "slot_id": slot_id })),
            (
                "/bulk-extensions",
                json!({ "members": { "member_ids": [class.booked[0].0.id] }, "days": 1, "reason": name }),
            ),
            ("/pass-types", json!({ "name": name, "total": 10, "days": 30 })),
            ("/lesson-categories", json!({ "name": name, "kind": (["group", "private"][index]) })),
            ("/closures", json!({ "from": date, "through": date, "reason": "Repairs" })),
            ("/holidays", json!({ "name": name, "day": date })),
            (&cautions, json!({ "text": name })),
            (&lesson_notes, json!({ "text": name })),
            ("/api-tokens", json!({ "name": name })),
            ("/staff", json!({ "name": name, "phone": format!("010-0000-201{index}"), "role": "front_desk" })),
            ("/owners", json!({ "name": name, "phone": format!("010-0000-200{index}") })),
        ] {
            owner.post(path, body).await.assert_ok();
        }
    }
    let instructor_ids =
        [studio.create_resource("Alder", "instructor").await, studio.create_resource("Birch", "instructor").await];
    for date in ["2026-12-10", "2026-12-11", "2026-12-12"] {
        studio.cover_dates(&instructor_ids[0], &instructor_ids[1], (date, date)).await.assert_ok();
    }
    let [lesson] = studio.create_lessons([30], ("00:00", "24:00"), 1).await;
    let (regular, weeks) = (studio.create_member("Regular").await, json!({ "week_count": 2 }));
    owner.post("/appointment-series", lesson.build_desk_body("09-02 13:00", &[&regular], &weeks)).await.assert_ok();
    jisoo.book_appointment(&lesson, "09-03 09:00").await.assert_ok();
    jisoo.request_rental(&studio.create_locker_type(1).await, "09-01", "09-03").await.assert_ok();
    jisoo.book_class(&studio.create_class("09-04 19:00").await).await.assert_ok();
    studio.create_full_class("09-05 19:00", &[&jisoo]).await.cancel_one_booking().await;
    owner.upload_roster(b"name,phone").await;
    studio.db.transact(&studio.record, async |tx| member_table::refresh_member_summaries(tx).await).await.unwrap();
    jisoo
}
