//! What surrounds a page: the staff's menu and search, and the size of a member's first visit.

use reqwest::header::ACCEPT_ENCODING;

use crate::prelude::*;

const MAX_FIRST_VISIT_BYTES: usize = 30_000;

#[tokio::test]
async fn each_role_has_the_same_openable_links_on_the_desk_and_on_a_phone() {
    let studio = TestStudio::with_settings(json!({ "uses_appointments": true, "uses_rentals": true })).await;
    let (desk, (instructor, _)) = (studio.create_front_desk("Dana").await, studio.create_instructor("Iris").await);
    let desk_tabs = ["홈", "캘린더", "처리할 일", "회원", "더보기"];

    for (client, role, expected_tabs) in [
        (&studio.owner, "원장", &desk_tabs[..]),
        (&desk, "데스크", &desk_tabs),
        (&instructor, "강사", &["오늘", "주간", "내 회원", "더보기"]),
    ] {
        let more = client.get_page("/owner/studio").await;
        assert_eq!(more.select_texts(".tabs a"), expected_tabs);
        assert_eq!(more.select_texts(".person small"), [role]);

        let mut desk_links = more.select_attributes(".side a", "href");
        let mut phone_links = more.select_attributes(".tabs a:not([aria-current]), main a", "href");
        desk_links.sort();
        phone_links.sort();
        assert_eq!(desk_links, phone_links);
        for link in desk_links {
            let page = client.get_page(&link).await;
            assert_eq!(page.response.status, 200, "{role}: {link}");
            assert_eq!(page.select_attributes(".side [aria-current]", "href"), [link]);
        }
    }
    assert_eq!(instructor.get_page("/owner").await.response.header("location"), "/owner/teaching");
    studio.audit_and_close().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn slash_and_control_k_focus_the_member_search_on_any_page() {
    let (studio, browser) = tokio::join!(TestStudio::create(), Browser::launch());
    studio.create_members(["Mina", "Jisoo"]).await;
    browser.open_as(&studio.owner, "ko", "/owner/notice").await;
    browser.emulate_screen(1440, "light").await;
    let press_key = async |target: &str, key: &str| {
        let script = format!(
            "document.activeElement.blur();
             document.querySelector('{target}').dispatchEvent(new KeyboardEvent('keydown', {{ bubbles: true, {key} }}));
             return document.activeElement.id"
        );
        browser.execute_script(&script).await
    };

    assert_eq!(press_key("textarea", "key: '/'").await, "");
    assert_eq!(press_key("textarea", "key: 'ㅏ', code: 'KeyK', ctrlKey: true").await, "global-search");
    assert_eq!(press_key("body", "key: '/'").await, "global-search");
    browser.type_keys("Jis\n").await;

    wait_until(async || browser.get_text().await.contains("Jisoo")).await;
    assert!(!browser.get_text().await.contains("Mina"));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn members_first_visit_to_a_full_week_is_under_the_size_limit() {
    let studio = TestStudio::with_settings(json!({ "uses_appointments": true, "uses_rentals": true })).await;
    let mina = studio.create_member("Mina").await;
    for hour in 12..20 {
        let slots = json!({
            "name": "리포머 베이직", "instructor": "김버들", "days": ["mon", "tue", "wed", "thu", "fri"],
            "time": format!("{hour}:00"), "minutes": 50, "capacity": 6,
        });
        studio.owner.post("/weekly-slots", slots).await.assert_ok();
    }
    let page = mina.get_page("/").await;
    assert_eq!(page.select_texts("a[href^='/classes/']").len(), 40);

    let mut byte_count = page.response.text.len();
    for path in [page.select_attributes("link[href]", "href"), page.select_attributes("[src]", "src")].concat() {
        let response =
            mina.build_page_request(Method::GET, &path).header(ACCEPT_ENCODING, "gzip").send().await.unwrap();
        byte_count += response.error_for_status().unwrap().bytes().await.unwrap().len();
    }

    assert!(byte_count < MAX_FIRST_VISIT_BYTES, "the first visit transfers {byte_count} bytes");
    studio.audit_and_close().await;
}
