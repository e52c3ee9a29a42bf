//! What an SMS provider reports about a message, independent of the provider.

/// The cause of a delivery failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FailureCause {
    /// The recipient's phone is off, full or out of range.
    Handset,
    /// The number is permanently unreachable.
    InvalidNumber,
    /// A failure on the sending side: the account balance, the sender number or the provider.
    Sender,
    /// The message was filtered as spam or is malformed. The provider may charge for it, and may do the same again.
    Content,
    /// The code is not in the provider's table, or names no cause.
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeliveryFailure {
    pub cause: FailureCause,
    /// Stored and displayed, so it must not contain a phone number.
    pub code: String,
}

/// The result of submitting a message to a provider, or of looking it up there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SendOutcome {
    Accepted {
        provider: &'static str,
        provider_id: String,
    },
    Rejected(DeliveryFailure),
    /// No response was received, so the provider may or may not have accepted the message.
    NoResponse {
        code: String,
    },
    /// The lookup did not find the message, so it is safe to send again.
    NotFound,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DeliveryStatus {
    Pending,
    Delivered,
    Failed(DeliveryFailure),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeliveryReport {
    pub provider_id: String,
    pub status: DeliveryStatus,
}

impl DeliveryFailure {
    pub fn new(cause: FailureCause, code: impl Into<String>) -> Self {
        Self { cause, code: code.into() }
    }
}
