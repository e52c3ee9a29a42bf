//! Renders text messages at send time, so that a stale one is dropped and no secret is stored, and tracks their delivery.

mod attribution;
mod deadline;
mod delivery_status;
mod message_data;
mod outgoing;
mod provider_result;
mod quota;
mod resend;
mod retry_policy;
mod series_summary;
mod view;
pub mod violations;

pub use delivery_status::{PendingDelivery, claim_delivery_checks, record_delivery_report, record_send_outcome};
pub use message_data::MessageData;
pub use outgoing::{OutgoingSms, SendAction, prepare_send};
pub use provider_result::{DeliveryFailure, DeliveryReport, DeliveryStatus, FailureCause, SendOutcome};
pub use resend::resend_sms;
pub(crate) use view::STALL_THRESHOLD;
pub use view::{DeliveryProblems, Stall, TextView, UnreachedOffer, get_delivery_problems, list_text_messages};
