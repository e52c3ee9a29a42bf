//! NAVER Cloud SENS: SMS and LMS. Each request contains one message, so the request id identifies the message.

use anyhow::Result;
use async_trait::async_trait;
use base64::{Engine, prelude::BASE64_STANDARD};
use binjari_config::SensConfig;
use binjari_domain::{
    kernel::Clock,
    notifications::{DeliveryReport, DeliveryStatus, PendingDelivery},
};
use binjari_entity::Instant;
use chrono::TimeDelta;
use chrono_tz::Asia::Seoul;
use reqwest::Method;
use secrecy::{ExposeSecret, SecretString};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};
use url::Position;

use super::{
    attempt::SendAttempt,
    codes::classify_sens_code,
    error::{ProviderError, sanitize_code},
    http::{ProviderHttpClient, hmac_sha256},
    provider::{MAX_CLOCK_SKEW, Provider},
};

const BASE_URL: &str = "https://sens.apigw.ntruss.com";
const PAGE_SIZE: usize = 100;
const MAX_PAGES: usize = 50;
/// Messages accepted within this interval of each other are checked with one list request.
const BATCH_WINDOW: TimeDelta = TimeDelta::seconds(30);

type Query = Vec<(&'static str, String)>;

pub struct Sens {
    http: ProviderHttpClient,
    key: SecretString,
    secret: SecretString,
    from: String,
    messages_path: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SendResponse {
    status_code: String,
    request_id: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Page {
    #[serde(default)]
    messages: Vec<Message>,
    has_more: Option<bool>,
    next_token: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Message {
    request_id: String,
    message_id: String,
    status: Option<String>,
    status_code: Option<String>,
    /// Present only in the response for a single message.
    content: Option<String>,
}

impl Sens {
    pub fn new(config: &SensConfig, clock: &Clock) -> Result<Self> {
        Ok(Self {
            http: ProviderHttpClient::new(
                config.base_url.clone().unwrap_or(BASE_URL.parse()?),
                config.sends_a_second,
                clock,
            )?,
            key: config.access_key.clone().unwrap_or_default(),
            secret: config.secret_key.clone().unwrap_or_default(),
            from: config.from.0.clone(),
            messages_path: format!("/sms/v2/services/{}/messages", config.service_id),
        })
    }

    async fn send_request<T: DeserializeOwned>(
        &self,
        path: &str,
        query: &Query,
        body: Option<Value>,
    ) -> Result<T, ProviderError> {
        let (method, url) = (if body.is_some() { Method::POST } else { Method::GET }, self.http.build_url(path, query));
        let request_line = format!("{method} {}", &url[Position::BeforePath..]);
        let call = self.http.send_request(method, url, |request| {
            let (millis, key) = (self.http.clock.now().timestamp_millis(), self.key.expose_secret());
            let signed = request
                .header("x-ncp-apigw-timestamp", millis)
                .header("x-ncp-iam-access-key", key)
                .header("x-ncp-apigw-signature-v2", calculate_signature(&self.secret, &request_line, millis, key));
            body.iter().fold(signed, |request, body| request.json(body))
        });
        call.await
    }

    async fn list_messages(&self, mut query: Query) -> Result<Vec<Message>, ProviderError> {
        query.push(("pageSize", PAGE_SIZE.to_string()));
        let (filter_count, mut messages) = (query.len(), Vec::new());
        for _ in 0..MAX_PAGES {
            let page: Page = self.send_request(&self.messages_path, &query, None).await?;
            messages.extend(page.messages);
            let Some(next) = page.next_token.filter(|_| page.has_more != Some(false)) else { return Ok(messages) };
            query.splice(filter_count.., [("nextToken", next)]);
        }
        Err(ProviderError::Indeterminate("too_many_pages".into()))
    }
}

#[async_trait]
impl Provider for Sens {
    fn name(&self) -> &'static str {
        "sens"
    }

    async fn send(&self, attempt: &SendAttempt) -> Result<String, ProviderError> {
        let (country, to) = attempt.split_recipient_number()?;
        let body = json!({
            "type": attempt.message_type(),
            "contentType": "COMM",
            "countryCode": country,
            "from": self.from,
            "content": attempt.body,
            "messages": [{ "to": to }],
        });
        match self.send_request(&self.messages_path, &Query::new(), Some(body)).await? {
            SendResponse { status_code, request_id: Some(id) } if status_code == "202" => Ok(id),
            SendResponse { status_code, .. } => Err(ProviderError::from_sender_failure(sanitize_code(&status_code))),
        }
    }

    /// SENS has no field for a client reference, so an attempt is matched by recipient, time and body.
    async fn find_attempt(&self, attempt: &SendAttempt) -> Result<Option<DeliveryReport>, ProviderError> {
        let recipient_query = [
            build_time_range_query(attempt.attempted_at, attempt.attempted_at),
            vec![("to", attempt.split_recipient_number()?.1)],
        ]
        .concat();
        for candidate in self.list_messages(recipient_query).await? {
            let path = format!("{}/{}", self.messages_path, candidate.message_id);
            let detail: Page = self.send_request(&path, &Query::new(), None).await?;
            let has_same_body = detail.messages.iter().any(|message| message.content.as_ref() == Some(&attempt.body));
            if has_same_body && attempt.previous_provider_id.as_ref() != Some(&candidate.request_id) {
                return Ok(Some(candidate.into_report()));
            }
        }
        Ok(None)
    }

    async fn fetch_reports(&self, pending: &[PendingDelivery]) -> Result<Vec<DeliveryReport>, ProviderError> {
        let mut pending: Vec<_> = pending.iter().collect();
        pending.sort_by_key(|text| text.taken_at);
        let mut reports = Vec::new();
        for batch in pending.chunk_by(|previous, next| next.taken_at - previous.taken_at < BATCH_WINDOW) {
            let query = match batch {
                [first, .., last] => build_time_range_query(first.taken_at, last.taken_at),
                _ => batch.iter().map(|text| ("requestId", text.provider_id.clone())).collect(),
            };
            reports.extend(self.list_messages(query).await?.into_iter().map(Message::into_report));
        }
        Ok(reports)
    }

    /// SENS is postpaid, so this only verifies the keys and the service id.
    async fn fetch_balance(&self) -> Result<Option<i64>, ProviderError> {
        let now = self.http.clock.now();
        self.send_request::<Page>(&self.messages_path, &build_time_range_query(now, now), None).await.map(|_| None)
    }
}

impl Message {
    fn into_report(self) -> DeliveryReport {
        let status = match (self.status.as_deref(), self.status_code.as_deref()) {
            (Some("COMPLETED"), Some("0")) => DeliveryStatus::Delivered,
            (Some("COMPLETED"), Some(code)) => DeliveryStatus::Failed(classify_sens_code(code)),
            _ => DeliveryStatus::Pending,
        };
        DeliveryReport { provider_id: self.request_id, status }
    }
}

/// SENS timestamps have no offset, and are in Korean time.
fn build_time_range_query(first: Instant, last: Instant) -> Query {
    let format_time = |instant: Instant| instant.with_timezone(&Seoul).format("%F %T").to_string();
    vec![
        ("requestStartTime", format_time(first - MAX_CLOCK_SKEW)),
        ("requestEndTime", format_time(last + MAX_CLOCK_SKEW)),
    ]
}

fn calculate_signature(secret: &SecretString, request_line: &str, millis: i64, key: &str) -> String {
    BASE64_STANDARD.encode(hmac_sha256(secret, &format!("{request_line}\n{millis}\n{key}")))
}

#[cfg(test)]
mod tests {
    #[test]
    fn signature_matches_the_provider_sdk() {
        let request_line = "POST /sms/v2/services/ncp:sms:kr:1:demo/messages";
        let signature =
            super::calculate_signature(&"test-secret".into(), request_line, 1_799_020_800_000, "test-access");
        assert_eq!(signature, "tH4k1wtMKrPHcLWDzSFCSn/L9cUKriYkX2Tqathw1ts=");
    }
}
