//! What every feature builds on: transactions, errors, time, validation, permissions, settings and the outbox.

pub(crate) mod audit_log;
mod calendar;
mod change_notifier;
mod clock;
mod collections;
mod database;
mod error;
pub mod idempotency;
mod job_kinds;
pub mod jobs;
mod keys;
pub(crate) mod lock;
mod notes;
mod offer_token;
mod openapi_string;
pub(crate) mod outbox;
mod pagination;
pub mod permission;
mod principal;
mod read_only_tx;
mod rule_violation;
mod search_pattern;
mod settings;
pub(crate) mod signed_id;
mod stored_settings;
mod studio;
mod studio_lookup;
mod time_of_day;
mod time_span;
mod transaction;
pub mod validation;
pub mod violations;
mod write_runner;

pub use calendar::{Calendar, Zone};
pub(crate) use calendar::{get_month_start, minutes, round_up_to_minute, serialize_hours_and_minutes};
pub use change_notifier::ChangeNotifier;
pub use clock::Clock;
pub(crate) use collections::{IntoSingle, count_rows, group_by_lesson};
pub use database::Database;
pub use error::{Error, FeatureErrorKind, Result, ValidationError, ValidationErrorKind};
pub use job_kinds::{Job, JobQueue};
pub use keys::Keys;
pub(crate) use notes::NoteLookup;
pub(crate) use offer_token::build_offer_token;
pub use offer_token::verify_offer_token;
pub(crate) use pagination::page::RowPage;
pub use pagination::{
    cursor::Cursor,
    page::{List, PageRequest},
};
pub(crate) use principal::{Actor, AuditContext};
pub use principal::{Authorized, Caller, Member, MemberScope, Staff};
pub use read_only_tx::ReadOnlyTx;
pub use rule_violation::RuleViolation;
pub(crate) use rule_violation::rule_violations;
pub(crate) use search_pattern::build_search_pattern;
pub use settings::{night_pause::NightPause, patch::SettingsPatch, values::Settings};
pub(crate) use stored_settings::{StoredSettings, enable_feature};
pub(crate) use studio::GRACE_PERIOD;
pub use studio::{CONSOLE_SLUG, Studio, Suspension};
pub(crate) use studio_lookup::load_studio_row;
pub use studio_lookup::{list_studio_ids, load_studio};
pub use time_of_day::TimeOfDay;
pub(crate) use time_span::Span;
pub use transaction::StudioTx;
pub use write_runner::WriteRunner;
