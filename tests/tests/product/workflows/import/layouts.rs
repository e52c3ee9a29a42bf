//! File layouts exported by other programs or common in hand-made spreadsheets.

use std::io::{Cursor, Write};

use rust_xlsxwriter::{Format, Formula, Workbook, Worksheet};

use crate::{prelude::*, workflows::import::summarize_import};

const PASS_HEADER: &str = "이름,연락처,수강권명,총 횟수,잔여 횟수,만료일";

/// Imports `file` into a new studio. Returns each stored member with the given fields of each pass, and the problems.
async fn import_file(file: impl AsRef<[u8]>, pass_fields: &[&str]) -> (Vec<String>, Value) {
    let studio = TestStudio::create().await;
    let result = studio.owner.import_roster("", file).await.assert_ok();
    let mut members = Vec::new();
    for member in studio.owner.list_items("/members").await {
        let passes = studio.owner.list_items(&format!("/members/{}/passes", get_id(&member))).await;
        let describe =
            |pass: &Value| format!(" {}", pass_fields.iter().map(|field| pass[field].clone()).collect::<Value>());
        let mut passes: Vec<_> = passes.iter().map(describe).collect();
        passes.sort();
        let (name, phone) = (member["name"].as_str().unwrap(), member["phone"].as_str().unwrap());
        members.push((phone.to_owned(), format!("{name} {}{}", &phone[9..], passes.concat()).replace('"', "")));
    }
    members.sort();
    studio.audit_and_close().await;
    (members.into_iter().map(|(_, member)| member).collect(), summarize_import(&result).2)
}

#[track_caller]
fn assert_imported((members, problems): (Vec<String>, Value), expected_members: &[&str], expected_problems: Value) {
    assert_eq!(json!([members, problems]), json!([expected_members, expected_problems]));
}

fn add_sheet<'a>(workbook: &'a mut Workbook, name: &str, csv: &str) -> &'a mut Worksheet {
    let sheet = workbook.add_worksheet().set_name(name).unwrap();
    sheet.write_row_matrix(0, 0, csv.lines().map(|line| line.split(','))).unwrap()
}

/// An Excel 97 workbook with one sheet of shared strings, and numbers as the cached values of formulas.
fn create_xls(csv: &str) -> Vec<u8> {
    let encode = |kind: u16, parts: &[&[u8]]| {
        [&kind.to_le_bytes(), &(parts.concat().len() as u16).to_le_bytes(), parts.concat().as_slice()].concat()
    };
    let (mut strings, mut cells) = (Vec::new(), Vec::new());
    for (row, line) in (0_u16..).zip(csv.lines()) {
        for (column, cell) in (0_u16..).zip(line.split(',')) {
            let position = [row, column, 0].map(u16::to_le_bytes).concat();
            if let Ok(number) = cell.parse::<f64>() {
                cells.extend(encode(0x0006, &[&position, &number.to_le_bytes(), &[0; 6], &[3, 0, 0x1E, 1, 0]]));
            } else {
                cells.extend(encode(0x00FD, &[&position, &(strings.len() as u32).to_le_bytes()]));
                let units: Vec<_> = cell.encode_utf16().flat_map(u16::to_le_bytes).collect();
                strings.push([&(units.len() as u16 / 2).to_le_bytes(), [1].as_slice(), &units].concat());
            }
        }
    }
    let (begin, end) = (|kind| encode(0x0809, &[&[0, 6, kind, 0], &[0; 12]]), encode(0x000A, &[]));
    let encode_globals = |sheet_offset: usize| {
        let sheet = encode(0x0085, &[&(sheet_offset as u32).to_le_bytes(), b"\0\0\x01\0A"]);
        [begin(0x05), sheet, encode(0x00FC, &[&[0; 8], &strings.concat()]), end.clone()].concat()
    };
    let stream = [encode_globals(encode_globals(0).len()), begin(0x10), cells, end].concat();
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    file.create_stream("Workbook").unwrap().write_all(&stream).unwrap();
    file.into_inner().into_inner()
}

#[tokio::test]
async fn name_parts_are_joined_in_the_order_of_their_script() {
    let contacts = "Given Name,Additional Name,Family Name,Phone 1 - Type,Phone 1 - Value\n\
        사과,,남궁,Mobile,010-0000-2001\nPia,Q,Plum,Mobile,010-0000-2002";
    assert_imported(import_file(contacts, &[]).await, &["남궁사과 2001", "Pia Q Plum 2002"], json!([]));

    let surname_first = "성,이름,핸드폰\n이,이슬,010-0000-2001\nPlum,Pia,010-0000-2002\n김,김사과,010-0000-2003";
    assert_imported(import_file(surname_first, &[]).await, &["이이슬 2001", "Pia Plum 2002", "김사과 2003"], json!([]));

    let with_sex = "이름,성,핸드폰\n김사과,여,010-0000-2001";
    assert_imported(import_file(with_sex, &[]).await, &["김사과 2001"], json!([]));
}

