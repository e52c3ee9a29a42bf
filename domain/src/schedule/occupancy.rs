use std::collections::HashMap;

use uuid::Uuid;

use super::{
    lessons::MAX_CLASS_DURATION,
    planned::list_planned_occurrences,
    violations::{INSTRUCTOR_TAKEN, ROOM_TAKEN},
};
use crate::{kernel::Span, prelude::*};

/// The lessons of each of a set of resources within a time range.
pub(crate) struct Occupancy(HashMap<ResourceId, Vec<Reservation>>);

/// The time for which one lesson occupies one resource.
#[derive(Clone, Copy, Debug, FromRow)]
pub(crate) struct Reservation {
    pub resource_id: ResourceId,
    /// `None` for a weekly class that is not generated yet.
    pub lesson_id: Option<ClassId>,
    pub slot_id: Option<SlotId>,
    pub is_class: bool,
    #[from_row(flatten)]
    pub span: Span,
}

impl Occupancy {
    /// Includes the weekly classes that are not generated yet, so that no booking conflicts with them.
    pub async fn load_for_resources(tx: &mut StudioTx, ids: &[ResourceId], window: Span) -> Result<Self> {
        let mut by_resource: HashMap<_, Vec<_>> = ids.iter().map(|id| (*id, Vec::new())).collect();
        if ids.is_empty() {
            return Ok(Self(by_resource));
        }
        // Read first: a class that is generated between the two queries is then counted twice instead of missed.
        let planned = list_planned_occurrences(tx, ids, window).await?;
        let uuids: Vec<Uuid> = ids.iter().copied().map(Uuid::from).collect();
        let (earliest, Span { starts_at, ends_at }) = (window.starts_at - MAX_CLASS_DURATION, window);
        let values = [tx.studio_id().into(), uuids.into(), earliest.into(), starts_at.into(), ends_at.into()];
        let stored: Vec<Reservation> = tx.query(sql!(include_str!("taken.sql")).bind(values)).await?;

        let planned = planned.iter().flat_map(|class| {
            let (slot_id, span) = (class.slot_id, Span::from(class));
            list_resource_ids(class).map(move |resource_id| Reservation {
                resource_id,
                lesson_id: None,
                slot_id,
                is_class: true,
                span,
            })
        });
        for reservation in stored.into_iter().chain(planned) {
            by_resource.entry(reservation.resource_id).and_modify(|reservations| reservations.push(reservation));
        }
        Ok(Self(by_resource))
    }

    /// Locks the resources of `classes` and loads their occupancy. Appointments block until the transaction ends.
    pub async fn lock_and_load(tx: &mut StudioTx, classes: &[lesson::Model]) -> Result<Self> {
        let ids: Vec<_> = classes.iter().flat_map(list_resource_ids).collect();
        let ids: Vec<_> = lock::resources(tx, ids).await?.iter().map(|resource| resource.id).collect();
        let total_span = classes.iter().map(Span::from).reduce(Span::merge);
        Self::load_for_resources(tx, &ids, total_span.unwrap_or_default()).await
    }

    pub fn retain(&mut self, predicate: impl Fn(&Reservation) -> bool) {
        self.0.values_mut().for_each(|reservations| reservations.retain(&predicate));
    }

    pub fn get_reservations(&self, id: ResourceId) -> &[Reservation] {
        self.0.get(&id).map_or(&[], Vec::as_slice)
    }

    /// Returns true unless another lesson uses the instructor of `lesson` at an overlapping time.
    pub fn is_instructor_free(&self, lesson: &lesson::Model) -> bool {
        self.is_free(lesson.instructor_id, lesson)
    }

    /// Fails if another lesson uses the instructor or room of `class` at an overlapping time.
    pub fn check_available(&self, class: &lesson::Model) -> Result<(), RuleViolation> {
        for (id, violation) in [(class.instructor_id, INSTRUCTOR_TAKEN), (class.room_id, ROOM_TAKEN)] {
            if !self.is_free(id, class) {
                return Err(violation);
            }
        }
        Ok(())
    }

    fn is_free(&self, resource_id: Option<ResourceId>, lesson: &lesson::Model) -> bool {
        let is_conflict = |reservation: &Reservation| {
            reservation.lesson_id != Some(lesson.id) && reservation.span.overlaps(lesson.into())
        };
        resource_id.is_none_or(|id| !self.get_reservations(id).iter().any(is_conflict))
    }
}

pub(crate) async fn claim_class_resources(tx: &mut StudioTx, class: &lesson::Model) -> Result<()> {
    Ok(Occupancy::lock_and_load(tx, std::slice::from_ref(class)).await?.check_available(class)?)
}

pub(crate) fn list_resource_ids(lesson: &lesson::Model) -> impl Iterator<Item = ResourceId> + use<> {
    lesson.instructor_id.into_iter().chain(lesson.room_id)
}
