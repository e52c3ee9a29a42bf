//! The owner's lists of members to contact.

use crate::prelude::*;

#[tokio::test]
async fn each_contact_list_contains_exactly_the_matching_members() {
    let studio = TestStudio::create().await;
    let (owner, [_absent, flaky, regular]) = (&studio.owner, studio.create_members(["Absent", "Flaky", "Fine"]).await);
    let [soon, few, renewed, owes] =
        join_all(["Soon", "Few", "Renewed", "Owes"].map(|name| studio.create_member_without_pass(name)))
            .await
            .try_into()
            .ok()
            .unwrap();
    studio.advance_clock_to("09-25 09:00").await;
    let passes = [
        (&soon, json!({ "ends_on": "2026-10-10" })),
        (&few, json!({ "total": 3 })),
        (&renewed, json!({ "total": 1 })),
        (&renewed, json!({})),
    ];
    for (member, pass) in passes {
        studio.issue_pass(member, pass).await;
    }
    let (first, second) = (studio.create_class("09-25 12:00").await, studio.create_class("09-25 14:00").await);
    for member in [&soon, &few, &renewed, &regular] {
        member.book_class(&first).await.assert_ok();
    }
    owner.book_for_member(&owes, &second, json!({ "reason": "Trial" })).await.assert_ok();
    for (member, class) in [(&flaky, &first), (&flaky, &second), (&regular, &second)] {
        member.cancel_booking(&member.book_class(class).await.assert_ok()).await.assert_ok();
    }

    studio.advance_clock_to("10-01 09:00").await;

    let list_names = async |list| collect_field(&owner.list_items(&format!("/lists/{list}")).await, "name");
    assert_eq!(list_names("ending").await, json!(["Soon", "Few"]));
    assert_eq!(list_names("absent").await, json!(["Absent", "Flaky"]));
    assert_eq!((list_names("unreliable").await, list_names("owing").await), (json!(["Flaky"]), json!(["Owes"])));
    for (list, name) in [("ending", "Few"), ("absent", "Absent"), ("unreliable", "Flaky"), ("owing", "Owes")] {
        owner.get_page(&format!("/owner/lists?list={list}")).await.assert_contains(name);
    }
    studio.audit_and_close().await;
}
