//! Maps a column label to a field.

use std::{collections::HashMap, sync::LazyLock};

use strum::IntoEnumIterator;
use unicode_normalization::UnicodeNormalization;

use super::{
    fields::Field,
    names::NamePart,
    text::{contains_any, is_one_of, to_key},
};

const MAX_LABEL_BYTES: usize = 300;
/// Bracketed text that does not change a label's meaning: 금액(원), but not 잔여(일) or 휴대폰(보호자).
const HINTS: &str = "원 회 필수 선택 본인 실명 숫자 숫자만 krw won required optional yyyymmdd 년월일 연월일 만원 천원 \
    단위원 단위만원 단위천원 단위회 만 utc";
const HINT_WORDS: &str = "없이 입력 형식 하이픈 format";
/// A form's question gives an example after one of these.
const EXAMPLE_MARKERS: [&str; 7] = ["예:", "예)", "예시", "ex)", "ex:", "ex.", "e.g"];
const QUESTION_PREFIXES: &str = "귀하의 회원님의 회원님 고객님의 본인의 본인 신청자 연락가능한 연락받으실 회원 whatis whats \
    pleaseenter enter your member client customer";
/// A question's subject ends before one of these.
const QUESTION_VERBS: &str = "입력해 입력하 적어 알려 남겨 작성해 기입해 기재해 써주 어떻게 무엇";
const COUNT_NOUNS: &str = "횟수 회수 회차 수 수업 수업수 수업횟수 이용횟수 수강횟수 세션 레슨 레슨횟수 \
    uses sessions classes lessons credits visits count punches entries";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    pub field: Field,
    /// 0 if the label is unambiguous. Among a field's columns, the lowest rank is preferred.
    pub rank: usize,
    pub name_part: Option<NamePart>,
}

/// How a column that matches no field may still affect a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Caveat {
    /// It marks a pass that several members share.
    Sharing,
    /// It describes one payment, so that a pass may have a row for each.
    Payment,
    /// It records a refund, a transfer, a pause or a debt.
    Event,
    /// It is an additional count of uses.
    Count,
}

static HEADERS: LazyLock<HashMap<String, Header>> = LazyLock::new(|| {
    let mut headers = HashMap::new();
    for field in Field::iter() {
        let header = |rank| Header { field, rank, name_part: None };
        for qualifier in field.count_qualifiers().split_whitespace() {
            let both_orders = |noun| [format!("{qualifier}{noun}"), format!("{noun}{qualifier}")];
            headers.extend(COUNT_NOUNS.split_whitespace().flat_map(both_orders).map(|key| (key, header(0))));
        }
        for (rank, keys) in field.header_keys().into_iter().enumerate() {
            headers.extend(keys.split_whitespace().map(|key| (key.to_owned(), header(rank))));
        }
    }
    for part in NamePart::iter() {
        let header = Header { field: Field::Name, rank: 0, name_part: Some(part) };
        headers.extend(part.header_keys().split_whitespace().map(|key| (key.to_owned(), header)));
    }
    headers
});

pub(crate) fn recognise_header(label: &str) -> Option<Header> {
    let keys = split_label(label);
    find_header(&keys.concat()).or_else(|| {
        // The same label in two languages: 이름(Name).
        let first = find_header(keys.first()?)?;
        keys[1..].iter().all(|key| find_header(key).is_some_and(|other| other.field == first.field)).then_some(first)
    })
}

/// Classifies a label that [`recognise_header`] does not match.
pub(crate) fn find_caveat(label: &str) -> Option<Caveat> {
    let key = split_label(label).concat();
    let is_period_or_money =
        key.ends_with('일') || contains_any(&key, "일수 기간 금액 포인트 days months amount points");
    match &key {
        // 예약 가능 횟수 is the balance minus the bookings in the source system, which are not imported.
        key if contains_any(key, "가능 규정 락커 사물함 policy locker") => None,
        key if contains_any(key, "패밀리 가족권 가족수강권 가족회원권 공유 공동 familypass familyplan shared") => {
            Some(Caveat::Sharing)
        }
        key if contains_any(
            key,
            "환불 양도 정지 홀딩 휴회 미수 미납 refund transferred onhold frozen freeze paused suspended unpaid",
        ) =>
        {
            Some(Caveat::Event)
        }
        key if contains_any(key, "결제 할부 payment") => Some(Caveat::Payment),
        key if contains_any(
            key,
            "잔여 남은 서비스 보너스 보강 추가횟수 무료횟수 증정 remaining left bonus extra makeup",
        ) =>
        {
            (!is_period_or_money).then_some(Caveat::Count)
        }
        _ => None,
    }
}

