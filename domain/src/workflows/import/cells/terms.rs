//! Parses the terms that rosters use for a pass's status and lesson kind.

use super::text::{contains_any, is_one_of, to_key};
use crate::prelude::*;

/// The maximum length of a term, including any bracketed detail after it.
const MAX_TERM_BYTES: usize = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PassStatus {
    Active,
    /// Past its last day or used up, which its dates and counts should show too.
    Expired,
    /// Refunded, transferred or cancelled.
    Ended,
    Paused,
    Unpaid,
}

/// Reads the value of a status column: `사용중 (84일 남음)`, `Refunded`.
pub(crate) fn parse_status(cell: &str) -> Option<PassStatus> {
    let key = to_status_key(cell)?;
    let terms = [
        (
            PassStatus::Active,
            "사용 이용 수강 진행 정상 유효 활성 등록 재등록 신규 사용예정 이용예정 시작예정 예정 사용전 미사용 만료임박 만료예정 \
             사용가능 양수 양도받음 결제 완납 active valid current inuse ongoing upcoming notstarted new paid expiringsoon",
        ),
        (
            PassStatus::Expired,
            "만료 이용만료 기간만료 사용만료 소진 횟수소진 종료 이용종료 expired usedup finished completed ended",
        ),
        (
            PassStatus::Ended,
            "취소 결제취소 해지 탈퇴 삭제 비활성 cancelled canceled terminated void voided deleted inactive",
        ),
        (PassStatus::Paused, "휴면 보류 중지 중단 hold"),
    ];
    // 사용완료 means used up, though its key is 사용.
    let is_used_up = is_one_of(&to_key(cell), "사용완료 이용완료 수강완료");
    let listed = terms.into_iter().find(|(_, keys)| is_one_of(&key, keys)).map(|(status, _)| status);
    is_used_up.then_some(PassStatus::Expired).or(listed).or_else(|| parse_unambiguous_status(cell))
}

/// Parses only the terms that describe a pass regardless of their column.
pub(crate) fn parse_unambiguous_status(cell: &str) -> Option<PassStatus> {
    let key = to_status_key(cell)?;
    let terms = [
        (PassStatus::Ended, "환불 전액환불 부분환불 양도 중도해지 refund refunded transferred"),
        (PassStatus::Paused, "정지 일시정지 홀딩 홀드 휴회 paused frozen suspended onhold"),
        (PassStatus::Unpaid, "미수 미수금 미납 미결제 unpaid"),
    ];
    terms.into_iter().find(|(_, keys)| is_one_of(&key, keys)).map(|(status, _)| status)
}

fn to_status_key(cell: &str) -> Option<String> {
    let term = cell.split(['(', '[']).next().filter(|term| term.len() <= MAX_TERM_BYTES)?;
    let key = to_key(term);
    let suffixes = ["회원", "완료", "됨", "함", "중", "처리"];
    Some(suffixes.iter().fold(key.as_str(), |rest, suffix| rest.strip_suffix(suffix).unwrap_or(rest)).to_owned())
}

/// Parses the value of a kind column. Returns `Some(None)` for a term that does not restrict the pass to one kind.
pub(crate) fn parse_kind(cell: &str) -> Option<Option<LessonKind>> {
    if cell.len() > MAX_TERM_BYTES {
        return None;
    }
    let key = to_key(cell);
    // 1:1 and 2:1 are private lessons; 6:1 is a class.
    let ratio = cell.split_once([':', '대']).and_then(|(before, after)| {
        let parse_digits = |part: Option<&str>| part?.parse::<u8>().ok();
        let is_not_digit = |character: char| !character.is_ascii_digit();
        let left = parse_digits(before.trim_end().rsplit(is_not_digit).next())?;
        let right = parse_digits(after.trim_start().split(is_not_digit).next())?;
        (left.min(right) == 1).then_some(left.max(right))
    });
    let is_group = contains_any(&key, "그룹 단체 group");
    let is_private = contains_any(&key, "개인 프라이빗 듀엣 private personal duet oneonone") || key == "pt";
    let is_neutral = is_one_of(
        &key,
        "공용 공통 통합 혼합 전체 모두 횟수제 기간제 횟수권 기간권 정기권 무제한 신규 재등록 체험 all any both unlimited",
    );
    match (is_group, is_private, ratio) {
        (true, true, _) => Some(None),
        (true, false, _) | (false, false, Some(3..)) => Some(Some(LessonKind::Group)),
        (false, true, _) | (false, false, Some(_)) => Some(Some(LessonKind::Private)),
        (false, false, None) => is_neutral.then_some(None),
    }
}

/// Returns true for a pass name such as `6개월 무제한`, but not for `기간 무제한 10회`, where only the period is unlimited.
pub(crate) fn is_unlimited_name(name: &str) -> bool {
    let key = to_key(name);
    contains_any(&key, "무제한 unlimited") && !contains_any(&key, "기간무제한 기한무제한")
}

/// What a sheet name or a table title indicates about all of its rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Heading {
    Staff,
    Members,
    Status(PassStatus),
    Kind(LessonKind),
}

pub(crate) fn parse_heading(text: &str) -> Option<Heading> {
    let key = to_key(text.split('(').next().filter(|text| text.len() <= MAX_TERM_BYTES)?);
    let suffixes = "명단 명부 목록 리스트 현황 내역 정보 연락처 회원 자 레슨 수업 list members passes lessons classes";
    let subject =
        suffixes.split_whitespace().fold(key.as_str(), |rest, suffix| rest.strip_suffix(suffix).unwrap_or(rest));
    let is_kind = is_one_of(subject, "그룹 개인 프라이빗 듀엣 group private") && !key.contains("개인정보");
    if is_one_of(
        subject,
        "강사 강사진 직원 스태프 선생님 거래처 staff instructor instructors teachers trainers employees",
    ) {
        Some(Heading::Staff)
    } else if is_kind {
        parse_kind(subject).flatten().map(Heading::Kind)
    } else {
        let is_members = contains_any(&key, "회원 고객 수강생 member client customer");
        parse_unambiguous_status(subject).map(Heading::Status).or(is_members.then_some(Heading::Members))
    }
}
