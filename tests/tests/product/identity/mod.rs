mod api_tokens;
mod authentication_methods;
mod member_visibility;
mod members;
mod phone_numbers;
mod privacy;
pub mod sign_in;
mod sign_in_rate_limits;
mod sign_in_resubmission;
