//! Who acts. Only signing in creates a [`Caller`], and only a `Caller` yields a [`Member`] or a [`Staff`], so an
//! operation's signature says who may call it.

mod actor;
mod authorization;
mod caller;
mod staff;

pub use actor::MemberScope;
pub(crate) use actor::{Actor, AuditContext};
pub use authorization::{Authorized, Scoped};
pub use caller::{Caller, Member};
pub use staff::Staff;
