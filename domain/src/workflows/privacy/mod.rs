//! The privacy notice, a member's data export, and erasure.

mod erasure;
mod requests;
mod uploads;

pub use erasure::{Erasure, OpenBalances, erase_person, preview_erasure};
pub(crate) use requests::erase_expired_notes;
pub use requests::{
    ErasureRequest, Privacy, acknowledge_privacy_notice, export_personal_data, get_privacy_status,
    list_erasure_requests, set_erasure_request,
};
