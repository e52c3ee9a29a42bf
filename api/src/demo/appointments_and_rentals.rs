//! Private lessons and rentals in the second sample studio.

use binjari_domain::{
    Error, Result, appointments,
    appointments::{AtDesk, Band, BandDay, HoursChange, NewAppointment, NewService, SlotQuery},
    kernel::{PageRequest, SettingsPatch, StudioTx},
    passes::NewPass,
    rentals,
    rentals::{DatesChange, NewRental, NewRentalType},
    schedule,
    workflows::{pass_changes, settings_change},
};
use binjari_entity::{LessonKind, ServiceId};
use chrono::{NaiveDate, TimeDelta};
use poem_openapi::types::MaybeUndefined;

use super::samples::RIVER;

pub(super) async fn seed_appointments_and_rentals(tx: &mut StudioTx) -> Result<()> {
    let today = tx.studio().settings.calendar().to_local_date(tx.now());
    seed_appointments(tx, today).await?;
    seed_rentals(tx, today).await
}

async fn seed_appointments(tx: &mut StudioTx, today: NaiveDate) -> Result<()> {
    let (owner, caller) = (RIVER.load_owner(tx).await?, RIVER.load_caller(tx, 0).await?);
    let mut services = Vec::new();
    for (name, minutes) in [("1:1 레슨", 50), ("스트레칭", 30), ("체형 상담", 15)] {
        services.push(
            appointments::add_service(
                tx,
                owner.authorize()?,
                &NewService { name: name.into(), category_id: None, minutes, seat_count: None, room_id: None },
            )
            .await?
            .id,
        );
    }
    let band = |day, (from, to): (&str, &str), service_ids: &[ServiceId], concurrent| -> Result<Band> {
        let fields = serde_json::json!({ "day": day, "from": from, "to": to, "service_ids": service_ids, "concurrent": concurrent });
        Ok(serde_json::from_value(fields)?)
    };
    let instructors = schedule::list_resources(tx, owner.authorize()?, PageRequest::default()).await?.items;
    for (instructor, concurrent) in instructors.iter().zip([2, 1]) {
        let mut bands = vec![band(BandDay::Holiday, ("10:00", "13:00"), &services[..1], 1)?];
        for day in &BandDay::ALL[..7] {
            bands.push(band(*day, ("10:00", "13:00"), &services, concurrent)?);
            bands.extend((*day < BandDay::Sat).then(|| band(*day, ("14:00", "18:00"), &services[..2], 1)).transpose()?);
        }
        appointments::save_hours(
            tx,
            owner.authorize()?,
            (instructor.id, None),
            &HoursChange { version: 0, bands: Some(bands) },
        )
        .await?;
    }

    for person_index in 1..=5 {
        let (member, service_id) =
            (RIVER.load_member(tx, person_index).await?, services[person_index % services.len()]);
        let (name, ends_on) = ("개인 10회".into(), today + TimeDelta::days(60));
        let pass = NewPass {
            name,
            total: Some(10),
            unlimited: false,
            kind: Some(LessonKind::Private),
            category_ids: Vec::new(),
            starts_on: today,
            ends_on,
            price: Some(650_000),
            per_day: None,
            per_week: None,
        };
        pass_changes::issue_pass(tx, owner.authorize()?, member.id(), &pass).await?;
        for day in today.iter_days().take(4) {
            let member_caller = RIVER.load_caller(tx, person_index).await?;
            let free_slots = appointments::list_free_slots(
                tx,
                &member_caller,
                SlotQuery { service_id, resource_id: None, from: day, to: day },
            )
            .await?;
            if let Some(slot) = free_slots.items.get(person_index / 2) {
                let requested_slot =
                    NewAppointment { resource_id: Some(slot.resource_id), service_id, starts_at: slot.starts_at };
                appointments::book_appointment(tx, member, &requested_slot).await?;
            }
        }
    }

    let week = SlotQuery { service_id: services[0], resource_id: None, from: today, to: today + TimeDelta::days(6) };
    let slot = *appointments::list_free_slots(tx, &caller, week).await?.items.first().ok_or(Error::NotFound)?;
    let walk_in = AtDesk {
        room_id: MaybeUndefined::Undefined,
        partner_ids: Vec::new(),
        resource_id: slot.resource_id,
        service_id: services[0],
        starts_at: slot.starts_at,
        member_id: None,
        guest_name: Some("나그네".into()),
        pays_at_desk: true,
        reason: None,
        pass_id: None,
        accept_closed: false,
    };
    appointments::book_appointment_at_desk(tx, owner.authorize_scoped()?, &walk_in).await?;

    let patch = SettingsPatch::from_edit(|settings| {
        settings.lesson_notice_minutes = Some(30);
        settings.lesson_horizon_days = Some(60);
        settings.sends_lesson_texts = true;
    });
    settings_change::update_settings(tx, owner.authorize()?, &patch).await.map(drop)
}

async fn seed_rentals(tx: &mut StudioTx, today: NaiveDate) -> Result<()> {
    let (owner, in_days) = (RIVER.load_owner(tx).await?, |days| today + TimeDelta::days(days));
    let locker = rentals::create_rental_type(
        tx,
        owner.authorize()?,
        &NewRentalType { name: "개인 사물함".into(), stock: 12, price: 500 },
    )
    .await?
    .id;
    let room = rentals::create_rental_type(
        tx,
        owner.authorize()?,
        &NewRentalType { name: "소연습실".into(), stock: 1, price: 60_000 },
    )
    .await?
    .id;
    rentals::update_rental_days(
        tx,
        owner.authorize()?,
        room,
        &DatesChange {
            from: in_days(5),
            through: in_days(6),
            stock: None,
            price: Some(90_000),
            resets_stock: None,
            resets_price: None,
        },
    )
    .await?;

    let build_rental = |rental_type_id, from, to| NewRental {
        rental_type_id,
        from: in_days(from),
        to: in_days(to),
        expect_price: None,
    };
    for (person_index, rental, has_arrived) in [
        (1, build_rental(locker, 0, 30), true),
        (2, build_rental(locker, 0, 1), true),
        (3, build_rental(room, 0, 2), false),
    ] {
        let member = RIVER.load_member(tx, person_index).await?;
        let id = rentals::request_rental(tx, owner.on_behalf_of(member.id())?, &rental).await?.id;
        if has_arrived {
            rentals::check_in_rental(tx, owner.authorize()?, id).await?;
        }
    }
    let renewing_member = RIVER.load_member(tx, 2).await?;
    rentals::request_rental(tx, renewing_member.as_self(), &build_rental(locker, 1, 31)).await?;
    let cancelling_member = RIVER.load_member(tx, 3).await?;
    let paid_rental =
        rentals::request_rental(tx, owner.on_behalf_of(cancelling_member.id())?, &build_rental(room, 8, 9)).await?;
    let caller = RIVER.load_caller(tx, 3).await?;
    rentals::cancel_rental(tx, &caller, paid_rental.id).await?;
    let member = RIVER.load_member(tx, 4).await?;
    rentals::request_rental(tx, member.as_self(), &build_rental(room, 4, 6)).await.map(drop)
}
