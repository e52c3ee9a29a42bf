mod layouts;

use std::io::{Cursor, Write};

use chrono::NaiveDate;
use rust_xlsxwriter::{Format, Workbook};

use crate::prelude::*;

const CLEAN_ROSTER: &str = include_str!("../../../rosters/clean.csv");
const HEADER: &str = "이름,연락처,회원권,총횟수,잔여횟수,시작일,만료일,금액";

/// Returns every member and pass, in an order that does not depend on ids.
pub async fn load_roster(owner: &TestClient) -> Vec<String> {
    let mut lines = Vec::new();
    for member in owner.list_items("/members").await {
        let member_fields = json!(["name", "phone", "memo", "is_active"].map(|field| member[field].clone()));
        let passes = owner.list_items(&format!("/members/{}/passes", get_id(&member))).await;
        let terms = |pass: &Value| {
            json!(
                ["name", "kind", "total", "remaining", "starts_on", "ends_on", "price"]
                    .map(|field| pass[field].clone())
            )
        };
        lines.extend(
            passes.iter().map(|pass| format!("{member_fields} {}", terms(pass))).chain([member_fields.to_string()]),
        );
    }
    lines.sort();
    lines
}

fn summarize_import(result: &Value) -> (i64, i64, Value) {
    let problems = result["problems"]
        .as_array()
        .unwrap()
        .iter()
        .map(|problem| json!([problem["row"], problem["problem"]]))
        .collect();
    (result["members_added"].as_i64().unwrap(), result["passes_added"].as_i64().unwrap(), problems)
}

/// Builds the clean roster as two sheets with typed dates and numbers, after a notes sheet and a staff sheet.
fn build_workbook() -> Vec<u8> {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().write(0, 0, "Read me first").unwrap();
    workbook
        .add_worksheet()
        .set_name("강사")
        .unwrap()
        .write_row_matrix(0, 0, [["이름", "연락처"], ["솔잎", "010-0000-2900"]])
        .unwrap();
    let lines: Vec<_> = CLEAN_ROSTER.replace("\"개인 10회, 오전\"", "PRIVATE").lines().map(String::from).collect();
    for part in [&lines[1..3], &lines[3..]] {
        let sheet =
            workbook.add_worksheet().write(0, 1, "회원 명부").unwrap().write_row(2, 1, lines[0].split(',')).unwrap();
        for (row, line) in (3..).zip(part) {
            for (column, cell) in (1..).zip(line.split(',')) {
                match (cell.parse::<NaiveDate>(), cell.replace('-', "").parse::<f64>()) {
                    (Ok(day), _) if column > 2 => {
                        sheet.write_datetime_with_format(row, column, day, &Format::new().set_num_format("m/d/yy"))
                    }
                    (_, Ok(number)) => sheet.write(row, column, number),
                    _ => sheet.write(row, column, cell.replace("PRIVATE", "개인 10회, 오전")),
                }
                .unwrap();
            }
        }
    }
    workbook.save_to_buffer().unwrap()
}

