use binjari_domain::{
    appointments,
    appointments::{
        Agenda, Appointment, AtDesk, DeskSlotQuery, Move, MoveSlotQuery, NewAppointment, ServiceWithoutSlots, Slot,
        SlotQuery, SlotTerms,
    },
    booking::{BookingView, timetable::OwnerClass},
    kernel::validation,
    schedule::ResourceView,
};
use binjari_entity::{Instant, ResourceId, ServiceId};
use chrono::NaiveDate;
use poem_openapi::types::MaybeUndefined;

use crate::routes::json_prelude::*;

pub(crate) struct Api;

#[OpenApi(tag = "Tag::Appointments")]
impl Api {
    /// One resource's free slots on a day
    #[oai(path = "/resources/:id/slots", method = "get")]
    async fn list_resource_slots(
        &self,
        auth: Bearer<Caller>,
        id: Path<ResourceId>,
        service_id: Query<ServiceId>,
        date: Query<NaiveDate>,
    ) -> Reply<List<Slot>> {
        let date = validation::check_date("date", *date)?;
        let search = SlotQuery { service_id: *service_id, resource_id: Some(*id), from: date, to: date };
        auth.read(async |tx| appointments::list_free_slots(tx, &auth.principal, search).await).await
    }

    /// A service's free slots for up to 42 days, for any resource or for one
    #[oai(path = "/services/:id/slots", method = "get")]
    async fn list_service_slots(
        &self,
        auth: Bearer<Caller>,
        id: Path<ServiceId>,
        from: Query<NaiveDate>,
        /// The last day, inclusive. Defaults to `from`
        to: Query<Option<NaiveDate>>,
        resource_id: Query<Option<ResourceId>>,
    ) -> Reply<List<Slot>> {
        let search = SlotQuery { service_id: *id, resource_id: *resource_id, from: *from, to: to.unwrap_or(*from) };
        auth.read(async |tx| appointments::list_free_slots(tx, &auth.principal, search).await).await
    }

    /// The instructors and rooms that offer a service
    #[oai(path = "/services/:id/resources", method = "get")]
    async fn list_service_resources(&self, auth: Bearer<Caller>, id: Path<ServiceId>) -> Reply<List<ResourceView>> {
        auth.read(async |tx| appointments::list_service_resources(tx, &auth.principal, *id, auth.context.today()).await)
            .await
    }

    /// The pass that a slot would be charged to, and its free cancellation deadline (member)
    #[oai(path = "/services/:id/terms", method = "get")]
    async fn get_slot_terms(
        &self,
        auth: Bearer<Member>,
        id: Path<ServiceId>,
        starts_at: Query<Instant>,
    ) -> Reply<SlotTerms> {
        let requested_slot = NewAppointment { resource_id: None, service_id: *id, starts_at: *starts_at };
        auth.read(async |tx| appointments::get_slot_terms(tx, auth.principal, &requested_slot).await).await
    }

    /// Book a listed slot (member)
    ///
    /// The result is an ordinary booking: cancellation, attendance and charges use the same routes.
    #[oai(path = "/appointments", method = "post")]
    async fn book_appointment(
        &self,
        auth: Bearer<Member>,
        write: WriteRequest<NewAppointment>,
    ) -> Created<BookingView> {
        write.run(async |tx| Ok(appointments::book_appointment(tx, auth.principal, &write.input).await?.booking)).await
    }

    /// Book for a member or a walk-in, at any time with free capacity (staff)
    ///
    /// The result is the booking of `member_id` or the walk-in. Each of `partner_ids` has another in the same lesson.
    #[oai(path = "/desk-appointments", method = "post")]
    async fn book_desk_appointment(&self, auth: Bearer<Staff>, write: WriteRequest<AtDesk>) -> Created<BookingView> {
        write
            .run(async |tx| {
                let staff = auth.principal.authorize_scoped()?;
                Ok(appointments::book_appointment_at_desk(tx, staff, &write.input).await?.swap_remove(0).booking)
            })
            .await
    }

    /// The slots of a day in which a resource, a room and members are all free (staff)
    #[oai(path = "/resources/:id/desk-slots", method = "get")]
    async fn list_desk_slots(
        &self,
        auth: Bearer<Staff>,
        id: Path<ResourceId>,
        service_id: Query<ServiceId>,
        date: Query<NaiveDate>,
        /// Defaults to the service's room
        room_id: Query<Option<ResourceId>>,
        /// Repeated for each seat
        #[oai(default)]
        member_id: Query<Vec<PersonId>>,
    ) -> Reply<List<Slot>> {
        let search = DeskSlotQuery {
            service_id: *service_id,
            resource_id: *id,
            room_id: to_room_request(*room_id),
            member_ids: member_id.0,
            day: *date,
        };
        auth.read(async |tx| appointments::list_desk_slots(tx, auth.principal.authorize_scoped()?, &search).await).await
    }

    /// Move an appointment, by its booking's `class_id` (staff)
    #[oai(path = "/appointments/:id/move", method = "post")]
    async fn move_appointment(
        &self,
        auth: Bearer<Staff>,
        id: Path<ClassId>,
        write: WriteRequest<Move>,
    ) -> Reply<OwnerClass> {
        write
            .run(async |tx| {
                appointments::move_appointment(tx, auth.principal.authorize_scoped()?, *id, &write.input).await
            })
            .await
    }

    /// The slots of a day that an appointment can move to (staff)
    ///
    /// The appointment keeps its duration, and does not count against the concurrency limit.
    #[oai(path = "/appointments/:id/slots", method = "get")]
    async fn list_move_slots(
        &self,
        auth: Bearer<Staff>,
        id: Path<ClassId>,
        date: Query<NaiveDate>,
        /// Defaults to the appointment's resource
        resource_id: Query<Option<ResourceId>>,
        /// Defaults to the appointment's room
        room_id: Query<Option<ResourceId>>,
    ) -> Reply<List<Slot>> {
        let search = MoveSlotQuery { resource_id: *resource_id, room_id: to_room_request(*room_id), day: *date };
        auth.read(async |tx| appointments::list_move_slots(tx, auth.principal.authorize_scoped()?, *id, search).await)
            .await
    }

    /// The services that fit in no band of any resource (owner)
    #[oai(path = "/services-without-slots", method = "get")]
    async fn list_services_without_slots(&self, auth: Bearer<Staff>) -> Reply<List<ServiceWithoutSlots>> {
        auth.read(async |tx| appointments::list_services_without_slots(tx, auth.principal.authorize()?).await).await
    }

    /// Each resource's hours and lessons on a day (staff)
    #[oai(path = "/agenda", method = "get")]
    async fn get_agenda(&self, auth: Bearer<Staff>, date: Query<Option<NaiveDate>>) -> Reply<List<Agenda>> {
        auth.read(async |tx| {
            appointments::list_agendas(tx, auth.principal.authorize_scoped()?, date.unwrap_or(auth.context.today()))
                .await
        })
        .await
    }

    /// The upcoming appointments that no longer match the hours or services (owner)
    #[oai(path = "/misfit-appointments", method = "get")]
    async fn list_appointments_outside_hours(&self, auth: Bearer<Staff>) -> Reply<List<Appointment>> {
        auth.read(async |tx| appointments::list_conflicting_appointments(tx, auth.principal.authorize()?, None).await)
            .await
    }
}

/// A query string has no null, so an absent room is the default one.
fn to_room_request(room_id: Option<ResourceId>) -> MaybeUndefined<ResourceId> {
    room_id.map_or(MaybeUndefined::Undefined, MaybeUndefined::Value)
}
