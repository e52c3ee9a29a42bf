//! Simulates a week of activity in each sample studio, through the same operations that the pages call.

use std::sync::Arc;

use binjari_domain::{
    Result, booking,
    booking::{Cancellation, attendance, attendance::AttendanceMark, timetable, timetable::DateFilter, waitlist},
    identity::{members, members::NewMember},
    kernel::{Clock, Database, Keys, Member, NightPause, PageRequest, SettingsPatch, Studio, StudioTx},
    passes,
    passes::NewPassType,
    queries::{roster, roster::Roster},
    recurrence,
    recurrence::{Day, NewHoliday, NewSlots},
    workflows::{
        corrections, corrections::WrongCount, member_edit, member_edit::MemberChanges, owners, owners::NewOwner,
        pass_changes, pass_changes::PassFromType, settings_change, studio_creation, studio_creation::NewStudio,
    },
};
use binjari_entity::{Attendance, BookingStatus, CancelReason, Instant};
use chrono::{NaiveDate, NaiveTime, TimeDelta};
use poem_openapi::types::MaybeUndefined;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::{
    appointments_and_rentals, forest, monthly_events, operator,
    samples::{FOREST, MOON, RIVER, SampleStudio},
    story,
};

const STUDIO_AGE_DAYS: i64 = 70;
const SIMULATED_DAYS: i64 = 7;
const DAYS_BOOKED_AHEAD: i64 = 9;

pub(super) async fn seed_sample_studios(now: Instant, url: &str, keys: &Keys) -> Result<()> {
    // `seed_appointments_and_rentals` enables `sends_lesson_texts` last, or each booking would notify both owners.
    let river_settings = SettingsPatch::from_edit(|settings| {
        let [from, to] = [22, 7].map(|hour| NaiveTime::MIN + TimeDelta::hours(hour));
        settings.night_pause = Some(NightPause { from, to });
        settings.auto_approve_minutes = Some(10);
        settings.cancel_grace_minutes = Some(10);
        settings.sends_lesson_texts = false;
    });
    // Created far enough in the past to have monthly statements.
    let clock = Clock::frozen_at(now - TimeDelta::days(forest::STUDIO_AGE_DAYS));
    let db = Database::new(url, 1, clock.clone(), keys.clone())?;
    let forest = create_sample_studio(&db, &FOREST).await?;
    clock.advance_to(now - TimeDelta::days(STUDIO_AGE_DAYS));
    let studios = [forest, create_sample_studio(&db, &MOON).await?, create_sample_studio(&db, &RIVER).await?];
    operator::seed_admin_and_plan(&db, &studios).await?;
    db.close();
    tokio::try_join!(
        forest::seed_forest(now, url, keys),
        simulate_activity(&MOON, SettingsPatch::from_edit(|_| {}), now, url, keys),
        simulate_activity(&RIVER, river_settings, now, url, keys)
    )
    .map(drop)
}

async fn create_sample_studio(db: &Database, sample: &SampleStudio) -> Result<Arc<Studio>> {
    let (slug, name, owner_name) = (sample.slug.into(), sample.name.into(), sample.people[0].into());
    Ok(studio_creation::create_unmetered_studio(
        db,
        &NewStudio { slug, name, owner_name, owner_phone: sample.format_phone(0), timezone: None },
    )
    .await?
    .0)
}

