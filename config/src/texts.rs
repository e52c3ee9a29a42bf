use std::{collections::HashMap, num::NonZeroU32};

use anyhow::{Context, Error, Result, bail, ensure};
use secrecy::SecretString;
use serde::Deserialize;
use url::Url;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TextsConfig {
    provider: ProviderKind,
    fallback: Option<ProviderKind>,
    solapi: Option<SolapiConfig>,
    sens: Option<SensConfig>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum ProviderKind {
    Simulated,
    Solapi,
    Sens,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SolapiConfig {
    pub api_key: Option<SecretString>,
    pub api_secret: Option<SecretString>,
    pub from: SenderNumber,
    pub sends_a_second: Option<NonZeroU32>,
    pub base_url: Option<Url>,
    pub kakao: Option<KakaoConfig>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KakaoConfig {
    pub channel: String,
    /// The id of the approved template, by message kind.
    pub templates: HashMap<String, String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SensConfig {
    pub access_key: Option<SecretString>,
    pub secret_key: Option<SecretString>,
    pub service_id: String,
    pub from: SenderNumber,
    pub sends_a_second: Option<NonZeroU32>,
    pub base_url: Option<Url>,
}

/// The digits of the sender's phone number.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct SenderNumber(pub String);

pub enum ProviderAccount<'a> {
    Solapi(&'a SolapiConfig),
    Sens(&'a SensConfig),
}

impl TextsConfig {
    /// Returns the primary provider's account, then the fallback's. An error names the missing settings.
    pub fn list_accounts(&self) -> Result<Vec<ProviderAccount<'_>>> {
        ensure!(self.fallback != Some(self.provider), "`texts.fallback` must be the other provider, or left out");
        [self.provider].into_iter().chain(self.fallback).map(|kind| self.get_account(kind)).collect()
    }

    fn get_account(&self, kind: ProviderKind) -> Result<ProviderAccount<'_>> {
        match kind {
            ProviderKind::Simulated => bail!(
                "the simulated provider sends nothing, and is for `binjari demo` alone; set `texts.provider` \
                 (BINJARI_TEXTS__PROVIDER) to \"solapi\" or \"sens\", with its keys"
            ),
            ProviderKind::Solapi => {
                let account =
                    self.solapi.as_ref().filter(|config| config.api_key.is_some() && config.api_secret.is_some());
                account.map(ProviderAccount::Solapi).context(
                    "set BINJARI_TEXTS__SOLAPI__API_KEY, BINJARI_TEXTS__SOLAPI__API_SECRET and `texts.solapi.from`",
                )
            }
            ProviderKind::Sens => {
                let account =
                    self.sens.as_ref().filter(|config| config.access_key.is_some() && config.secret_key.is_some());
                account.map(ProviderAccount::Sens).context(
                    "set BINJARI_TEXTS__SENS__ACCESS_KEY, BINJARI_TEXTS__SENS__SECRET_KEY, `texts.sens.service_id` \
                     and `texts.sens.from`",
                )
            }
        }
    }
}

impl TryFrom<String> for SenderNumber {
    type Error = Error;

    fn try_from(raw_input: String) -> Result<Self> {
        let digits = raw_input.replace(['-', ' ', '.'], "");
        let is_number = (8..=12).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit());
        ensure!(is_number, "the sender must be a phone number in Korean national format");
        Ok(Self(digits))
    }
}
