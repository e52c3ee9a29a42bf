//! Closing the studio for a range of dates.

use crate::{prelude::*, recurrence::standing_bookings::create_weekly_rule};

#[tokio::test]
async fn closure_cancels_all_lessons_in_range_with_one_sms_per_member() {
    let studio = TestStudio::create().await;
    let (owner, [mina, waitlisted]) = (&studio.owner, studio.create_members(["Mina", "Waitlisted"]).await);
    let [lesson] = studio.create_lessons([30], ("09:00", "12:00"), 1).await;
    let full_class = studio.create_full_class("09-08 19:00", &[&waitlisted, &mina]).await;
    for time in ["09-06 23:00", "09-07 00:00", "09-13 23:00", "09-14 00:00"] {
        mina.book_class(&studio.create_class(time).await).await.assert_ok();
    }
    mina.book_appointment(&lesson, "09-09 09:00").await.assert_ok();

    let dates = [("from", "2026-09-07"), ("through", "2026-09-13"), ("reason", "Draft")];
    let preview = owner.get_page("/owner/closures").await.submit("/owner/closures", &dates).await;
    preview.assert_contains("수업 4개, 예약 8건, 대기 2건").submit("/owner/closures", &[("reason", "Repairs")]).await;

    for member in [&mina, &waitlisted, &full_class.booked[0].0] {
        assert!(
            matches!(&studio.list_texts_to(member).await[..], [sms] if sms.contains("Repairs") && sms.contains("9월 13일"))
        );
    }
    assert_eq!((mina.count_remaining_uses().await, mina.list_slots(&lesson, "09-09").await.len()), (8, 0));
    create_weekly_rule(&studio).await;
    assert_eq!(
        collect_field(&owner.list_items("/classes?from=2026-09-09&to=2026-09-09").await, "is_cancelled"),
        json!([true])
    );
    owner.get_page("/owner/closures").await.submit("/removal", &[]).await;
    assert_eq!(mina.list_slots(&lesson, "09-09").await.len(), 6);
    assert_eq!(
        collect_field(&owner.list_items("/classes?from=2026-09-08&to=2026-09-09").await, "is_cancelled"),
        json!([true, false])
    );
    studio.audit_and_close().await;
}
