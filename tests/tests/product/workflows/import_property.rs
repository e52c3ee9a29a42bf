//! A roster imports the same members and passes in every format and encoding, and corruption never causes a 5xx.

use chrono::{NaiveDate, TimeDelta};
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
    strategy::ValueTree,
    test_runner::TestRunner,
};

use crate::prelude::*;

const HEADERS: [[&str; 4]; 4] = [
    ["name", "phone", "remaining", "ends_on"],
    ["이름", "연락처", "잔여 횟수", "만료일"],
    ["회원명", "휴대폰 번호", "남은 횟수", "종료일"],
    ["NAME", " Mobile ", "Sessions Left", "Expiry"],
];

#[derive(Clone, Debug)]
struct Row {
    name: String,
    uses: u16,
    ends_on: NaiveDate,
    phone_format: &'static str,
    date_format: &'static str,
    unit: &'static str,
    follows_blank_row: bool,
}

#[derive(Clone, Debug)]
struct Roster {
    rows: Vec<Row>,
    headers: [&'static str; 4],
    column_order: Vec<usize>,
    has_title: bool,
    separator: char,
    line_ending: &'static str,
    encoding: &'static str,
}

fn generate_row() -> impl Strategy<Value = Row> {
    let names = "(김|이|박)(하늘|바다|나무)[A-C]?|[A-Z][a-z]{2,6}[,;\"'|]? Sample";
    let phones = select(&["010-0000-#", "0100000#", "100000#", "+82 10 0000 #", "010.0000.#"][..]);
    let dates = select(&["%Y-%m-%d", "%Y. %-m. %-d.", "%Y년 %-m월 %-d일", "%Y%m%d", "%b %-d, %Y", "%Y/%m/%d"][..]);
    (names, 1..200_u16, 0..900_i64, phones, dates, select(&["", "회"][..]), any::<bool>()).prop_map(
        |(name, uses, days, phone_format, date_format, unit, follows_blank_row)| {
            let ends_on = NaiveDate::from_ymd_opt(2026, 9, 1).unwrap() + TimeDelta::days(days);
            Row { name, uses, ends_on, phone_format, date_format, unit, follows_blank_row }
        },
    )
}

fn generate_roster() -> impl Strategy<Value = Roster> {
    let file_format = (
        select(&[',', ';', '\t', '|'][..]),
        select(&["\n", "\r\n", "\r"][..]),
        select(&["utf-8", "bom", "utf-16", "cp949", "xlsx"][..]),
    );
    (
        vec(generate_row(), 1..12),
        select(&HEADERS[..]),
        Just(vec![0, 1, 2, 3]).prop_shuffle(),
        any::<bool>(),
        file_format,
    )
        .prop_map(|(rows, headers, order, has_title, (separator, line_end, encoding))| Roster {
            rows,
            headers,
            column_order: order,
            has_title,
            separator,
            line_ending: line_end,
            encoding,
        })
}

impl Roster {
    fn to_rows(&self) -> Vec<Vec<String>> {
        let order_cells = |cells: [String; 4]| self.column_order.iter().map(|column| cells[*column].clone()).collect();
        let mut lines: Vec<Vec<String>> =
            if self.has_title { vec![vec!["우리 회원 명단".into()], Vec::new()] } else { Vec::new() };
        lines.push(order_cells(self.headers.map(String::from)));
        for (row, number) in self.rows.iter().zip(3000..) {
            lines.extend(row.follows_blank_row.then(|| vec![String::new(); 4]));
            // One syllable is not enough to detect CP949.
            let unit = if self.headers.concat().is_ascii() && self.encoding == "cp949" { "" } else { row.unit };
            let (phone, uses) = (row.phone_format.replace('#', &number.to_string()), format!("{}{}", row.uses, unit));
            lines.push(order_cells([row.name.clone(), phone, uses, row.ends_on.format(row.date_format).to_string()]));
        }
        lines
    }

    fn to_bytes(&self) -> Vec<u8> {
        let quote_cell = |cell: &String| match cell.contains([self.separator, '"']) {
            true => format!("\"{}\"", cell.replace('"', "\"\"")),
            false => cell.clone(),
        };
        let format_line =
            |cells: &Vec<String>| cells.iter().map(quote_cell).collect::<Vec<_>>().join(&self.separator.to_string());
        let text = self.to_rows().iter().map(format_line).collect::<Vec<_>>().join(self.line_ending);
        match self.encoding {
            "utf-8" => text.into(),
            "bom" => format!("\u{feff}{text}").into(),
            "utf-16" => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            "cp949" => encoding_rs::EUC_KR.encode(&text).0.into(),
            _ => {
                let mut workbook = rust_xlsxwriter::Workbook::new();
                workbook.add_worksheet().write_row_matrix(0, 0, self.to_rows()).unwrap();
                workbook.save_to_buffer().unwrap()
            }
        }
    }
}

#[tokio::test]
async fn every_roster_format_imports_same_members_and_corruption_causes_no_server_error() {
    let (service, mut runner) = (TestApp::start().await, TestRunner::deterministic());
    for case in 0..if is_soak() { 2000 } else { 60 } {
        let (roster, mutations) =
            (generate_roster(), vec(any::<(Index, u8)>(), 1..6)).new_tree(&mut runner).unwrap().current();
        let (studio, mut file) =
            (TestStudio::create_in(service.clone(), &format!("roster{case}")).await, roster.to_bytes());

        let imported = studio.owner.import_roster("", &file).await;

        let stored_query = format!(
            "select concat_ws(' ', m.name, m.phone, p.balance, p.ends_on) from person m
            join pass p on (p.studio_id, p.member_id) = (m.studio_id, m.id) where m.studio_id = '{}' order by m.phone",
            studio.record.id
        );
        let format_row =
            |(row, number): (&Row, _)| format!("{} +82100000{number} {} {}", row.name, row.uses, row.ends_on);
        let expected: Vec<_> = roster.rows.iter().zip(3000..).map(format_row).collect();
        assert_eq!(studio.query_column(&stored_query).await, expected, "{roster:?} returned {}", imported.text);

        for (index, byte) in mutations {
            *index.get_mut(&mut file) = byte;
            let response = studio.owner.import_roster("", &file).await;
            assert!([200, 422].contains(&response.status), "{roster:?}, corrupted, returned {}", response.text);
        }
    }
    service.audit_and_close().await;
}
