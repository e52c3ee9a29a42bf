use std::io::Cursor;

use calamine::{Data, Reader, Xlsx};

use crate::{prelude::*, workflows::import::load_roster};

fn read_xlsx_rows(xlsx: Vec<u8>) -> Vec<Vec<Data>> {
    let mut workbook = Xlsx::new(Cursor::new(xlsx)).unwrap();
    assert!(workbook.worksheet_formula("Sheet1").unwrap().is_empty());
    workbook.worksheet_range("Sheet1").unwrap().rows().map(Vec::from).collect()
}

/// Creates a studio with names that need escaping, and every kind of pass.
async fn create_edge_case_studio() -> TestStudio {
    let studio = TestStudio::create().await;
    let (owner, [formula, multi_pass, _, _]) =
        (&studio.owner, studio.create_members(["=1+1", "김사과", "007", "'=합계"]).await);
    let booking = formula.book_class(&studio.create_class("09-01 07:00").await).await.assert_ok();
    let count = json!({ "before": 9, "after": 12, "reason": "@bonus" });
    owner
        .post(&format!("/passes/{}/corrections/wrong-count", booking["pass_id"].as_str().unwrap()), count)
        .await
        .assert_ok();
    let limited = studio.issue_pass(&multi_pass, json!({ "per_day": 1, "per_week": 3 })).await;
    for (from, through) in [("2026-10-01", "2026-10-03"), ("2026-09-07", "2026-09-20")] {
        let hold = json!({ "from": from, "through": through, "reason": "Trip" });
        owner.post(&format!("/passes/{}/holds", get_id(&limited)), hold).await.assert_ok();
    }
    studio
        .issue_pass(
            &multi_pass,
            json!({ "name": "-, \"월\"", "total": null, "unlimited": true, "kind": "private", "price": 0 }),
        )
        .await;
    owner
        .patch(&format!("/members/{}", multi_pass.id), json!({ "memo": "+one\ntwo", "is_active": false }))
        .await
        .assert_ok();
    for (name, phone) in
        [("이자두", None), ("이자두", None), ("Zoë", Some("+1 202 555 0100")), ("합계", None), ("-", None)]
    {
        owner.post("/members", json!({ "name": name, "phone": phone })).await.assert_ok();
    }
    studio
}

#[tokio::test]
async fn member_export_round_trips_into_an_empty_studio() {
    let studio = create_edge_case_studio().await;
    for (format, language) in [("xlsx", "ko"), ("csv", "ko"), ("csv", "en")] {
        let export = studio
            .owner
            .build_api_request(Method::POST, &format!("/exports/members?format={format}"))
            .header("accept-language", language);
        let (file, empty) = (export.send().await.unwrap().bytes().await.unwrap(), TestStudio::create().await);

        assert_eq!(empty.owner.import_roster("", &file).await.assert_ok()["problems"], json!([]));

        assert_eq!(load_roster(&empty.owner).await, load_roster(&studio.owner).await, "{format} in {language}");
        let passes = empty
            .owner
            .list_items(&format!("/members/{}/passes", get_id(&empty.owner.list_items("/members?q=1002").await[0])))
            .await;
        let holds = json!([{ "from": "2026-09-07", "through": "2026-09-20" }, { "from": "2026-10-01", "through": "2026-10-03" }]);
        assert_eq!(
            (&passes[0]["per_day"], &passes[0]["per_week"], &passes[0]["holds"]),
            (&json!(1), &json!(3), &holds)
        );
        for owner in [&empty.owner, &studio.owner] {
            let reimport = owner.import_roster("", &file).await.assert_ok();
            assert_eq!((&reimport["members_added"], &reimport["passes_added"]), (&json!(0), &json!(0)));
        }
        empty.audit_and_close().await;
    }
    studio.audit_and_close().await;
}

#[tokio::test]
async fn row_with_invalid_limit_or_hold_is_rejected() {
    let studio = TestStudio::create().await;
    let terms = [
        "0,",
        ",2026-09-07",
        ",2026-09-07 ~ 2026-09-01",
        ",2026-07-01 ~ 2026-08-02",
        ",\"2026-09-01 ~ 2026-09-07, 2026-09-07 ~ 2026-09-08\"",
        ",2026-08-01 ~ 2026-12-31",
    ];
    let rows = terms.map(|terms| format!("Mina,010-0000-2001,5,2026-08-01,2026-12-31,{terms}\n")).concat();

    let result = studio
        .owner
        .import_roster("", format!("name,phone,left,start,end,bookings a day,pass holds\n{rows}"))
        .await
        .assert_ok();

    let problems = result["problems"].as_array().unwrap();
    assert_eq!(collect_field(problems, "field"), json!(["per_day", "holds", "holds", "holds", "holds", "holds"]));
    assert_eq!(
        collect_field(problems, "problem"),
        json!(["out_of_range", "malformed", "before_start", "outside_pass", "overlapping_holds", "outside_pass"])
    );
    studio.audit_and_close().await;
}

#[tokio::test]
async fn export_escapes_formulas_keeps_leading_zeros_and_is_audited() {
    let studio = create_edge_case_studio().await;
    let owner = &studio.owner;
    let export_csv = async |kind| String::from_utf8(owner.export_data(kind, "csv").await).unwrap();

    let members = export_csv("members").await;
    assert!(
        members.starts_with("\u{FEFF}이름,")
            && members.contains("\r\n'=1+1,010-0000-1001,")
            && members.contains("\r\n'007,"),
        "{members}"
    );
    assert_eq!(
        read_xlsx_rows(owner.export_data("members", "xlsx").await)[1][..2],
        ["=1+1", "010-0000-1001"].map(Data::from)
    );
    assert!(export_csv("bookings").await.contains("'=1+1,Reformer,2026-09-01 07:00,,예약 확정,,1회 차감,Group 10"));
    assert!(export_csv("ledger").await.contains(",예약 차감,-1,10,9,Reformer,"));
    assert!(export_csv("passes").await.contains(",무제한,무제한,2026-08-01,2026-12-31,0,개인,"));
    assert_eq!(
        read_xlsx_rows(owner.export_data("ledger", "xlsx").await).len(),
        1 + studio.count_rows("ledger_entry").await
    );

    assert_eq!(studio.count_rows("history where event = 'exported'").await, 6);
    studio.sign_in("010-0000-1001").await.post("/exports/members", json!({})).await.assert_error(403, "wrong_role");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn blank_template_imports_as_an_empty_roster() {
    let studio = TestStudio::create().await;
    for format in ["xlsx", "csv"] {
        let template = studio
            .owner
            .build_page_request(Method::GET, &format!("/owner/import/template?format={format}"))
            .send()
            .await
            .unwrap();

        let result = studio.owner.import_roster("", template.bytes().await.unwrap()).await.assert_ok();

        let fields = json!(["name", "phone", "pass", "total", "remaining", "starts_on", "ends_on", "price"]);
        assert_eq!(
            (collect_field(result["columns"].as_array().unwrap(), "field"), &result["members_added"]),
            (fields, &json!(0))
        );
    }
    studio.audit_and_close().await;
}
