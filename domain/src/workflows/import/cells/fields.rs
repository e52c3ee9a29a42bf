//! The fields that a roster column can hold, and their known header labels.

use poem_openapi::Enum;
use strum::{EnumIter, IntoEnumIterator};

use crate::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Enum, EnumIter)]
#[serde(rename_all = "snake_case")]
#[oai(rename_all = "snake_case", rename = "RosterField")]
pub enum Field {
    Name,
    Phone,
    Pass,
    Total,
    Remaining,
    Used,
    StartsOn,
    EndsOn,
    Price,
    Kind,
    PassStatus,
    PerDay,
    PerWeek,
    Holds,
    Memo,
    Status,
    MemberId,
    PassId,
}

impl Field {
    pub fn all() -> Vec<Self> {
        Self::iter().collect()
    }

    /// Returns the field's header keys, in lower case and without spaces, by rank: the unambiguous keys, and the
    /// fallback keys that apply only if no column has an unambiguous one.
    pub(super) fn header_keys(self) -> [&'static str; 2] {
        match self {
            Self::Name => [
                "성명 성함 회원명 회원이름 회원성명 고객명 고객이름 수강생명 fullname membername customername clientname",
                "회원 고객 수강생 member customer client student",
            ],
            Self::Phone => [
                "휴대폰 휴대폰번호 핸드폰 핸드폰번호 휴대전화 휴대전화번호 폰번호 hp mobile mobilenumber mobilephone mobileno mobilephonenumber cellphonenumber cell cellphone cellnumber",
                "연락처 연락처휴대폰 회원연락처 전화 전화번호 phone phonenumber phoneno tel telephone contact contactnumber",
            ],
            Self::Pass => [
                "회원권 회원권명 회원권이름 수강권 수강권명 수강권이름 이용권 이용권명 상품 상품명 pass passname membership membershipname package packagename",
                "회원권종류 수강권종류 이용권종류 권종 티켓 티켓명 passtype membershiptype plan product ticket",
            ],
            Self::Total => ["total", "횟수 전체 uses sessions classes lessons credits"],
            Self::Remaining => ["잔여 remaining left", "balance"],
            Self::Used => ["used", "이용횟수 사용"],
            Self::StartsOn => [
                "시작 시작일 시작일자 시작날짜 이용시작 이용시작일 사용시작일 수강시작일 회원권시작일 수강권시작일 개시일 start startdate starts startson startedon firstday validfrom begins",
                "등록일 등록일자 구매일 from purchasedate",
            ],
            Self::EndsOn => [
                "만료 만료일 만료일자 만료날짜 종료 종료일 종료일자 종료날짜 만기일 이용종료 이용종료일 이용만료일 사용종료일 수강종료일 회원권만료일 회원권종료일 수강권만료일 수강권종료일 end enddate ends endson lastday validuntil validto validthrough expiry expirydate expires expireson expiration expirationdate",
                "유효기간 이용기간 수강기간 사용기간 period 유효기한 마감일 to until",
            ],
            Self::Price => [
                "결제금액 결제액 구매금액 판매금액 paid pricepaid amountpaid paidamount",
                "금액 가격 수강료 price amount payment fee cost",
            ],
            Self::Kind => [
                "회원권수업구분 수업구분 수업종류 수업유형 수업형태 레슨구분 레슨종류 레슨유형 수강권구분 수강권유형 수강권타입 회원권구분 회원권유형 회원권타입 이용권구분 이용권유형 passlessonkind passkind lessonkind lessontype classtype sessiontype",
                "",
            ],
            Self::PassStatus => {
                ["상태 수강권상태 회원권상태 이용권상태 이용상태 status passstatus membershipstatus packagestatus", ""]
            }
            Self::PerDay => ["하루예약한도 bookingsaday", ""],
            Self::PerWeek => ["주간예약한도 bookingsaweek", ""],
            Self::Holds => ["회원권정지기간 passholds", ""],
            Self::Memo => ["메모 회원메모 memo", "비고 특이사항 note notes"],
            Self::Status => ["명단상태 rosterstatus", ""],
            Self::MemberId => ["빈자리회원id binjarimemberid", ""],
            Self::PassId => ["빈자리회원권id binjaripassid", ""],
        }
    }

    /// The words that form a header for this count field, before or after a noun such as 횟수 or "visits".
    pub(super) fn count_qualifiers(self) -> &'static str {
        match self {
            Self::Total => "총 전체 등록 구매 total purchased",
            Self::Remaining => "잔여 남은 잔 remaining left unused available",
            Self::Used => "사용 사용한 소진 차감 used",
            _ => "",
        }
    }

    /// Returns true if all of the field's columns are read, not only the best-ranked one.
    pub(crate) fn allows_multiple_columns(self) -> bool {
        matches!(self, Self::Phone | Self::Memo | Self::Kind | Self::PassStatus)
    }

    pub(crate) fn is_pass_field(self) -> bool {
        matches!(
            self,
            Self::Pass | Self::Total | Self::Remaining | Self::Used | Self::StartsOn | Self::EndsOn | Self::Price
        )
    }
}