#[tokio::test]
async fn every_file_format_imports_the_same_roster() {
    let files: [(&str, &[u8]); 7] = [
        ("clean", CLEAN_ROSTER.as_bytes()),
        ("cp949", include_bytes!("../../../rosters/windows-cp949.csv")),
        ("unicode", include_bytes!("../../../rosters/windows-unicode.txt")),
        ("mac", include_bytes!("../../../rosters/mac.csv")),
        ("typed", include_bytes!("../../../rosters/typed.csv")),
        ("english", include_bytes!("../../../rosters/english.csv")),
        ("workbook", &build_workbook()),
    ];
    for (name, file) in files {
        let studio = TestStudio::create().await;

        assert_eq!(
            summarize_import(&studio.owner.import_roster("", file).await.assert_ok()),
            (3, 3, json!([])),
            "{name}"
        );

        let expected = [
            r#"["김사과","010-****-2001",null,true]"#,
            r#"["김사과","010-****-2001",null,true] ["그룹 20회",null,20,12,"2026-08-03","2027-02-02",400000]"#,
            r#"["김사과","010-****-2001",null,true] ["그룹 20회",null,20,20,"2027-02-03","2027-08-02",380000]"#,
            r#"["김사과","010-****-2002",null,true]"#,
            r#"["김사과","010-****-2002",null,true] ["개인 10회, 오전",null,10,0,"2026-03-14","2026-06-13",1050000]"#,
            r#"["이자두","010-****-2003",null,true]"#,
        ];
        assert_eq!(load_roster(&studio.owner).await, expected, "{name}");
        studio.audit_and_close().await;
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn dry_run_stores_nothing_and_reimport_is_idempotent() {
    let studio = TestStudio::create().await;
    let owner = &studio.owner;
    let file = format!("{CLEAN_ROSTER}번호없음,,그룹,,5,,2026-09-02,\n");
    assert_eq!(summarize_import(&owner.import_roster("?dry_run=true", &file).await.assert_ok()), (4, 4, json!([])));
    assert_eq!(studio.count_rows("pass").await, 0);

    let concurrent_responses = join_all([owner.import_roster("", &file), owner.import_roster("", &file)]).await;

    assert_eq!(concurrent_responses.iter().map(|reply| summarize_import(&reply.assert_ok()).1).sum::<i64>(), 4);
    let (mina, class) = (studio.sign_in("010-0000-2001").await, studio.create_class("09-01 19:00").await);
    assert_eq!(collect_field(&mina.list_ledger_entries().await, "kind"), json!(["import"]));
    mina.book_class(&class).await.assert_ok();
    studio.advance_clock_to("09-01 09:00").await;
    assert_eq!(summarize_import(&owner.import_roster("", &file).await.assert_ok()), (0, 0, json!([])));
    assert_eq!(mina.count_remaining_uses().await, 31);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn invalid_rows_are_reported_with_number_and_cause_and_not_stored() {
    let studio = TestStudio::create().await;
    studio.create_member("Mina").await;
    let rows = [
        ("좋음,010-0000-2001,그룹,10,5,2026-08-01,2026-12-01,1", ""),
        ("", ""),
        ("뭉개짐,1.01E+09,그룹,10,5,2026-08-01,2026-12-01,1", "lost_digits"),
        ("모호,010-0000-2002,그룹,10,5,03/04/2026,05/06/2027,1", "ambiguous_date"),
        ("뒤바뀜,010-0000-2003,그룹,10,5,2026-12-01,2026-08-01,1", "before_start"),
        ("음수,010-0000-2004,그룹,10,-1,2026-08-01,2026-12-01,1", "out_of_range"),
        ("딴이름,010-0000-2001,그룹,10,5,2026-08-01,2026-12-01,1", "number_of_another"),
        ("남의번호,010-0000-1001,,,,,,", "number_of_another"),
        ("좋음,010-0000-2001,그룹,10,3,2026-08-01,2026-12-01,1", "same_as_row"),
        ("모순,010-0000-2008,그룹,20,무제한,2026-08-01,2026-12-01,1", "unlimited_with_total"),
        ("좋음,,개인,10,5,2026-08-01,2026-12-01,1", "namesake"),
        ("넘침,010-0000-2005,그룹,5,10,2026-08-01,2026-12-01,1", "more_than_total"),
        ("잔여없음,010-0000-2006,그룹,10,,2026-08-01,2026-12-01,1", "required"),
        ("쉼표,010-0000-2007,그룹,10,5,2026-08-01,2026-12-01,400,000", "extra_cells"),
        ("※ 9월부터 가격 인상", "name_alone"),
    ];
    let file = format!("{HEADER}\r\n{}", rows.map(|(row, _)| row).join("\r\n"));

    let result = studio.owner.import_roster("", &file).await.assert_ok();

    let expected = (2..)
        .zip(rows)
        .filter(|(_, (_, cause))| !cause.is_empty())
        .map(|(row, (_, cause))| json!([row, cause]))
        .collect();
    assert_eq!(summarize_import(&result), (1, 1, expected));
    assert!(result["problems"][1]["message"].as_str().unwrap().starts_with("시작일: 연·월·일 순서"));
    assert_eq!(studio.count_rows("person").await, 3);
    studio.owner.import_roster("?date_order=dmy", &file).await.assert_ok();
    assert_eq!(studio.sign_in("010-0000-2002").await.list_passes().await[0]["starts_on"], "2026-04-03");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn owner_maps_unknown_columns_and_the_upload_is_then_deleted() {
    let studio = TestStudio::create().await;
    let file = "누구,삐삐,몇 번,언제까지\n김사과,010-0000-2001,7,2026-12-01\n";
    studio.owner.import_roster("", file).await.assert_invalid_field("columns");
    studio
        .owner
        .import_roster("", "성명,회원명,휴대폰\n김사과,이자두,010-0000-2001")
        .await
        .assert_invalid_field("columns");
    studio.owner.upload_roster(b"\xD0\xCF\x11\xE0 a damaged workbook").await.assert_contains("읽을 수 없는 파일");

    let unmatched = studio.owner.upload_roster(file.as_bytes()).await;
    unmatched.assert_contains("어느 열이 무엇인지").assert_contains("삐삐");
    let preview = studio
        .owner
        .get_page(&format!("{}?column_0=name&column_1=phone&column_2=remaining&column_3=ends_on", unmatched.path))
        .await;
    preview.assert_contains("7회 남음");

    for _tap in 0..2 {
        preview.submit(&unmatched.path, &[]).await.assert_contains("명단을 가져왔어요").assert_contains("김사과");
    }
    assert_eq!((studio.count_rows("pass").await, studio.count_rows("upload").await), (1, 0));
    for _ in 0..5 {
        studio.owner.upload_roster(file.as_bytes()).await;
    }
    assert_eq!(studio.count_rows("upload").await, 3);
    studio.advance_clock_to("08-31 10:00").await;
    assert_eq!(studio.count_rows("upload").await, 0);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn oversized_or_unreadable_file_is_rejected_with_its_cause() {
    let studio = TestStudio::create().await;
    let mut zip_bomb = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip_bomb
        .start_file("xl/sharedStrings.xml", zip::write::SimpleFileOptions::default().compression_level(Some(1)))
        .unwrap();
    zip_bomb.write_all(&vec![0xFF; 51 << 20]).unwrap();
    let mut far_cell = Workbook::new();
    far_cell.add_worksheet().write(0, 0, "이름").unwrap().write(1_048_575, 16_383, "x").unwrap();
    let mut many_sheets = Workbook::new();
    for _ in 0..201 {
        many_sheets.add_worksheet();
    }

    for (file, cause) in [
        (many_sheets.save_to_buffer().unwrap(), "too_many_sheets"),
        (vec![b'a'; (10 << 20) + 1], "file_too_large"),
        (zip_bomb.finish().unwrap().into_inner(), "unpacks_too_large"),
        (format!("{CLEAN_ROSTER}{}", "a,b\n".repeat(50_000)).into_bytes(), "too_many_rows"),
        (far_cell.save_to_buffer().unwrap(), "too_many_columns"),
        (
            format!("{CLEAN_ROSTER}박포도,010-0000-2004,\"그룹\n최딸기,010-0000-2005,\"개인\"\n").into_bytes(),
            "unclosed_quote",
        ),
        (build_workbook()[..900].to_vec(), "unreadable_file"),
        (b"\x89PNG\r\n\x1a\n\0\0\0".to_vec(), "unreadable_file"),
        (Vec::new(), "no_header"),
    ] {
        let response = studio.owner.import_roster("", file).await;
        response.assert_invalid_field("file");
        assert_eq!(response.json()["problem"], cause);
    }
    assert_eq!(studio.count_rows("person").await, 1);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn ten_thousand_rows_import_in_one_request() {
    let studio = TestStudio::create().await;
    let rows: String = (0..10_000)
        .map(|number| format!("회원{number},010-0001-{number:04},그룹,20,3,2026-08-01,2026-12-01,1\n"))
        .collect();

    assert_eq!(
        summarize_import(&studio.owner.import_roster("", format!("{HEADER}\n{rows}")).await.assert_ok()),
        (10_000, 10_000, json!([]))
    );

    assert_eq!(studio.query_column("select sum(change)::text from ledger_entry").await, ["30000"]);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn reimport_matches_renamed_members_and_reports_changed_rows() {
    let studio = TestStudio::create().await;
    let owner = &studio.owner;
    let file = |phone: &str, rest: &str| {
        format!("{HEADER}\n김사과,010-0000-2001,그룹,20,{rest},1\n이자두,{phone},그룹,5,5,2026-08-01,2026-12-01,1")
    };
    let first = file("", "12,2026-08-01,2026-12-01");
    owner.import_roster("", &first).await.assert_ok();

    let changed = owner.import_roster("", file("010-0000-2002", "20,2026-08-01,2027-06-01")).await.assert_ok();
    assert_eq!(summarize_import(&changed), (0, 0, json!([[2, "other_last_day"], [3, "namesake"]])));

    for (member, phone) in owner.list_items("/members").await.iter().zip(["010-0000-3001", "010-0000-3002"]) {
        owner
            .patch(&format!("/members/{}", get_id(member)), json!({ "name": "Renamed", "phone": phone }))
            .await
            .assert_ok();
    }
    assert_eq!(summarize_import(&owner.import_roster("", &first).await.assert_ok()), (0, 0, json!([])));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn similar_headers_and_cells_are_not_misinterpreted() {
    let studio = TestStudio::create().await;
    let file = "First Name,Last Name,휴대폰(보호자),연락처,회원권,횟수(잔여),잔여(일),금액(만원),이용기간\n\
        Ann,Apple,010-0000-2900,010-0000-2001,그룹,4,25,40,2026.8.1 ~ 2026.12.1\n\
        Pia,Plum,,010-0000-2002,3개월 무제한,-,,,2026.8.1 ~ 2026.10.31";

    studio.owner.import_roster("", file).await.assert_ok();

    let passes: Vec<_> = load_roster(&studio.owner).await.into_iter().filter(|line| line.contains("] [")).collect();
    let expected = [
        r#"["Ann Apple","010-****-2001",null,true] ["그룹",null,4,4,"2026-08-01","2026-12-01",400000]"#,
        r#"["Pia Plum","010-****-2002",null,true] ["3개월 무제한",null,null,null,"2026-08-01","2026-10-31",null]"#,
    ];
    assert_eq!(passes, expected);
    let without_total = get_id(&studio.sign_in("010-0000-2001").await.list_passes().await[0]).to_owned();
    studio.owner.post(&format!("/passes/{without_total}/renewal"), json!({})).await.assert_violation("terms_unknown");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn unreadable_pass_sheet_is_reported() {
    let studio = TestStudio::create().await;
    let mut workbook = Workbook::new();
    workbook.add_worksheet().write_row_matrix(0, 0, [["이름", "연락처"], ["김사과", "010-0000-2001"]]).unwrap();
    workbook
        .add_worksheet()
        .write_row_matrix(0, 0, [["이름", "잔여", "만료일"], ["김사과", "3", "2026-12-01"]])
        .unwrap();

    let result = studio.owner.import_roster("", workbook.save_to_buffer().unwrap()).await.assert_ok();

    assert_eq!(
        (summarize_import(&result), &result["problems"][0]["sheet"]),
        ((1, 0, json!([[1, "sheet_not_read"]])), &json!("Sheet2"))
    );
    studio.audit_and_close().await;
}

#[tokio::test]
async fn reimport_does_not_recreate_a_merged_duplicate() {
    let studio = TestStudio::create().await;
    let owner = &studio.owner;
    let file = format!(
        "{HEADER}\nA,010-0000-2001,Ten,10,4,2026-08-01,2026-12-31,\nB,010-0000-2002,Five,5,3,2026-08-01,2026-12-31,\n\
         C,010-0000-2003,Two,2,2,2026-08-01,2026-12-31,"
    );
    owner.import_roster("", &file).await.assert_ok();
    let members = owner.list_items("/members").await;
    let pass = owner.list_items(&format!("/members/{}/passes", get_id(&members[2]))).await.remove(0);
    owner
        .post(&format!("/passes/{}/refund", get_id(&pass)), json!({ "amount": 0, "reason": "Twice" }))
        .await
        .assert_ok();
    for pair in members.windows(2).rev() {
        owner
            .post(&format!("/members/{}/merge", get_id(&pair[0])), json!({ "duplicate_id": pair[1]["id"] }))
            .await
            .assert_ok();
    }
    let before = load_roster(owner).await;

    let reimport = owner.import_roster("", &file).await.assert_ok();

    assert_eq!((&reimport["rows_already_there"], load_roster(owner).await), (&json!(3), before));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn first_import_checks_foreign_keys_with_the_primary_key_index() {
    let studio = TestStudio::create().await;
    let rows: String = (0..4000).map(|number| format!("Member {number},010-0001-{number:04},3,2030-01-01\n")).collect();

    let imported = studio.owner.import_roster("", format!("name,phone,remaining,ends_on\n{rows}")).await.assert_ok();

    assert_eq!(imported["passes_added"], 4000);
    // A backend flushes its statistics when it exits.
    let connections = "pg_stat_activity where datname = current_database() and usename = 'binjari_app'";
    studio.query_column(&format!("select pg_terminate_backend(pid)::text from {connections}")).await;
    let scans = |index| format!("pg_stat_user_indexes where indexrelname = '{index}' and idx_scan > 1500");
    wait_until(async || studio.count_rows(&scans("pass_pkey")).await == 1).await;
    assert_eq!(studio.count_rows(&scans("person_by_name")).await, 0);
    studio.audit_and_close().await;
}
