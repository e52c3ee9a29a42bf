//! The page and SMS templates, Fluent catalogs and static assets, embedded in the binary.

mod assets;
mod dates;
mod embedded;
mod refill;
mod renderer;
mod translation_filter;
mod translator;

pub use assets::{Asset, get_asset};
pub use refill::{FieldError, Submission, refill_form};
pub use renderer::{Templates, calculate_digest};
pub use tera::Context as TemplateContext;
pub use translator::{Translator, negotiate_language};