async fn simulate_activity(
    sample: &SampleStudio,
    settings: SettingsPatch,
    now: Instant,
    url: &str,
    keys: &Keys,
) -> Result<()> {
    let clock = Clock::frozen_at(now - TimeDelta::days(SIMULATED_DAYS + 3));
    let db = Database::new(url, 1, clock.clone(), keys.clone())?;
    let studio = sample.load_studio(&db).await?;
    let today = studio.settings.calendar().to_local_date(now);
    let members = db
        .transact(&studio, async |tx| seed_studio(tx, sample, &settings, today - TimeDelta::days(SIMULATED_DAYS)).await)
        .await?;
    let studio = sample.load_studio(&db).await?;

    for offset in -SIMULATED_DAYS..=DAYS_BOOKED_AHEAD {
        // Members book a day or more ahead.
        clock.advance_to(now + TimeDelta::days(offset.min(1) - 2) + TimeDelta::minutes(offset));
        let day = today + TimeDelta::days(offset);
        let simulate_day = async |tx: &mut StudioTx| {
            seed_bookings(tx, sample, &members, day, offset).await?;
            seed_attendance(tx, sample, today + TimeDelta::days(offset.min(1) - 3)).await
        };
        db.transact(&studio, simulate_day).await?;
    }
    db.transact(&studio, async |tx| seed_owner_tasks(tx, sample, &clock, now).await).await?;

    clock.advance_to(now);
    db.transact(&studio, async |tx| seed_attendance(tx, sample, today - TimeDelta::days(1)).await).await?;
    if sample.slug == MOON.slug {
        db.transact(&studio, async |tx| story::create_story_class(tx).await).await?;
    } else {
        db.transact(&studio, async |tx| appointments_and_rentals::seed_appointments_and_rentals(tx).await).await?;
        db.transact(&studio, async |tx| monthly_events::seed_monthly_events(tx).await).await?;
    }
    db.close();
    Ok(())
}

/// Seeds the settings, the pass catalog, the weekly template and the members.
async fn seed_studio(
    tx: &mut StudioTx,
    sample: &SampleStudio,
    settings: &SettingsPatch,
    first_day: NaiveDate,
) -> Result<Vec<Member>> {
    let owner = sample.load_owner(tx).await?;
    settings_change::update_settings(tx, owner.authorize()?, settings).await?;
    if sample.slug == RIVER.slug {
        owners::add_owner(
            tx,
            owner.authorize()?,
            &NewOwner { name: "서물빛".into(), phone: sample.format_phone(sample.people.len()) },
        )
        .await?;
        recurrence::add_holiday(
            tx,
            owner.authorize()?,
            &NewHoliday { day: first_day + TimeDelta::days(24), name: "대청소".into() },
        )
        .await?;
    }
    let mut catalog = Vec::new();
    for uses in [30, 40, 50] {
        let (name, price) = (format!("그룹 {uses}회"), Some(i64::from(uses) * 22_000));
        let pass_type = NewPassType {
            name,
            total: Some(uses),
            unlimited: false,
            kind: None,
            category_ids: Vec::new(),
            days: uses * 4,
            price,
            per_day: None,
            per_week: None,
        };
        catalog.push(passes::create_pass_type(tx, owner.authorize()?, &pass_type).await?.id);
    }
    for (index, (hour, name, instructor, capacity)) in sample.classes.iter().copied().enumerate() {
        let slots = NewSlots {
            name: name.into(),
            // Only the second class runs at the weekend.
            days: Day::ALL[..if index == 1 { 7 } else { 5 }].into(),
            time: NaiveTime::MIN + TimeDelta::hours(hour.into()),
            minutes: 50,
            capacity,
            instructor: Some(instructor.into()),
            room: None,
            category_id: None,
            min_head_count: None,
            skips_holidays: index != 1,
            starts_on: Some(first_day),
        };
        recurrence::add_weekly_slots(tx, owner.authorize()?, &slots).await?;
    }

    let mut members = Vec::new();
    for (person_index, name) in sample.people.iter().enumerate().skip(1) {
        let id = members::add_member(
            tx,
            owner.authorize()?,
            &NewMember { name: (*name).into(), phone: Some(sample.format_phone(person_index)), instructor_id: None },
        )
        .await?
        .id;
        pass_changes::issue_pass_from_type(
            tx,
            owner.authorize()?,
            id,
            &PassFromType { pass_type_id: catalog[person_index % catalog.len()], starts_on: None },
        )
        .await?;
        members.push(sample.load_member(tx, person_index).await?);
    }
    Ok(members)
}

