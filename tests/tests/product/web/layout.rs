//! Row layout at a mobile viewport width.

use crate::prelude::*;

/// Returns the text of each name in a row that takes more lines than it has words.
async fn list_wrapped_names(browser: &Browser) -> Value {
    let script = "const names = [...document.querySelectorAll('.row > b.grow, .row > .grow > b')];
        if (!names.length) return 'no names';
        return names.filter((name) => {
          const range = document.createRange();
          range.selectNodeContents(name);
          return range.getClientRects().length > name.innerText.split(' ').length;
        }).map((name) => name.innerText)";
    browser.execute_script(script).await
}

#[tokio::test(flavor = "multi_thread")]
async fn tags_and_opening_times_do_not_wrap_a_name_mid_word() {
    let (studio, browser) =
        tokio::join!(TestStudio::with_settings(json!({ "opens_days_ahead": 1 })), Browser::launch());
    let (owner, member) = (&studio.owner, studio.create_member_without_pass("Alexandra Sample").await);
    owner.patch(&format!("/members/{}", member.id), json!({ "memo": "Sample" })).await.assert_ok();
    let started = studio.create_class("08-31 08:30").await;
    owner
        .mark_attendance(
            &owner.book_for_member(&member, &started, json!({ "reason": "Sample" })).await.assert_ok(),
            "attended",
        )
        .await
        .assert_ok();
    studio.create_class("09-05 19:00").await;

    for language in ["en", "ko"] {
        for (client, path) in [(owner, format!("/owner/classes/{started}")), (&member, "/".into())] {
            browser.open_as(client, language, &path).await;
            assert_eq!(list_wrapped_names(&browser).await, json!([]), "{path} in {language}");
        }
    }
    studio.audit_and_close().await;
}
