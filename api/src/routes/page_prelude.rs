//! The imports that most page handlers need.

pub(super) use binjari_domain::kernel::{Caller, Member, PageRequest, Staff};
pub(super) use binjari_entity::{BookingId, ClassId, PassId, PersonId};
pub(super) use chrono::{NaiveDate, TimeDelta};
pub(super) use poem::{IntoResponse, Response, get, handler, post, web::Path};
pub(super) use serde::{Deserialize, Serialize};

pub(super) use crate::web::{
    HttpError, Result,
    page::{FlashMessage, Form, NoFields, Page, Preview, Redirect, Routes, Template},
};
