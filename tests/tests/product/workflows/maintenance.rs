//! The maintenance job, which deletes expired rows.

use crate::prelude::*;

#[tokio::test]
async fn maintenance_deletes_rows_only_after_their_retention() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member("Mina").await;
    mina.post("/auth/code", json!({ "phone": mina.phone })).await.assert_ok();
    mina.get_page(&format!("/classes/{}", studio.create_class("09-01 19:00").await))
        .await
        .submit("/bookings", &[])
        .await;
    let count_rows = async || {
        join_all(["sign_in_code", "text_message", "request", "login"].map(|table| studio.count_rows(table))).await
    };

    for (time, row_count) in [
        ("09-01 06:00", [1, 1, 1, 2]),
        ("09-02 06:00", [0, 0, 1, 2]),
        ("09-07 06:00", [0, 0, 1, 2]),
        ("09-08 06:00", [0, 0, 0, 2]),
        ("10-01 06:00", [0, 0, 0, 1]),
        ("11-30 06:00", [0, 0, 0, 0]),
    ] {
        studio.advance_clock_to(time).await;
        assert_eq!(count_rows().await, row_count, "{time}");
    }
    assert_eq!(studio.query_column("select metadata ->> 'job' from fang_tasks").await, ["tidy"]);
    studio.audit_and_close().await;
}
