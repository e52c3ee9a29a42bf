//! Local mocks of the SMS providers. Each verifies the request signature and implements its provider's wire format,
//! so the real client code runs against it.

mod sens;
mod solapi;
use std::{
    collections::HashMap,
    future::pending,
    sync::{Arc, Mutex, MutexGuard},
};

use binjari_config::{KakaoConfig, SenderNumber, SensConfig, SolapiConfig};
use binjari_domain::kernel::Clock;
use binjari_entity::Instant;
use binjari_worker::providers::{Provider, Sens, Solapi};
use encoding_rs::EUC_KR;
use hmac::{Hmac, KeyInit, Mac};
use poem::{IntoResponse, Request, Response, http::StatusCode, web::Json};
use serde_json::Value;
use sha2::Sha256;

use crate::{start_mock_server, wait_until};

const API_KEY: &str = "made-up-key";
/// All digits, which a configuration parser could misread as a number.
const SECRET: &str = "000123456789";

const SENDER_NUMBER: &str = "020000000";
const SERVICE_ID: &str = "ncp:sms:kr:1:tests";
/// Far below the page size that the clients request, so that pagination is exercised.
const PAGE_SIZE: usize = 7;

const MAX_SENDS_PER_SECOND: u32 = 100_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SmsProtocol {
    Solapi,
    Sens,
}

/// The mock provider's failure mode.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ProviderBehavior {
    Up,
    /// Responds 503 to every request.
    Down,
    /// Responds 429 to every request, with a retry delay of 30 seconds.
    Throttling,
    /// Rejects each message with this code, inside a 2xx response.
    Rejecting(&'static str),
    /// Accepts each message, and later reports this failure code for it.
    ReportingFailure(&'static str),
    /// Neither accepts a message nor responds.
    Hanging,
    /// Accepts each message and never responds.
    DroppingResponses,
    /// Accepts each message and responds 502.
    FailingAfterAccepting,
}

#[derive(Clone, Debug)]
pub struct Message {
    pub id: String,
    pub to: String,
    pub text: String,
    pub accepted_at: Instant,
    /// The request fields, as received.
    pub fields: Value,
    /// `None` if the message is delivered.
    pub failure_code: Option<&'static str>,
    /// The code with which KakaoTalk failed, if an SMS replaced the message.
    kakao_failure_code: Option<&'static str>,
}

#[derive(Clone)]
pub struct MockSmsProvider {
    pub protocol: SmsProtocol,
    port: u16,
    shared: Arc<Shared>,
}

struct Shared {
    clock: Clock,
    state: Mutex<State>,
}

pub struct State {
    pub behavior: ProviderBehavior,
    pub balance: i64,
    /// SOLAPI fails the group of each message that exceeds this count in 24 hours.
    pub daily_quota: usize,
    /// The code that is reported for every SMS to a number, by its digits.
    pub failures_by_phone: HashMap<String, &'static str>,
    /// The code with which every KakaoTalk message fails. SOLAPI then sends an SMS, unless `disableSms` is set.
    pub kakao_failure: Option<&'static str>,
    pub page_size: usize,
    pub messages: Vec<Message>,
    pub send_count: usize,
    pub read_count: usize,
    pub hung_count: usize,
    /// The templates that KakaoTalk has approved, by id.
    pub templates: Vec<(String, String)>,
    salts: std::collections::HashSet<String>,
}

impl MockSmsProvider {
    pub async fn start(protocol: SmsProtocol, clock: &Clock) -> Self {
        let (messages, send_count, read_count, hung_count, templates, salts) = Default::default();
        let state = State {
            behavior: ProviderBehavior::Up,
            balance: 100_000_000,
            daily_quota: 10_000_000,
            failures_by_phone: HashMap::new(),
            kakao_failure: None,
            page_size: PAGE_SIZE,
            messages,
            send_count,
            read_count,
            hung_count,
            templates,
            salts,
        };
        let shared = Arc::new(Shared { clock: clock.clone(), state: Mutex::new(state) });
        let server_state = shared.clone();
        Self {
            protocol,
            port: start_mock_server(move |request| handle_request(protocol, server_state.clone(), request)).await,
            shared,
        }
    }

    pub fn lock_state(&self) -> MutexGuard<'_, State> {
        self.shared.state.lock().unwrap()
    }

    /// Builds the real client for this mock. It sends by KakaoTalk each kind that has a template of the same name.
    pub fn build_client(&self) -> Box<dyn Provider> {
        let (base_url, from) = (self.base_url().parse().ok(), SenderNumber(SENDER_NUMBER.into()));
        let (key, secret, sends_a_second) =
            (Some(API_KEY.into()), Some(SECRET.into()), MAX_SENDS_PER_SECOND.try_into().ok());
        let templates = self.lock_state().templates.iter().map(|(id, _)| (id.clone(), id.clone())).collect();
        let (clock, kakao) = (&self.shared.clock, Some(KakaoConfig { channel: "channel".into(), templates }));
        match self.protocol {
            SmsProtocol::Solapi => {
                let config = SolapiConfig { api_key: key, api_secret: secret, from, sends_a_second, base_url, kakao };
                Box::new(Solapi::new(&config, clock).unwrap())
            }
            SmsProtocol::Sens => {
                let service_id = SERVICE_ID.into();
                let config =
                    SensConfig { access_key: key, secret_key: secret, service_id, from, sends_a_second, base_url };
                Box::new(Sens::new(&config, clock).unwrap())
            }
        }
    }

    /// Returns the environment variables that configure a real process to use this mock.
    pub fn list_env_vars(&self) -> Vec<(String, String)> {
        let (name, credentials) = match self.protocol {
            SmsProtocol::Solapi => ("solapi", vec![("API_KEY", API_KEY), ("API_SECRET", SECRET)]),
            SmsProtocol::Sens => {
                ("sens", vec![("ACCESS_KEY", API_KEY), ("SECRET_KEY", SECRET), ("SERVICE_ID", SERVICE_ID)])
            }
        };
        let (url, send_rate) = (self.base_url(), MAX_SENDS_PER_SECOND.to_string());
        let settings = credentials.into_iter().chain([
            ("FROM", SENDER_NUMBER),
            ("BASE_URL", &url),
            ("SENDS_A_SECOND", &send_rate),
        ]);
        let settings =
            settings.map(|(key, value)| (format!("BINJARI_TEXTS__{}__{key}", name.to_uppercase()), value.into()));
        settings.chain([("BINJARI_TEXTS__PROVIDER".into(), name.into())]).collect()
    }

    /// Lists the messages delivered to `phone`, oldest first.
    pub fn list_texts_to(&self, phone: &str) -> Vec<String> {
        let state = self.lock_state();
        let received = state.messages.iter().filter(|message| message.to == phone.replace('-', ""));
        received.filter(|message| message.failure_code.is_none()).map(|message| message.text.clone()).collect()
    }

    /// Waits for a message to `phone` that contains `expected`, and returns the latest.
    pub async fn wait_for_text(&self, phone: &str, expected: &str) -> String {
        let find = || self.list_texts_to(phone).into_iter().rfind(|text| text.contains(expected));
        wait_until(async || find().is_some()).await;
        find().unwrap()
    }

    fn base_url(&self) -> String {
        format!("http://127.0.0.1:{}", self.port)
    }
}

