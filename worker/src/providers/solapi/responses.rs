use std::collections::HashMap;

use binjari_domain::notifications::{DeliveryReport, DeliveryStatus};
use serde::Deserialize;
use serde_json::Value;

use crate::providers::codes::{classify_solapi_code, is_kakao_code};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SendResponse {
    #[serde(default)]
    pub message_list: Vec<Message>,
    pub failed_message_list: Vec<Message>,
    #[serde(default)]
    pub group_info: Group,
}

#[derive(Default, Deserialize)]
pub(super) struct Group {
    status: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct GroupPage {
    pub group_list: HashMap<String, Group>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Page {
    pub message_list: HashMap<String, Message>,
    pub next_key: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Message {
    pub message_id: String,
    pub group_id: Option<String>,
    pub status_code: Option<String>,
    #[serde(default)]
    pub custom_fields: Value,
    /// Whether an SMS has replaced the KakaoTalk message. Encoded as a boolean, or as 0 or 1.
    #[serde(default)]
    replacement: Value,
}

#[derive(Deserialize)]
pub(super) struct Balance {
    pub balance: f64,
    pub point: f64,
}

#[derive(Deserialize)]
pub(super) struct Quota {
    pub quota: i64,
}

#[derive(Deserialize)]
pub(super) struct Statistics {
    pub total: MessageCounts,
}

#[derive(Deserialize)]
pub(super) struct MessageCounts {
    pub total: i64,
}

impl Group {
    pub fn has_failed(&self) -> bool {
        self.status.as_deref() == Some("FAILED")
    }
}

impl Message {
    pub fn into_report(self) -> DeliveryReport {
        let was_replaced = self.replacement == true || self.replacement == 1;
        let status = match self.status_code.as_deref() {
            None | Some("2000" | "3000") => DeliveryStatus::Pending,
            Some("4000") => DeliveryStatus::Delivered,
            Some(code) if was_replaced && is_kakao_code(code) => DeliveryStatus::Pending,
            Some(code) => DeliveryStatus::Failed(classify_solapi_code(code)),
        };
        DeliveryReport { provider_id: self.message_id, status }
    }
}
