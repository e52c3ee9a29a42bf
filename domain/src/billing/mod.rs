//! What a studio pays for the service: plans, usage and monthly statements.

mod plan;
mod plan_change;
mod proration;
mod statement;
mod usage;

pub use plan::Plan;
pub(crate) use plan_change::change_plan;
pub use proration::FeeLine;
pub use statement::{StatementView, list_statements};
pub(crate) use statement::{issue_due_statements, issue_final_statements, load_statements, set_statement_paid};
pub(crate) use usage::load_studio_usage;
pub use usage::{DayUsage, MonthUsage, Usage, get_usage};