async fn handle_request(protocol: SmsProtocol, shared: Arc<Shared>, mut request: Request) -> Response {
    let body: Value = request.take_body().into_json().await.unwrap_or_default();
    let (now, is_send) = (shared.clock.now(), request.method() == "POST");
    let (behavior, response) = {
        let mut state = shared.state.lock().unwrap();
        *if is_send { &mut state.send_count } else { &mut state.read_count } += 1;
        let response = match (state.behavior, protocol) {
            (ProviderBehavior::Down, _) => StatusCode::SERVICE_UNAVAILABLE.into(),
            (ProviderBehavior::Throttling, _) => {
                StatusCode::TOO_MANY_REQUESTS.with_header("x-retry-after", 30).into_response()
            }
            (ProviderBehavior::Hanging, _) if is_send => Response::default(),
            (_, SmsProtocol::Solapi) => solapi::handle_request(&mut state, &request, &body, now),
            (_, SmsProtocol::Sens) => sens::handle_request(&mut state, &request, &body, now),
        };
        state.hung_count += usize::from(
            is_send && matches!(state.behavior, ProviderBehavior::Hanging | ProviderBehavior::DroppingResponses),
        );
        (state.behavior, response)
    };
    match behavior {
        ProviderBehavior::Hanging | ProviderBehavior::DroppingResponses if is_send => pending().await,
        ProviderBehavior::FailingAfterAccepting if is_send => StatusCode::BAD_GATEWAY.into(),
        _ => response,
    }
}

impl State {
    /// Returns the page of `messages` that starts at `key`, and the key of the next page.
    fn paginate<'a>(
        &self,
        messages: impl Iterator<Item = &'a Message>,
        key: Option<&str>,
    ) -> (Vec<&'a Message>, Option<String>) {
        let mut remaining = messages.filter(|message| key.is_none_or(|key| key <= message.id.as_str()));
        (remaining.by_ref().take(self.page_size).collect(), remaining.next().map(|next| next.id.clone()))
    }

    fn store_message(&mut self, to: &Value, text: String, fields: &Value, now: Instant) -> &mut Message {
        let (id, to) = (format!("M{:08}", self.messages.len()), to.as_str().unwrap().to_owned());
        let failure = match self.behavior {
            ProviderBehavior::ReportingFailure(code) => Some(code),
            _ => self.failures_by_phone.get(&to).copied(),
        };
        let (fields, replaced_after) = (fields.clone(), None);
        self.messages.push(Message {
            id,
            to,
            text,
            accepted_at: now,
            fields,
            failure_code: failure,
            kakao_failure_code: replaced_after,
        });
        self.messages.last_mut().unwrap()
    }
}

/// Returns true if `text` has the encoding and length that `kind` (SMS or LMS) allows.
fn is_sendable(kind: &Value, text: &str) -> bool {
    let (bytes, _, has_unmappable) = EUC_KR.encode(text);
    let is_extended = |character: char| EUC_KR.encode(&character.to_string()).0.iter().any(|byte| *byte < 0xA1);
    let max_bytes = if kind == "SMS" { 90 } else { 2000 };
    !has_unmappable
        && bytes.len() <= max_bytes
        && !text.chars().any(|character| !character.is_ascii() && is_extended(character))
}

fn parse_query(request: &Request) -> Vec<(String, String)> {
    url::form_urlencoded::parse(request.uri().query().unwrap_or_default().as_bytes()).into_owned().collect()
}

fn compute_signature(message: &str) -> Vec<u8> {
    Hmac::<Sha256>::new_from_slice(SECRET.as_bytes()).unwrap().chain_update(message).finalize().into_bytes().to_vec()
}

fn build_response(status: u16, body: Value) -> Response {
    Json(body).with_status(StatusCode::from_u16(status).unwrap()).into_response()
}

/// Extracts the sign-in code from `text`, and asserts that it is the only run of six or more digits.
pub fn extract_sign_in_code(text: &str) -> String {
    let runs: Vec<_> = text.split(|character: char| !character.is_ascii_digit()).filter(|run| run.len() >= 6).collect();
    assert!(matches!(runs[..], [code] if code.len() == 6), "{text}");
    runs.concat()
}
