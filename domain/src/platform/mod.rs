//! The operator's console: studios, plans, statements and the service's health.

pub mod admins;
pub mod health;
mod holiday_coverage;
pub mod holidays;
pub mod log;
mod operator;
pub mod plans;
pub mod sign_in;
pub mod statements;
pub mod studios;
pub mod suspension;
pub mod violations;

pub use holiday_coverage::{HolidayCoverage, get_holiday_coverage};
pub use operator::{Operator, get_platform_studio};