async fn seed_bookings(
    tx: &mut StudioTx,
    sample: &SampleStudio,
    members: &[Member],
    day: NaiveDate,
    day_offset: i64,
) -> Result<()> {
    let (owner, mut rng) = (sample.load_owner(tx).await?, StdRng::seed_from_u64(day_offset.cast_unsigned()));
    for class in
        timetable::list_owner_classes(tx, owner.authorize()?, DateFilter { from: Some(day), to: Some(day) }).await?
    {
        let (id, capacity) = (class.facts.id, class.facts.capacity.unsigned_abs() as usize);
        let request_count = if day_offset > 3 { rng.random_range(0..3) } else { rng.random_range(2..=capacity + 2) };
        for (index, member) in members.sample(&mut rng, request_count).enumerate() {
            if index >= capacity {
                waitlist::join_waitlist(tx, member.as_self(), id).await?;
                continue;
            }
            let booked = booking::book_class(tx, member.as_self(), id).await?;
            if request_count <= capacity && rng.random_ratio(1, 10) {
                let cancellation = Cancellation { reason: CancelReason::Personal, note: None, expect_free: false };
                booking::cancel_member_booking(tx, member.as_self(), booked.id, &cancellation).await?;
            }
        }
    }
    Ok(())
}

/// Marks the sixth booking of each class on `day` as a no-show, and the rest as attended.
async fn seed_attendance(tx: &mut StudioTx, sample: &SampleStudio, day: NaiveDate) -> Result<()> {
    let owner = sample.load_owner(tx).await?;
    for roster in
        roster::list_rosters(tx, owner.authorize()?, day).await?.into_iter().filter(|roster| roster.unmarked > 0)
    {
        if let Some(absent) = roster.bookings.get(5).filter(|booking| booking.status == BookingStatus::Confirmed) {
            attendance::mark_attendance(
                tx,
                owner.authorize()?,
                absent.id,
                &AttendanceMark { status: Attendance::NoShow, note: None },
            )
            .await?;
        }
        attendance::mark_remaining_attended(tx, owner.authorize()?, roster.class.facts.id).await?;
    }
    Ok(())
}

/// Adds a private note, a count correction, and a late cancellation that awaits the owner's decision.
async fn seed_owner_tasks(tx: &mut StudioTx, sample: &SampleStudio, clock: &Clock, now: Instant) -> Result<()> {
    let (owner, caller) = (sample.load_owner(tx).await?, sample.load_caller(tx, 5).await?);
    let memo = MaybeUndefined::Value("창가 자리를 좋아함".into());
    member_edit::update_member(tx, owner.authorize()?, caller.id, &MemberChanges { memo, ..MemberChanges::default() })
        .await?;
    for pass in passes::list_passes(tx, &caller, caller.id, PageRequest::default()).await?.items {
        let before = pass.remaining.unwrap_or_default();
        corrections::correct_wrong_count(
            tx,
            owner.authorize()?,
            pass.id,
            &WrongCount { before, after: before + 2, reason: "친구 소개 감사".into() },
        )
        .await?;
    }

    let today = tx.studio().settings.calendar().to_local_date(now);
    let mut rosters = roster::list_rosters(tx, owner.authorize()?, today - TimeDelta::days(1)).await?;
    rosters.extend(roster::list_rosters(tx, owner.authorize()?, today).await?);
    let cancels_at = |roster: &Roster| roster.class.facts.starts_at - TimeDelta::hours(3);
    let latest =
        rosters.iter().rfind(|roster| (clock.now()..now).contains(&cancels_at(roster)) && roster.queue.is_empty());
    let Some(roster) = latest else { return Ok(()) };
    clock.advance_to(cancels_at(roster));
    if let Some(confirmed_booking) = roster.bookings.iter().find(|booking| booking.status == BookingStatus::Confirmed) {
        let person_index = sample.people.iter().position(|name| *name == confirmed_booking.name).unwrap_or_default();
        let (member, note) = (sample.load_member(tx, person_index).await?, Some("회의가 길어졌어요".into()));
        booking::cancel_member_booking(
            tx,
            member.as_self(),
            confirmed_booking.id,
            &Cancellation { reason: CancelReason::Personal, note, expect_free: false },
        )
        .await?;
    }
    Ok(())
}
