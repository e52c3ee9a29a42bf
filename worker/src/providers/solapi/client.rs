use anyhow::{Result, ensure};
use async_trait::async_trait;
use binjari_config::{KakaoConfig, SolapiConfig};
use binjari_domain::{
    kernel::Clock,
    notifications::{DeliveryFailure, DeliveryReport, DeliveryStatus, FailureCause, PendingDelivery},
};
use binjari_entity::TextKind;
use chrono::{SecondsFormat, TimeDelta};
use reqwest::{Method, header::AUTHORIZATION};
use secrecy::{ExposeSecret, SecretString};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use uuid::Uuid;

use super::responses::{Balance, Group, GroupPage, Message, Page, Quota, SendResponse, Statistics};
use crate::providers::{
    attempt::SendAttempt,
    codes::{classify_solapi_code, is_kakao_code},
    error::ProviderError,
    http::{ProviderHttpClient, hmac_sha256},
    provider::{DailyQuota, MAX_CLOCK_SKEW, Provider},
};

const BASE_URL: &str = "https://api.solapi.com";
const REFERENCE_FIELD: &str = "binjari";
const PAGE_SIZE: usize = 50;
const MAX_PAGES: usize = 20;
/// A provider that has stalled may record a message this long after it was sent.
const MAX_LISTING_DELAY: TimeDelta = TimeDelta::minutes(15);

/// Past the account's daily quota, SOLAPI fails a message's group and leaves the message at 2000 ("accepted").
const GROUP_FAILED: &str = "group_failed";

/// The group of a message that is still at 2000 after this long is looked up.
const GROUP_CHECK_DELAY: TimeDelta = TimeDelta::seconds(30);

pub struct Solapi {
    http: ProviderHttpClient,
    key: SecretString,
    secret: SecretString,
    from: String,
    kakao: Option<KakaoConfig>,
}

impl Solapi {
    pub fn new(config: &SolapiConfig, clock: &Clock) -> Result<Self> {
        for kind in config.kakao.iter().flat_map(|kakao| kakao.templates.keys()) {
            let is_known = serde_json::from_value(json!(kind)).is_ok_and(|kind: TextKind| kind != TextKind::SignInCode);
            ensure!(is_known, "`texts.solapi.kakao.templates` names `{kind}`, which is not a kind of KakaoTalk text");
        }
        Ok(Self {
            http: ProviderHttpClient::new(
                config.base_url.clone().unwrap_or(BASE_URL.parse()?),
                config.sends_a_second,
                clock,
            )?,
            key: config.api_key.clone().unwrap_or_default(),
            secret: config.api_secret.clone().unwrap_or_default(),
            from: config.from.0.clone(),
            kakao: config.kakao.clone(),
        })
    }

    async fn send_request<T: DeserializeOwned>(
        &self,
        path: &str,
        query: &[(&str, String)],
        body: Option<Value>,
    ) -> Result<T, ProviderError> {
        let method = if body.is_some() { Method::POST } else { Method::GET };
        let call = self.http.send_request(method, self.http.build_url(path, query), |request| {
            let date = self.http.clock.now().to_rfc3339_opts(SecondsFormat::Secs, true);
            let header_value =
                build_authorization_header(&self.key, &self.secret, &date, &Uuid::new_v4().simple().to_string());
            body.iter().fold(request.header(AUTHORIZATION, header_value), |request, body| request.json(body))
        });
        call.await
    }

    /// A 200 response can still reject the message.
    async fn submit_message(&self, attempt: &SendAttempt, content: Value) -> Result<String, ProviderError> {
        let ((country, to), mut message) = (attempt.split_recipient_number()?, content);
        (message["to"], message["country"], message["from"]) = (json!(to), json!(country), json!(self.from));
        message["customFields"] = json!({ REFERENCE_FIELD: attempt.reference });
        let body = json!({ "messages": [message], "showMessageList": true });

        let mut response: SendResponse = self.send_request("/messages/v4/send-many/detail", &[], Some(body)).await?;
        match (response.failed_message_list.pop(), response.message_list.pop()) {
            (Some(rejected), _) => {
                Err(ProviderError::Rejected(classify_solapi_code(&rejected.status_code.unwrap_or_default())))
            }
            _ if response.group_info.has_failed() => Err(ProviderError::from_sender_failure(GROUP_FAILED)),
            (None, Some(accepted)) => Ok(accepted.message_id),
            (None, None) => Err(ProviderError::Indeterminate("unreadable".into())),
        }
    }

    fn build_kakao_message(&self, attempt: &SendAttempt) -> Option<Value> {
        let kakao = self
            .kakao
            .as_ref()
            .filter(|_| !attempt.kakao_variables.is_empty() && attempt.to.to_foreign_parts().is_none())?;
        let template = kakao.templates.get(json!(attempt.kind).as_str()?)?;
        let options = json!({ "pfId": kakao.channel, "templateId": template, "variables": attempt.kakao_variables, "disableSms": false });
        Some(json!({ "type": "ATA", "kakaoOptions": options }))
    }

    /// Returns false if the lookup fails, so that the other messages' reports are kept. The next check repeats it.
    async fn has_group_failed(&self, group_id: &str) -> bool {
        let query = [("criteria", "groupId".into()), ("cond", "eq".into()), ("value", group_id.into())];
        let page = self.send_request::<GroupPage>("/messages/v4/groups", &query, None).await;
        page.inspect_err(|error| tracing::warn!(code = error.code(), "SOLAPI group lookup failed"))
            .is_ok_and(|page| page.group_list.get(group_id).is_some_and(Group::has_failed))
    }

