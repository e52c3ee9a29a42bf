//! Every list is paginated, and its query count does not depend on its length.

use crate::prelude::*;

/// Adds a row or more to every list, for `mina` and for the studio.
async fn add_rows_to_every_list(studio: &TestStudio, mina: &TestClient, round: usize) {
    let (owner, day) = (&studio.owner, 10 + round);
    let pass = studio.issue_pass(mina, json!({ "ends_on": "2027-06-30" })).await;
    owner
        .post(
            &format!("/passes/{}/corrections/wrong-count", get_id(&pass)),
            json!({ "before": 10, "after": 9, "reason": "Typo" }),
        )
        .await
        .assert_ok();
    studio.create_accepted_offer(&format!("09-{day} 10:00"), &[mina]).await;
    let full = studio.create_full_class(&format!("09-{day} 12:00"), &[mina]).await.id;
    owner.patch(&format!("/classes/{full}"), json!({ "instructor": "Fern" })).await.assert_ok();
    owner.post(&format!("/members/{}/lesson-notes", mina.id), json!({ "text": "Footwork" })).await.assert_ok();
    let late = studio.create_class(&format!("08-31 {day}:00")).await;
    owner.patch(&format!("/classes/{late}"), json!({ "instructor": format!("Pine {round}") })).await.assert_ok();
    let cancellation = format!("/bookings/{}/cancellation", get_id(&mina.book_class(&late).await.assert_ok()));
    mina.post(&cancellation, json!({ "reason": "late", "note": "Traffic" })).await.assert_ok();
    owner.book_for_member(mina, &studio.create_class(&format!("08-{day} 10:00")).await, json!({})).await.assert_ok();
    owner
        .book_for_member(&studio.create_member_without_pass("Owes").await, &late, json!({ "reason": "Trial" }))
        .await
        .assert_ok();
    owner.post("/pass-types", json!({ "name": "Ten", "total": 10, "days": 30 })).await.assert_ok();
    owner
        .post("/weekly-slots", json!({ "name": "Mat", "days": ["sun"], "time": "07:00", "minutes": 50, "capacity": 5 }))
        .await
        .assert_ok();
    mina.request_rental(&studio.create_locker_type(1).await, "09-01", "09-03").await.assert_ok();
    let statement = format!("gen_random_uuid(), '2025-0{}-01', name, 'Plan', 0, 0, 0, 0, 0, 0", round + 1);
    studio.query_column(&format!("insert into statement select studio_id, {statement} from studio")).await;
    owner.post("/owners", json!({ "name": "Partner", "phone": format!("010-0000-20{day}") })).await.assert_ok();
    let former =
        owner.post("/owners", json!({ "name": "Former", "phone": format!("010-0000-21{day}") })).await.assert_ok();
    owner.post(&format!("/owners/{}/removal", get_id(&former)), json!({})).await.assert_ok();
}

#[tokio::test]
async fn every_list_is_paginated_with_a_constant_query_count() {
    let studio = TestStudio::create().await;
    let (mina, owner) = (studio.create_member("Mina").await, &studio.owner);
    let (instructor, _) = studio.create_instructor("Fern").await;
    let (member_path, pass) = (format!("/members/{}", mina.id), get_id(&mina.list_passes().await[0]).to_owned());
    let paths =
        studio.create_anonymous_client().get_page("/api/openapi.json").await.response.assert_ok()["paths"].take();
    let is_paginated = |path: &&String| {
        paths[path]["get"]["parameters"]
            .as_array()
            .is_some_and(|parameters| parameters.iter().any(|parameter| parameter["name"] == "after"))
    };
    let lists: Vec<_> = (paths.as_object().unwrap().keys().filter(is_paginated))
        .map(|path| {
            (
                if path.starts_with("/me/") {
                    &mina
                } else if path.starts_with("/teaching/") {
                    &instructor
                } else {
                    owner
                },
                path.replace("/members/{id}", &member_path).replace("{id}", &pass).replace("{list}", "owing"),
            )
        })
        .collect();
    let pages = [
        (&mina, "/"),
        (&mina, "/me"),
        (&mina, "/me/past"),
        (owner, "/owner"),
        (owner, "/owner/calendar"),
        (owner, "/owner/decisions"),
        (owner, &format!("/owner{member_path}")),
    ];
    let count_queries = async || {
        // A read that finds many stale rows also refreshes the member table's cache.
        owner.get("/member-table").await.assert_ok();
        let mut counts = Vec::new();
        for (client, path, is_page) in lists
            .iter()
            .map(|(client, path)| (client, path.as_str(), false))
            .chain(pages.iter().map(|(client, path)| (client, *path, true)))
        {
            let before = studio.db.query_count();
            let status =
                if is_page { client.get_page(path).await.response.status } else { client.get(path).await.status };
            counts.push((path.to_owned(), status, studio.db.query_count() - before));
        }
        counts
    };
    add_rows_to_every_list(&studio, &mina, 0).await;
    let with_few_rows = count_queries().await;

    for round in 1..4 {
        add_rows_to_every_list(&studio, &mina, round).await;
    }

    assert_eq!(count_queries().await, with_few_rows);
    assert!(lists.len() >= 18 && with_few_rows.iter().all(|(_, status, _)| *status == 200));
    for (client, path) in &lists {
        let (all_items, mut paged_items, mut after) = (client.list_items(path).await, Vec::new(), Some(String::new()));
        while let Some(query) = after {
            let page = client.get(&format!("{path}?limit=3{query}")).await.assert_ok();
            paged_items.extend(page["items"].as_array().unwrap().clone());
            after = page["next"].as_str().map(|next| format!("&after={next}"));
        }
        assert!(all_items.len() > 3, "{path} is too short to have a second page");
        assert_eq!(paged_items, all_items, "{path}");
    }
    studio.audit_and_close().await;
}

/// With default statistics, Postgres would assume a small studio and choose a quadratic nested loop for a large one.
#[tokio::test]
async fn planner_estimates_rows_for_a_large_studio_among_many_small_ones() {
    let studio = TestStudio::create().await;
    studio.query_column("insert into history select gen_random_uuid(), gen_random_uuid(), '', null, null, null, null, '', null, now() from generate_series(1, 4000)").await;
    studio.query_column("analyze history").await;

    let plan =
        studio.query_column("explain select from history where studio_id = (select studio_id from studio)").await;

    assert!(plan[0].contains("rows=1000"), "{plan:?}");
    studio.audit_and_close().await;
}
