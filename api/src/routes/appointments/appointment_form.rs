//! What the forms that book and move an appointment share.

use binjari_domain as domain;
use binjari_domain::{
    appointments::{self, Slot},
    kernel::{Calendar, StudioTx, ValidationErrorKind, permission::ViewSchedule, validation},
};
use binjari_entity::{Instant, ResourceId, ServiceId};
use chrono::NaiveTime;
use poem_openapi::types::MaybeUndefined;
use url::form_urlencoded;

use crate::{routes::page_prelude::*, web::parse_fields};

/// The fields that the "Find" button does not carry over to the next page.
const TRANSIENT_FIELDS: [&str; 3] = ["find", "reason", "accept_conflicts"];

/// The inputs of the booking form, and of the move form, which has fewer.
#[derive(Clone, Deserialize, Serialize)]
pub(super) struct AppointmentForm {
    pub service_id: Option<ServiceId>,
    pub resource_id: Option<ResourceId>,
    /// If absent, the default room applies.
    pub room_id: Option<RoomChoice>,
    pub day: Option<NaiveDate>,
    /// The listed time that is checked. It takes precedence over `other_time`.
    time: Option<NaiveTime>,
    other_time: Option<NaiveTime>,
    /// The search for a member.
    pub q: Option<String>,
    /// The choice among several matches of `q`.
    pub member_id: Option<PersonId>,
    /// Like `q` and `member_id`, for the second and third seats.
    pub partner_q: Option<String>,
    pub partner_id: Option<PersonId>,
    pub third_q: Option<String>,
    pub third_id: Option<PersonId>,
    pub guest_name: Option<String>,
    #[serde(default)]
    pub pays_at_desk: bool,
    /// If absent or 1, a single lesson is booked.
    pub week_count: Option<i32>,
    pub reason: Option<String>,
    #[serde(default)]
    pub accept_conflicts: bool,
    /// Set by the "Find" button, which lists members and times for the other inputs and saves nothing.
    #[serde(default)]
    pub find: bool,
}

/// `none`, or the id of a room.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum RoomChoice {
    None,
    #[serde(untagged)]
    Room(ResourceId),
}

impl AppointmentForm {
    /// Returns the posted inputs if the form was rejected, so that its lists match them. Otherwise parses the query.
    pub fn from_page(page: &Page<Staff>) -> Result<Self> {
        match page.rejected_form.as_ref().map(|rejected_form| parse_fields::<Self>(&rejected_form.body)) {
            // An out-of-range day has no slots to list, but the form must still be rendered.
            Some(Ok(posted)) => {
                Ok(Self { day: posted.day.filter(|day| validation::check_date("day", *day).is_ok()), ..posted })
            }
            _ => page.query(),
        }
    }

    /// `default_time` applies if neither `time` nor `other_time` is set.
    pub fn parse_start(
        &self,
        calendar: Calendar,
        default_time: Option<NaiveTime>,
    ) -> domain::Result<(NaiveDate, Instant)> {
        let day = self.day.ok_or(ValidationErrorKind::Required.at("day"))?;
        let time =
            self.time.or(self.other_time).or(default_time).ok_or(ValidationErrorKind::Required.at("other_time"))?;
        Ok((day, validation::parse_local_time("other_time", calendar, day, time)?))
    }

    pub fn get_requested_room(&self) -> MaybeUndefined<ResourceId> {
        match self.room_id {
            None => MaybeUndefined::Undefined,
            Some(RoomChoice::None) => MaybeUndefined::Null,
            Some(RoomChoice::Room(id)) => MaybeUndefined::Value(id),
        }
    }
}

/// The times that the form offers on `day`.
#[derive(Serialize)]
pub(super) struct TimeChoices {
    day: NaiveDate,
    times: Vec<String>,
    time: Option<String>,
    other_time: Option<String>,
    is_closed: bool,
}

impl TimeChoices {
    /// If the inputs are invalid for `slots`, no time is listed. Submitting the form then reports the error.
    pub async fn load(
        tx: &mut StudioTx,
        page: &Page<Staff>,
        day: NaiveDate,
        slots: domain::Result<Vec<Slot>>,
        inputs: &AppointmentForm,
    ) -> domain::Result<Self> {
        let slots = match slots {
            Err(domain::Error::Validation(_)) => Vec::new(),
            slots => slots?,
        };
        let calendar = page.context.studio.settings.calendar();
        let mut times: Vec<_> = slots.iter().map(|slot| calendar.to_local(slot.starts_at).time()).collect();
        // A rejected form keeps its checked time, even if that is not a slot of the posted day or resource.
        times.extend(inputs.time.filter(|_| page.rejected_form.is_some()));
        times.sort_unstable();
        times.dedup();
        // A link from the calendar can name a time that is not listed.
        let (time, other_time) = match inputs.time {
            Some(time) if !times.contains(&time) => (None, Some(time)),
            time => (time, inputs.other_time),
        };
        let format_time = |time: NaiveTime| time.format("%H:%M").to_string();
        Ok(Self {
            day,
            times: times.into_iter().map(format_time).collect(),
            time: time.map(format_time),
            other_time: other_time.map(format_time),
            is_closed: appointments::is_studio_closed(tx, page.principal.authorize_scoped()?, day).await?,
        })
    }
}

/// Responds to the "Find" button: redirects to the form at `path`, with its inputs as the query.
pub(super) fn redirect_with_inputs(path: &str, form: &Form<Staff, AppointmentForm>) -> Response {
    let inputs = form.fields().iter().filter(|(name, value)| {
        !name.starts_with('_') && !TRANSIENT_FIELDS.contains(&name.as_str()) && !value.is_empty()
    });
    let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(inputs).finish();
    Redirect::to(format!("{path}?{query}")).into_response()
}

/// Returns the URL of the page on which `staff` sees the lessons of `day`.
pub(super) fn build_day_url(staff: Staff, day: NaiveDate) -> String {
    if staff.can::<ViewSchedule>() {
        format!("/owner/calendar?view=day&day={day}")
    } else {
        format!("/owner/teaching?day={day}")
    }
}

/// Returns the URL of the page on which `staff` sees the lesson `id`.
pub(super) fn build_lesson_url(staff: Staff, id: ClassId) -> String {
    if staff.can::<ViewSchedule>() { format!("/owner/classes/{id}") } else { format!("/owner/teaching/lessons/{id}") }
}
