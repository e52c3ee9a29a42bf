//! What nearly every operation imports: the entities, a few library traits, and the kernel. No feature belongs here.

pub(crate) use binjari_db::{Locked, Query, sql};
pub(crate) use binjari_entity::{self as entity, *};
pub(crate) use chrono::{NaiveDate, TimeDelta};
pub(crate) use poem_openapi::Object;
pub(crate) use postgres_from_row::FromRow;
pub(crate) use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect};
pub(crate) use serde::{Deserialize, Serialize};

pub(crate) use crate::kernel::{
    Actor, AuditContext, Authorized, Caller, Error, IntoSingle, Member, MemberScope, Result, RuleViolation, Scoped,
    Settings, StudioTx, ValidationErrorKind, audit_log, lock, permission::*, validation,
};
