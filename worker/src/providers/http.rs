//! The HTTP client that both providers share: rate limiting, and classification of HTTP failures.

use std::{
    num::NonZeroU32,
    sync::{Mutex, PoisonError},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use binjari_domain::kernel::Clock;
use binjari_entity::Instant;
use chrono::TimeDelta;
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use hmac::{Hmac, KeyInit, Mac};
use reqwest::{Client, Method, RequestBuilder, Response, StatusCode, redirect::Policy};
use secrecy::{ExposeSecret, SecretString};
use serde::de::DeserializeOwned;
use sha2::Sha256;
use url::Url;

use super::error::{ProviderError, sanitize_code};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(3);
const REQUEST_TIMEOUT: Duration = Duration::from_secs(8);
/// SOLAPI allows 100 sends and 20 reads per five seconds. These rates stay within that, including a one-second burst.
const DEFAULT_SENDS_PER_SECOND: NonZeroU32 = NonZeroU32::new(16).expect("not zero");

const SENDS_PER_READ: u32 = 5;
const DEFAULT_RETRY_AFTER: TimeDelta = TimeDelta::seconds(5);
const MAX_RETRY_AFTER: TimeDelta = TimeDelta::minutes(5);

pub(super) struct ProviderHttpClient {
    client: Client,
    base_url: Url,
    pub clock: Clock,
    send_throttle: Throttle,
    read_throttle: Throttle,
}

struct Throttle {
    limiter: DefaultDirectRateLimiter,
    /// Set by a 429 response.
    blocked_until: Mutex<Instant>,
}

impl ProviderHttpClient {
    pub fn new(base_url: Url, sends_per_second: Option<NonZeroU32>, clock: &Clock) -> Result<Self> {
        let is_local = matches!(base_url.host_str(), Some("localhost" | "127.0.0.1" | "[::1]"));
        ensure!(base_url.scheme() == "https" || is_local, "a provider's `base_url` must be https, unless it is local");
        let client =
            Client::builder().connect_timeout(CONNECT_TIMEOUT).timeout(REQUEST_TIMEOUT).redirect(Policy::none());
        let send_rate = sends_per_second.unwrap_or(DEFAULT_SENDS_PER_SECOND);
        let read_rate = NonZeroU32::new(send_rate.get() / SENDS_PER_READ).unwrap_or(NonZeroU32::MIN);
        Ok(Self {
            client: if is_local { client.no_proxy() } else { client }.build().context("cannot set up TLS")?,
            base_url,
            clock: clock.clone(),
            send_throttle: Throttle::new(send_rate),
            read_throttle: Throttle::new(read_rate),
        })
    }

    pub fn build_url(&self, path: &str, query: &[(&str, String)]) -> Url {
        let mut url = self.base_url.clone();
        url.set_path(path);
        // SENS signs the query as it is sent, and requires a space to be encoded as %20.
        let query = url::form_urlencoded::Serializer::new(String::new()).extend_pairs(query).finish();
        url.set_query(Some(query.replace('+', "%20")).filter(|query| !query.is_empty()).as_deref());
        url
    }

    /// Waits for the rate limiter before calling `sign_request`, so that the signature's timestamp is current.
    pub async fn send_request<T: DeserializeOwned>(
        &self,
        method: Method,
        url: Url,
        sign_request: impl FnOnce(RequestBuilder) -> RequestBuilder,
    ) -> Result<T, ProviderError> {
        let throttle = if method == Method::GET { &self.read_throttle } else { &self.send_throttle };
        if self.clock.now() < *throttle.blocked_until.lock().unwrap_or_else(PoisonError::into_inner) {
            return Err(ProviderError::from_sender_failure("http_429"));
        }
        throttle.limiter.until_ready().await;

        // reqwest's errors include the URL, which may contain the recipient's phone number.
        let response = sign_request(self.client.request(method, url)).send().await.map_err(|error| match error {
            _ if error.is_connect() || error.is_builder() => ProviderError::from_sender_failure("no_connection"),
            _ if error.is_timeout() => ProviderError::Indeterminate("timeout".into()),
            _ => ProviderError::Indeterminate("connection_lost".into()),
        })?;
        let status = response.status();
        let code = format!("http_{}", status.as_u16());
        match status {
            _ if status.is_success() => {
                response.json().await.map_err(|_| ProviderError::Indeterminate("unreadable".into()))
            }
            _ if status.is_server_error() => Err(ProviderError::Indeterminate(code)),
            StatusCode::TOO_MANY_REQUESTS => {
                *throttle.blocked_until.lock().unwrap_or_else(PoisonError::into_inner) =
                    self.clock.now() + parse_retry_after(&response);
                Err(ProviderError::from_sender_failure(code))
            }
            _ => {
                let body = response.json::<serde_json::Value>().await.unwrap_or_default();
                Err(ProviderError::from_sender_failure(body["errorCode"].as_str().map_or(code, sanitize_code)))
            }
        }
    }
}

impl Throttle {
    fn new(per_second: NonZeroU32) -> Self {
        Self { limiter: RateLimiter::direct(Quota::per_second(per_second)), blocked_until: Mutex::default() }
    }
}

fn parse_retry_after(response: &Response) -> TimeDelta {
    let header = ["retry-after", "x-retry-after"].into_iter().find_map(|name| response.headers().get(name));
    let seconds = header.and_then(|header| header.to_str().ok()?.parse::<u32>().ok());
    seconds.map_or(DEFAULT_RETRY_AFTER, |seconds| TimeDelta::seconds(seconds.into()).min(MAX_RETRY_AFTER))
}

pub(super) fn hmac_sha256(secret: &SecretString, message: &str) -> [u8; 32] {
    let hmac =
        Hmac::<Sha256>::new_from_slice(secret.expose_secret().as_bytes()).expect("HMAC accepts a key of any length");
    hmac.chain_update(message).finalize().into_bytes().into()
}