#[tokio::test]
async fn name_decoded_with_the_wrong_encoding_is_a_row_error() {
    for name in [b"Pia D\x92Arcy".as_slice(), b"H\x8El\x8Fne Plum", b"Andr\x8Ea Plum"] {
        let file = [b"Name,Mobile\r\n", name, b",010-0000-2001\r\n"].concat();
        let (members, problems) = import_file(file, &[]).await;
        let is_refused = members.is_empty() && problems == json!([[2, "mixed_scripts"]]);
        assert!(is_refused || members == ["Pia D’Arcy 2001"], "{members:?} {problems}");
    }
    let namesakes = encoding_rs::EUC_KR.encode("이름,연락처\n김사과B,010-0000-2001\nPi솔a,010-0000-2002").0;
    assert_imported(import_file(namesakes, &[]).await, &["김사과B 2001"], json!([[3, "mixed_scripts"]]));
}

#[tokio::test]
async fn form_questions_and_several_phone_columns_are_read() {
    let file = "제출 시각,Q1. 성함을 입력해 주세요,2) 휴대폰 번호 (예: 010-0000-0000),핸드폰,전화번호\n\
        2026-08-01,가,010-0000-2001,,02-000-0000\n2026-08-01,나,,,010-0000-2002\n\
        2026-08-01,다,010-0000-2003,010-0000-2004,\n2026-08-01,라,010-0000-200,,";
    assert_imported(
        import_file(file, &[]).await,
        &["가 2001", "나 2002"],
        json!([[4, "two_columns"], [5, "not_a_phone"]]),
    );
}

