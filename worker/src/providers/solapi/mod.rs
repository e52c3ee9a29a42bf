//! SOLAPI: SMS, LMS, and KakaoTalk 알림톡 with its own fallback to SMS.

mod client;
mod responses;

pub use client::Solapi;