/// Returns true for a label such as 보호자 or 락커, under which a sub-header is not about the member's pass.
pub(crate) fn is_unrelated_group(label: &str) -> bool {
    matches!(find_caveat(label), Some(Caveat::Sharing | Caveat::Event | Caveat::Count))
        || contains_any(
            &to_key(label),
            "보호자 비상 강사 담당 추천 락커 사물함 운동복 guardian parent emergency instructor locker",
        )
}

/// Returns the multiplier to won that `label` specifies, such as 10,000 for 금액(만원).
pub(crate) fn find_price_unit(label: &str) -> Option<i64> {
    let key = to_key(label);
    (key.contains("만원") || key.ends_with('만')).then_some(10_000).or(key.contains("천원").then_some(1000))
}

/// Returns the keys of a label's parts, without its question number, example and hints.
fn split_label(label: &str) -> Vec<String> {
    let normalized: String =
        label[..label.floor_char_boundary(MAX_LABEL_BYTES)].nfkc().flat_map(char::to_lowercase).collect();
    let end = EXAMPLE_MARKERS.iter().filter_map(|marker| normalized.find(marker)).min().unwrap_or(normalized.len());
    let unnumbered =
        normalized[..end].trim_start_matches('q').trim_start_matches(|character: char| character.is_ascii_digit());
    let subject = if unnumbered.starts_with(['.', ')', ' ']) { unnumbered } else { &normalized[..end] };
    let is_hint =
        |key: &str| is_one_of(key, HINTS) || contains_any(key, HINT_WORDS) || !key.contains(char::is_alphabetic);
    let keys = subject.split(['(', ')', '[', ']', '/']).map(to_key).filter(|key| !key.is_empty()).enumerate();
    keys.filter(|(index, key)| !is_one_of(key, "필수 선택") && (*index == 0 || !is_hint(key)))
        .map(|(_, key)| key)
        .collect()
}

fn find_header(key: &str) -> Option<Header> {
    if let Some(header) = HEADERS.get(key) {
        return Some(*header);
    }
    let end = QUESTION_VERBS.split_whitespace().filter_map(|verb| key.find(verb)).min().unwrap_or(key.len());
    let subject = QUESTION_PREFIXES
        .split_whitespace()
        .fold(&key[..end], |rest, prefix| rest.strip_prefix(prefix).unwrap_or(rest));
    let subject = subject.strip_suffix(['을', '를', '은', '는', '이', '가']).unwrap_or(subject);
    let subject = ["입력", "value", "만원", "천원"]
        .iter()
        .fold(subject, |rest, suffix| rest.strip_suffix(suffix).unwrap_or(rest));
    // 연락처2, or a contact list's "Phone 1 - Value".
    let numbered = subject.strip_suffix(['1', '2', '3']).and_then(|base| HEADERS.get(base));
    let numbered = numbered.filter(|header| header.field == Field::Phone);
    let numbered =
        numbered.map(|header| Header { rank: header.rank + usize::from(!subject.ends_with('1')) * 2, ..*header });
    // The prefix may be significant (회원 상태, "customer type"), so it is stripped only for the fields below.
    let unprefixed = HEADERS
        .get(subject)
        .filter(|header| key.starts_with(subject) || matches!(header.field, Field::Name | Field::Phone | Field::Memo));
    let is_status = (key.ends_with("상태") || key.ends_with("status"))
        && !contains_any(key, "앱 예약 출석 건강 수신 app email sms booking health marital");
    numbered.or(unprefixed.copied()).or(is_status.then_some(Header {
        field: Field::PassStatus,
        rank: 1,
        name_part: None,
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_is_recognised_by_its_subject() {
        for (field, labels) in [
            (
                Some(Field::Name),
                "3) 이름|Q1. 성함을 입력해 주세요.|이름(Name)|What is your name?|[필수] 성명|Client First Name",
            ),
            (
                Some(Field::Phone),
                "휴대폰 번호 ('-' 없이)|연락처 예) 010-0000-0000|Phone 2 - Value|전화번호는?|연락처(010-0000-0000)",
            ),
            (Some(Field::Remaining), "Credits Remaining|Remaining visits|남은 레슨|횟수(잔여)"),
            (Some(Field::Price), "결제금액(단위: 만원)|금액 천원"),
            (None, "휴대폰(보호자)|잔여(일)|Phone 1 - Label|잔여횟수2|추천인 이름|메모 작성자|금액(USD)"),
        ] {
            for label in labels.split('|') {
                assert_eq!(recognise_header(label).map(|header| header.field), field, "{label}");
            }
        }
    }
}
