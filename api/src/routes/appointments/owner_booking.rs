//! Previewing and saving the booking form.

use binjari_domain as domain;
use binjari_domain::{
    appointments::{self, AppointmentSummary, AtDesk, NewSeries, SeatedMember, SeriesDate},
    booking::{BookingOutcome, BookingResult},
    identity::members::MemberView,
    kernel::{StudioTx, ValidationErrorKind},
};

use super::{
    appointment_form::{AppointmentForm, build_day_url, redirect_with_inputs},
    seat_search::SeatSearch,
};
use crate::routes::page_prelude::*;

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum DeskBookingFlash {
    DeskLessonBooked { name: String },
    SeriesBooked { name: String, count: usize },
}

impl FlashMessage for DeskBookingFlash {}

/// What the preview shows.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum DeskBookingOutcome {
    Single {
        lesson: AppointmentSummary,
        seats: Vec<PreviewedSeat>,
    },
    /// `lesson` is the first that is booked.
    Weekly {
        lesson: Option<AppointmentSummary>,
        members: Vec<MemberView>,
        dates: Vec<SeriesDate>,
    },
}

#[derive(Serialize)]
struct PreviewedSeat {
    member: SeatedMember,
    /// `None` for a member who was booked before this request.
    charge: Option<BookingOutcome>,
}

#[handler]
pub(super) async fn book_appointment(form: Form<Staff, AppointmentForm>) -> Result<Response> {
    let (staff, inputs) = (form.principal, &form.input);
    if inputs.find {
        return Ok(redirect_with_inputs("/owner/lessons/new", &form));
    }
    let (day, starts_at) = inputs.parse_start(form.context.studio.settings.calendar(), None)?;
    let resource_id = inputs.resource_id.ok_or(ValidationErrorKind::Required.at("resource_id"))?;
    let service_id = inputs.service_id.ok_or(ValidationErrorKind::Required.at("service_id"))?;
    form.run_confirmed(async |tx| {
        let members = resolve_members(tx, staff, inputs).await?;
        let mut member_ids = members.iter().map(|member| member.id);
        let request = AtDesk {
            resource_id,
            room_id: inputs.get_requested_room(),
            service_id,
            starts_at,
            member_id: inputs.q.as_ref().and_then(|_| member_ids.next()),
            guest_name: inputs.guest_name.clone(),
            partner_ids: member_ids.collect(),
            pays_at_desk: inputs.pays_at_desk,
            reason: inputs.reason.clone(),
            pass_id: None,
            // The preview warns of a closed date.
            accept_closed: true,
        };
        let result = match inputs.week_count {
            None | Some(1) => book_single(tx, staff, &request, day).await,
            Some(week_count) => book_weekly(tx, staff, request, week_count, members).await,
        };
        result.map_err(rename_partner_field)
    })
    .await
}

async fn book_single(
    tx: &mut StudioTx,
    staff: Staff,
    request: &AtDesk,
    day: NaiveDate,
) -> domain::Result<(DeskBookingOutcome, Redirect)> {
    let results = appointments::book_appointment_at_desk(tx, staff.authorize_scoped()?, request).await?;
    let lesson =
        appointments::summarize_appointment(tx, staff.authorize_scoped()?, results[0].booking.class_id).await?;
    let build_seat = |member: &SeatedMember| {
        let result = results.iter().find(|result| result.booking.id == member.booking_id);
        PreviewedSeat { member: member.clone(), charge: result.map(|BookingResult { outcome, .. }| outcome.clone()) }
    };
    let seats = lesson.members.iter().map(build_seat).collect();
    let flash = DeskBookingFlash::DeskLessonBooked { name: lesson.join_member_names() };
    Ok((DeskBookingOutcome::Single { lesson, seats }, Redirect::to(build_day_url(staff, day)).with_flash(flash)))
}

async fn book_weekly(
    tx: &mut StudioTx,
    staff: Staff,
    first: AtDesk,
    week_count: i32,
    members: Vec<MemberView>,
) -> domain::Result<(DeskBookingOutcome, Redirect)> {
    let AtDesk { resource_id, room_id, service_id, starts_at, member_id, partner_ids, pays_at_desk, reason, .. } =
        first;
    let request = NewSeries {
        resource_id,
        room_id,
        service_id,
        starts_at,
        week_count,
        member_id: member_id.ok_or(ValidationErrorKind::WeeklyGuest.at("guest_name"))?,
        partner_ids,
        pays_at_desk,
        reason,
        // The preview lists the skipped dates.
        accept_skips: true,
    };
    let series = appointments::book_series(tx, staff.authorize_scoped()?, &request).await?;
    let (lesson, url) = match series.bookings.first().map(|booking| booking.class_id) {
        Some(id) => {
            let lesson = appointments::summarize_appointment(tx, staff.authorize_scoped()?, id).await?;
            (Some(lesson), format!("/owner/lessons/{id}/series"))
        }
        None => (None, "/owner/lessons/new".into()),
    };
    let flash = DeskBookingFlash::SeriesBooked {
        name: members.iter().map(|member| member.name.as_str()).collect::<Vec<_>>().join(", "),
        count: series.dates.iter().filter(|date| date.skip_reason.is_none()).count(),
    };
    Ok((DeskBookingOutcome::Weekly { lesson, members, dates: series.dates }, Redirect::to(url).with_flash(flash)))
}

/// Returns the members that the form names, in the order of their seats. A walk-in is not among them.
async fn resolve_members(tx: &mut StudioTx, staff: Staff, inputs: &AppointmentForm) -> domain::Result<Vec<MemberView>> {
    match (&inputs.q, &inputs.guest_name) {
        (None, None) => Err(ValidationErrorKind::Required.at("q")),
        (Some(_), Some(_)) => Err(ValidationErrorKind::MemberOrGuest.at("guest_name")),
        _ => {
            let searches = SeatSearch::load_all(tx, staff, inputs).await?;
            searches.iter().filter_map(|search| search.resolve_member().map(Option::<&_>::cloned).transpose()).collect()
        }
    }
}

/// The form has no field `partner_ids`, so its errors are shown beside the first partner.
fn rename_partner_field(error: domain::Error) -> domain::Error {
    match error {
        domain::Error::Validation(invalid) if invalid.field == "partner_ids" => invalid.kind.at("partner_q"),
        error => error,
    }
}