    async fn list_messages(&self, mut query: Vec<(&str, String)>) -> Result<Vec<Message>, ProviderError> {
        query.push(("limit", PAGE_SIZE.to_string()));
        let (filter_count, mut messages) = (query.len(), Vec::new());
        for _ in 0..MAX_PAGES {
            let page: Page = self.send_request("/messages/v4/list", &query, None).await?;
            messages.extend(page.message_list.into_values());
            let Some(next) = page.next_key else { return Ok(messages) };
            query.splice(filter_count.., [("startKey", next)]);
        }
        Err(ProviderError::Indeterminate("too_many_pages".into()))
    }
}

#[async_trait]
impl Provider for Solapi {
    fn name(&self) -> &'static str {
        "solapi"
    }

    async fn send(&self, attempt: &SendAttempt) -> Result<String, ProviderError> {
        if let Some(kakao) = self.build_kakao_message(attempt) {
            match self.submit_message(attempt, kakao).await {
                // SOLAPI falls back to SMS only for a message that it has accepted.
                Err(ProviderError::Rejected(DeliveryFailure { code, cause }))
                    if is_kakao_code(&code) || cause == FailureCause::Unknown =>
                {
                    tracing::warn!(code, "KakaoTalk rejected a template; falling back to SMS");
                }
                result => return result,
            }
        }
        self.submit_message(attempt, json!({ "type": attempt.message_type(), "text": attempt.body })).await
    }

    /// SOLAPI has no idempotency key and no filter on `reference`, so this lists the recipient's messages by time.
    async fn find_attempt(&self, attempt: &SendAttempt) -> Result<Option<DeliveryReport>, ProviderError> {
        // Without `endDate`, the result would grow with each later message to the recipient, past `MAX_PAGES`.
        let [since, until] = [-MAX_CLOCK_SKEW, MAX_LISTING_DELAY]
            .map(|margin| (attempt.attempted_at + margin).to_rfc3339_opts(SecondsFormat::Secs, true));
        let recipient_messages = self.list_messages(vec![
            ("to", attempt.split_recipient_number()?.1),
            ("dateType", "CREATED".into()),
            ("startDate", since),
            ("endDate", until),
        ]);
        let attempts = recipient_messages
            .await?
            .into_iter()
            .filter(|message| message.custom_fields[REFERENCE_FIELD] == attempt.reference);
        // A rejected KakaoTalk message and its SMS fallback share a reference.
        Ok(attempts.map(Message::into_report).min_by_key(|report| matches!(report.status, DeliveryStatus::Failed(_))))
    }

    async fn fetch_reports(&self, pending: &[PendingDelivery]) -> Result<Vec<DeliveryReport>, ProviderError> {
        // SOLAPI does not parse a query parameter that appears once as a list.
        let key = if pending.len() == 1 { "messageId" } else { "messageIds" };
        let messages = self.list_messages(pending.iter().map(|text| (key, text.provider_id.clone())).collect()).await?;
        let (stalled_before, mut reports) = (self.http.clock.now() - GROUP_CHECK_DELAY, Vec::new());
        for message in messages {
            let is_stalled = message.status_code.as_deref() == Some("2000")
                && pending.iter().any(|text| text.provider_id == message.message_id && text.taken_at <= stalled_before);
            let group_id = message.group_id.clone().filter(|_| is_stalled);
            let mut report = message.into_report();
            if let Some(group_id) = group_id
                && self.has_group_failed(&group_id).await
            {
                report.status = DeliveryStatus::Failed(DeliveryFailure::new(FailureCause::Sender, GROUP_FAILED));
            }
            reports.push(report);
        }
        Ok(reports)
    }

    async fn fetch_balance(&self) -> Result<Option<i64>, ProviderError> {
        let Balance { balance, point } = self.send_request("/cash/v1/balance", &[], None).await?;
        Ok(Some((balance + point) as i64))
    }

    async fn fetch_daily_quota(&self) -> Result<Option<DailyQuota>, ProviderError> {
        let Quota { quota } = self.send_request("/quota/v1/me", &[], None).await?;
        // The last 24 hours include the quota's current day, at whatever hour it resets.
        let now = self.http.clock.now();
        let period = [("startDate", now - TimeDelta::days(1)), ("endDate", now)]
            .map(|(name, instant)| (name, instant.to_rfc3339_opts(SecondsFormat::Secs, true)));
        let Statistics { total } = self.send_request("/messages/v4/statistics", &period, None).await?;
        Ok(Some(DailyQuota { limit: quota, sent_count: total.total }))
    }
}

fn build_authorization_header(key: &SecretString, secret: &SecretString, date: &str, salt: &str) -> String {
    let signature = hex::encode(hmac_sha256(secret, &format!("{date}{salt}")));
    format!("HMAC-SHA256 apiKey={}, date={date}, salt={salt}, signature={signature}", key.expose_secret())
}

#[cfg(test)]
mod tests {
    #[test]
    fn signature_matches_the_provider_sdk() {
        let header_value = super::build_authorization_header(
            &"K".into(),
            &"test-secret".into(),
            "2027-01-04T09:00:00+09:00",
            "0123456789abcdef",
        );
        assert!(header_value.ends_with("signature=b9944f0921defb4717d752a7551c17ded117b8ebf977c168ccdca79c86d5d375"));
    }
}