#[tokio::test]
async fn ended_pass_is_not_imported_as_active() {
    let statuses = ["이용중 (3일 남음),", "환불완료,", "Transferred,", "만료,", ",환불", "일시정지,", "글쎄,"];
    let rows = (1..)
        .zip(statuses)
        .map(|(number, status)| format!("\nM{number},010-0000-200{number},그룹,10,7,2026-12-01,{status}"));
    let file = format!("{PASS_HEADER},회원권 상태,비고{}", rows.collect::<String>());

    let expected = ["M1 2001 [7]", "M2 2002", "M3 2003", "M4 2004", "M5 2005"];
    assert_imported(
        import_file(&file, &["remaining"]).await,
        &expected,
        json!([[7, "pass_paused"], [8, "unknown_term"]]),
    );
    let studio = TestStudio::create().await;
    let preview = studio.owner.import_roster("?dry_run=true", &file).await.assert_ok();
    assert_eq!(collect_field(preview["skipped_passes"].as_array().unwrap(), "row"), json!([3, 4, 5, 6]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn kind_column_is_detected_by_header_or_values() {
    for label in ["수강권 종류", "분류"] {
        let file = format!(
            "{PASS_HEADER},{label}\n가,010-0000-2001,A,10,7,2026-12-01,6:1\n나,010-0000-2002,B,10,7,2026-12-01,개인레슨\n\
             다,010-0000-2003,C,10,7,2026-12-01,듀엣\n라,010-0000-2004,D,10,7,2026-12-01,글쎄"
        );
        let expected = ["가 2001 [A,group]", "나 2002 [B,private]", "다 2003 [C,private]"];
        assert_imported(import_file(file, &["name", "kind"]).await, &expected, json!([[5, "unknown_term"]]));
    }
}

#[tokio::test]
async fn inconsistent_or_ambiguous_counts_are_row_errors() {
    let file = format!(
        "{PASS_HEADER},사용 횟수,서비스 횟수\n가,010-0000-2001,그룹,10,7,2026-12-01,3,0\n나,010-0000-2002,그룹,10,7,2026-12-01,5,\n\
         다,010-0000-2003,그룹,10,7,2026-12-01,,2\n라,010-0000-2004,3개월무제한,0,0,2026-12-01,,\n\
         마,010-0000-2005,기간 무제한 10회,,0,2026-12-01,10,\n바,010-0000-2006,그룹,,500원,2026-12-01,,"
    );
    assert_imported(
        import_file(file, &["total", "remaining"]).await,
        &["가 2001 [10,7]", "라 2004 [null,null]", "마 2005 [10,0]"],
        json!([[3, "counts_disagree"], [4, "unread_column"], [7, "ambiguous_count"]]),
    );

    let (studio, file) =
        (TestStudio::create().await, "Name,Phone,Plan,Balance,Expires\nPia,010-0000-2001,Monthly,30,2026-12-01");
    assert_eq!(
        summarize_import(&studio.owner.import_roster("", file).await.assert_ok()),
        (0, 0, json!([[2, "ambiguous_count"]]))
    );
    assert_eq!(
        summarize_import(&studio.owner.import_roster("?columns=auto,auto,auto,remaining,auto", file).await.assert_ok()),
        (1, 1, json!([]))
    );
    studio.audit_and_close().await;
}

#[tokio::test]
async fn utc_timestamps_and_prices_in_ten_thousands_are_converted() {
    let file = "Name,Phone,Credits Remaining,Expires,가격(만원)\nPia,010-0000-2001,4,2026-11-30T15:00:00Z,38.5\n\
        Ann,010-0000-2002,4,2026-11-30T14:59:59Z,40만원\nEve,010-0000-2003,4,2026-12-01,90000";
    let expected = ["Pia 2001 [4,2026-12-01,385000]", "Ann 2002 [4,2026-11-30,400000]"];
    assert_imported(
        import_file(file, &["remaining", "ends_on", "price"]).await,
        &expected,
        json!([[4, "out_of_range"]]),
    );
}

#[tokio::test]
async fn shared_passes_and_split_payments_store_nothing() {
    let file = format!(
        "{PASS_HEADER},패밀리수강권,예약가능횟수,결제구분,결제금액\n가,010-0000-2001,그룹,10,7,2026-12-01,N,5,신규,100\n\
         엄마,010-0000-2002,그룹,10,7,2026-12-01,Y,7,신규,100\n아들,010-0000-2002,그룹,10,7,2026-12-01,N,7,신규,100\n\
         나,010-0000-2003,그룹,10,7,2026-12-01,N,7,신규,50\n나,010-0000-2003,그룹,10,7,2026-12-01,N,7,미수금,50\n\
         다,010-0000-2004,그룹,10,7,2026-12-01,N,7,신규,100\n다,010-0000-2004,그룹,10,7,2026-12-01,N,7,환불,-100"
    );
    assert_imported(
        import_file(file, &["remaining", "price"]).await,
        &["가 2001 [7,100]", "다 2004"],
        json!([
            [3, "shared_pass"],
            [4, "number_of_another"],
            [5, "split_payment"],
            [6, "split_payment"],
            [7, "same_as_row"]
        ]),
    );
}

#[tokio::test]
async fn each_table_of_a_sheet_is_read_by_its_own_header() {
    let file = "회원,3,만료,0,환불,1\n\n회원,,보호자,횟수,,기간,\n이름,연락처,연락처,전체,사용,시작,종료\n가,010-0000-2001,010-0000-2900,10,3,2026-08-01,2026-12-01\n\n\
        개인 레슨\n만료일,이름,연락처,총 횟수,남은 횟수\n2026-12-01,나,010-0000-2002,10,3\n\n\
        환불 회원\n이름,연락처,남은 횟수,만료일\n다,010-0000-2003,5,2026-12-01\n\n강사\n이름,연락처\n솔잎,010-0000-2004";
    let expected = ["가 2001 [7,null]", "나 2002 [3,private]", "다 2003"];
    assert_imported(import_file(file, &["remaining", "kind"]).await, &expected, json!([]));
}

#[tokio::test]
async fn merged_cells_filled_down_formulas_and_a_sheet_of_members_are_read() {
    let mut workbook = Workbook::new();
    add_sheet(&mut workbook, "A", "이름,연락처\n가,010-0000-2001\n라,010-0000-2004");
    let passes = format!(
        "{PASS_HEADER}\n,,X,10,7,2026-12-01\n,,Y,5,2,2026-12-01\n나,010-0000-2002,X,10,,2026-12-01\n다,010-0000-2003,X,10,,2026-12-01"
    );
    let sheet = add_sheet(&mut workbook, "B", &passes);
    for (row, column, text) in [(1, 0, "가"), (1, 1, "010-0000-2001"), (3, 4, "6")] {
        sheet.merge_range(row, column, row + 1, column, text, &Format::new()).unwrap();
    }
    sheet.write(5, 4, Formula::new("=D6-G6")).unwrap();
    sheet
        .write_with_format(5, 5, Formula::new("=H6+90").set_result("90"), &Format::new().set_num_format("yyyy-mm-dd"))
        .unwrap();
    add_sheet(&mut workbook, "C", "이름,연락처\n솔잎,010-0000-2900");

    assert_imported(
        import_file(workbook.save_to_buffer().unwrap(), &["name", "remaining"]).await,
        &["가 2001 [X,7] [Y,2]", "나 2002 [X,6]", "라 2004"],
        json!([[5, "merged_cell"], [1, "sheet_not_read"]]),
    );
}

#[tokio::test]
async fn excel_97_workbook_is_read() {
    let file = create_xls(&format!("{PASS_HEADER}\n김사과,010-0000-2001,그룹,10,7,2026-12-01"));
    assert_imported(import_file(file, &["total", "remaining"]).await, &["김사과 2001 [10,7]"], json!([]));
}

#[tokio::test]
async fn memos_are_collected_from_every_row_and_memo_column() {
    let studio = TestStudio::create().await;
    let file = format!(
        "{PASS_HEADER},메모,비고\n가,010-0000-2001,X,10,7,2026-12-01,,\n가,010-0000-2001,Y,10,7,2026-12-01,무릎,오전\n\
         가,010-0000-2001,Z,10,7,2026-12-01,무릎,"
    );
    assert_eq!(summarize_import(&studio.owner.import_roster("", file).await.assert_ok()), (1, 3, json!([])));
    assert_eq!(studio.owner.list_items("/members").await[0]["memo"], "무릎\n오전");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn corrected_row_does_not_add_a_second_pass() {
    let studio = TestStudio::create().await;
    let import_passes = async |passes: &[&str]| {
        let rows = passes.iter().map(|pass| format!("\n가,010-0000-2001,그룹,{pass}"));
        summarize_import(
            &studio.owner.import_roster("", format!("{PASS_HEADER}{}", rows.collect::<String>())).await.assert_ok(),
        )
    };
    import_passes(&["10,7,2026-12-01"]).await;

    assert_eq!(import_passes(&["10,7,2026-12-15"]).await, (0, 0, json!([[2, "other_last_day"]])));
    assert_eq!(import_passes(&["20,7,2026-12-01"]).await, (0, 0, json!([[2, "other_terms"]])));
    assert_eq!(import_passes(&["10,10,2027-03-01", "10,7,2026-12-01"]).await, (0, 1, json!([])));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn only_the_previewed_import_is_saved() {
    let studio = TestStudio::create().await;
    let file = format!("{PASS_HEADER}\n가,010-0000-2001,그룹,10,7,2026-12-01\n나,010-0000-2002,그룹,10,7,03/04/2027");
    let digest = studio.owner.import_roster("?dry_run=true&date_order=mdy", &file).await.assert_ok()["digest"].clone();
    let query = format!("?date_order=dmy&expected_digest={}", digest.as_str().unwrap());
    studio.owner.import_roster(&query, &file).await.assert_violation("changed_since");

    let first = studio.owner.upload_roster(file.as_bytes()).await;
    let second = first.submit(&first.path, &[("date_order", "dmy")]).await;
    assert_eq!(
        (second.select_texts(".tally dd"), studio.count_rows("pass").await),
        (["2", "2", "0", "0"].map(String::from).into(), 0)
    );
    studio.owner.post("/members", json!({ "name": "가", "phone": "010-0000-2001" })).await.assert_ok();
    let third = second.submit(&first.path, &[]).await;
    assert_eq!((&*third.select_texts(".tally dd")[0], studio.count_rows("pass").await), ("1", 0));
    third.submit(&first.path, &[]).await.assert_contains("새 회원 1명, 새 회원권 2개");

    assert_eq!(
        studio.query_column("select ends_on::text from pass order by ends_on").await,
        ["2026-12-01", "2027-04-03"]
    );
    studio.audit_and_close().await;
}

#[tokio::test]
async fn small_workbook_with_excessive_memory_use_is_rejected() {
    let studio = TestStudio::create().await;
    let long_format = format!("<numFmt formatCode='{}'/><cellXfs>{}", "0".repeat(100_000), "<xf/>".repeat(1000));
    for xml in ["<si/>".repeat(600_000), long_format] {
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        archive.start_file("xl/part.xml", zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(xml.as_bytes()).unwrap();
        let response = studio.owner.import_roster("", archive.finish().unwrap().into_inner()).await;
        assert_eq!(response.json()["problem"], "unpacks_too_large");
    }
    let far_cell = create_xls(&format!("1{}{}1", "\n1".repeat(2100), ",1".repeat(199)));
    assert_eq!(studio.owner.import_roster("", far_cell).await.json()["problem"], "too_many_cells");
    studio.audit_and_close().await;
}
