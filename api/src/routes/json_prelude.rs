//! The imports that most JSON API handlers need.

pub(super) use binjari_domain::kernel::{Caller, List, Member, Staff};
pub(super) use binjari_entity::{BookingId, ClassId, OfferId, PassId, PersonId};
pub(super) use poem_openapi::{
    OpenApi,
    param::{Path, Query},
};
pub(super) use uuid::Uuid;

pub(super) use super::shared::tags::Tag;
pub(super) use crate::web::{
    Pagination,
    json::{Bearer, Created, NoFields, Reply, WriteRequest},
};
