use std::collections::BTreeMap;

use binjari_domain::notifications::{DeliveryFailure, FailureCause};
use binjari_entity::{Instant, Phone, TextKind};
use encoding_rs::EUC_KR;

use super::error::ProviderError;

const MAX_SMS_BYTES: usize = 90;

/// One attempt to send a text message.
pub struct SendAttempt {
    pub kind: TextKind,
    /// A locally generated id, unique to this attempt.
    pub reference: String,
    pub attempted_at: Instant,
    /// The provider's id for an earlier attempt, which may have had the same body.
    pub previous_provider_id: Option<String>,
    pub to: Phone,
    pub body: String,
    /// Empty if the message must be sent by SMS.
    pub kakao_variables: BTreeMap<String, String>,
}

impl SendAttempt {
    pub(super) fn message_type(&self) -> &'static str {
        if EUC_KR.encode(&self.body).0.len() <= MAX_SMS_BYTES { "SMS" } else { "LMS" }
    }

    /// Returns the country calling code and the national number. Both providers send only SMS, not LMS, abroad.
    pub(super) fn split_recipient_number(&self) -> Result<(String, String), ProviderError> {
        match self.to.to_foreign_parts() {
            None => Ok(("82".into(), self.to.to_dial_string())),
            Some((country, number)) if self.message_type() == "SMS" => Ok((country.to_string(), number)),
            Some(_) => {
                Err(ProviderError::Rejected(DeliveryFailure::new(FailureCause::InvalidNumber, "too_long_for_abroad")))
            }
        }
    }
}
