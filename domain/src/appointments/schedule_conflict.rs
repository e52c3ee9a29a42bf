//! Detects appointments that conflict with the current hours or service.

use std::collections::HashMap;

use poem_openapi::Enum;

use super::schedule::Schedule;
use crate::{
    kernel::{Span, minutes},
    prelude::*,
    schedule::{ConcurrencyProfile, list_resource_ids},
};

pub(super) type ScheduleConflicts = HashMap<ClassId, ScheduleConflict>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Enum)]
#[serde(rename_all = "snake_case")]
#[oai(rename = "Misfit", rename_all = "snake_case")]
pub enum ScheduleConflict {
    /// No band that offers the service contains the appointment.
    OutsideHours,
    /// The number of concurrent appointments exceeds the band's current limit.
    OverLimit,
    /// The service's duration has changed.
    OtherLength,
}

/// The fields of an appointment that conflict detection needs.
#[derive(FromRow)]
pub(super) struct Placement {
    id: ClassId,
    resource_id: ResourceId,
    service_id: ServiceId,
    #[from_row(flatten)]
    span: Span,
}

impl Placement {
    pub fn from_lesson(lesson: &lesson::Model) -> Option<Self> {
        let (resource_id, service_id) = (list_resource_ids(lesson).next()?, lesson.service_id?);
        Some(Self { id: lesson.id, resource_id, service_id, span: lesson.into() })
    }
}

/// Returns the conflicts of upcoming appointments, for one resource or, if `resource_filter` is `None`, for all.
pub(super) async fn load_upcoming_conflicts(
    tx: &mut StudioTx,
    resource_filter: Option<ResourceId>,
    services: &[service::Model],
) -> Result<ScheduleConflicts> {
    let query = sql!(
        "select id, coalesce(instructor_id, room_id) as resource_id, service_id, starts_at, ends_at from lesson
         where studio_id = $1 and starts_at > $2 and service_id is not null and cancelled_at is null and confirmed > 0
           and ($3::uuid is null or $3 = coalesce(instructor_id, room_id))"
    )
    .bind([tx.studio_id().into(), tx.now().into(), resource_filter.map(|id| id.0).into()]);
    let placements: Vec<Placement> = tx.query(query).await?;
    let Some(last_start) = placements.iter().map(|placement| placement.span.starts_at).max() else {
        return Ok(ScheduleConflicts::new());
    };
    let schedule = Schedule::load(tx, None, tx.today(), tx.calendar().to_local_date(last_start)).await?;
    Ok(find_conflicts(placements, &schedule, services))
}

pub(super) fn find_conflicts(
    mut placements: Vec<Placement>,
    schedule: &Schedule,
    services: &[service::Model],
) -> ScheduleConflicts {
    let durations: HashMap<_, _> = services.iter().map(|service| (service.id, minutes(service.minutes))).collect();
    placements.sort_unstable_by_key(|placement| placement.resource_id);
    let mut conflicts = ScheduleConflicts::new();
    for resource_placements in placements.chunk_by(|placement, next| placement.resource_id == next.resource_id) {
        let profile = ConcurrencyProfile::from_spans(resource_placements.iter().map(|placement| placement.span));
        for &Placement { id, resource_id, service_id, span } in resource_placements {
            let conflict = match schedule.find_band(resource_id, service_id, span) {
                None => ScheduleConflict::OutsideHours,
                Some(band) if profile.get_peak(span) > band.concurrent.into() => ScheduleConflict::OverLimit,
                Some(_) if durations.get(&service_id) != Some(&(span.ends_at - span.starts_at)) => {
                    ScheduleConflict::OtherLength
                }
                Some(_) => continue,
            };
            conflicts.insert(id, conflict);
        }
    }
    conflicts
}
