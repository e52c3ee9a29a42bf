//! The cause of each failure code in the providers' documentation.

use binjari_domain::notifications::{DeliveryFailure, FailureCause};

use super::error::sanitize_code;

/// Returns true for a SOLAPI code that concerns KakaoTalk alone, so that an SMS may still arrive.
pub(super) fn is_kakao_code(code: &str) -> bool {
    matches!(code.parse::<u16>(), Ok(1033 | 1041..=1053 | 3101..=3108))
}

pub(super) fn classify_solapi_code(code: &str) -> DeliveryFailure {
    let cause = match code.parse::<u16>().unwrap_or(0) {
        // The handset timed out, or is off, busy, full or out of range.
        3040..=3044 | 3056 | 3057 => FailureCause::Handset,
        // The recipient has no KakaoTalk, or has not added or has blocked the channel. The resend is an SMS.
        3102 | 3104 | 3107 => FailureCause::Handset,
        // The KakaoTalk profile, channel, template or sending hours.
        _ if is_kakao_code(code) => FailureCause::Sender,
        // The number is blocked or has opted out.
        1060 | 1061 | 2060 | 2061 | 3055 => FailureCause::InvalidNumber,
        // It is malformed, unassigned, suspended or blocking, or its handset cannot receive the message.
        3010 | 3032 | 3045..=3047 | 3050 | 3051 | 3060 => FailureCause::InvalidNumber,
        // A server error, a full queue, or a message that the provider or the carrier lost.
        1021 | 1022 | 1024 | 2024 | 3012 | 3024 | 3052 | 3053 => FailureCause::Sender,
        // No balance, a rejected sender number, or a blocked account.
        1030 | 2230 | 1062 | 2062 | 3013 | 3059 | 1020 | 1064 | 2063 | 2064 => FailureCause::Sender,
        // Filtered as spam.
        2254 | 3054 => FailureCause::Content,
        // A malformed, oversized or duplicate message.
        1010 | 1011 | 1013 | 1014 | 1023 | 1025..=1029 | 1031 | 1032 | 1034 | 2011 | 3011 => FailureCause::Content,
        // 1058, 3031 and 3058 (no route) may be the recipient's or the network's; 3014 and 3048 mean "unknown".
        _ => FailureCause::Unknown,
    };
    DeliveryFailure::new(cause, sanitize_code(code))
}

pub(super) fn classify_sens_code(code: &str) -> DeliveryFailure {
    let parse_code = |digits: &str| digits.parse::<u16>().unwrap_or(0);
    let cause = match code.split_at_checked(1) {
        // The relay's codes.
        Some(("S", digits)) => match parse_code(digits) {
            // A server error, an exhausted quota or a rejected sender number.
            0 | 1 | 4 | 10..=12 | 998 => FailureCause::Sender,
            // Spam, or a malformed request or attachment.
            2 | 3 | 5..=9 => FailureCause::Content,
            // S999 means "other".
            _ => FailureCause::Unknown,
        },
        // The sending agent's codes.
        Some(("E", digits)) => match parse_code(digits) {
            // The number is on a block list.
            916 | 917 => FailureCause::InvalidNumber,
            // No sending key or sender, a failed callback, or outside the sending hours.
            900 | 905 | 918 | 919 => FailureCause::Sender,
            // A malformed or duplicate message.
            901..=922 => FailureCause::Content,
            // E999 means "other".
            _ => FailureCause::Unknown,
        },
        _ => match parse_code(code) {
            // The handset timed out, or is off, full, out of range or in a call.
            2000..=2007 | 3005 => FailureCause::Handset,
            // The number is malformed, unassigned, suspended or blocking, or its handset cannot receive the message.
            1002 | 3001..=3004 | 3006..=3008 | 3010 => FailureCause::InvalidNumber,
            // A server error, an expired queue entry, an exhausted quota or a missing permission.
            1001 | 1005 | 1008 | 1018 | 1019 | 3011 => FailureCause::Sender,
            // A rejected sender number.
            1003 | 1011 | 3017..=3019 | 3023 => FailureCause::Sender,
            // Filtered as spam.
            1004 | 3012 => FailureCause::Content,
            // A malformed message.
            1006 | 1007 | 1009 | 1010 | 1012..=1017 | 1020 | 3009 | 3016 | 3022 => FailureCause::Content,
            // 3000, 3013 and 3015 (not sent, denied, no route) may be the recipient's or the network's; 3014 is "other".
            _ => FailureCause::Unknown,
        },
    };
    DeliveryFailure::new(cause, sanitize_code(code))
}
