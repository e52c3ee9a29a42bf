use binjari_domain::notifications::{DeliveryFailure, FailureCause};

/// Why a provider call failed. The code is stored and logged, so it never contains the provider's free text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ProviderError {
    /// Nothing was sent.
    Rejected(DeliveryFailure),
    /// The result is unknown: the provider may have processed the request.
    Indeterminate(String),
}

impl ProviderError {
    pub(super) fn from_sender_failure(code: impl Into<String>) -> Self {
        Self::Rejected(DeliveryFailure::new(FailureCause::Sender, code))
    }

    pub fn code(&self) -> &str {
        let (Self::Rejected(DeliveryFailure { code, .. }) | Self::Indeterminate(code)) = self;
        code
    }
}

/// Redacts and truncates `code`, in case the provider has put free text in that field.
pub(super) fn sanitize_code(code: &str) -> String {
    binjari_config::redact_message(code).chars().take(40).collect()
}
