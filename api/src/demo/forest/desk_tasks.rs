//! What the staff find today: marks, cautions, notes, a substitute, a sale, and an acceptance to approve.

use binjari_domain::{
    Error, Result, booking,
    booking::{Cancellation, attendance, waitlist},
    care,
    care::{CautionInput, NewLessonNote, RecordedConsent},
    identity::{members, members::NewMember},
    kernel::{
        StudioTx,
        permission::{MarkAttendance, ViewSchedule},
    },
    queries::{roster, roster::Roster},
    workflows::{pass_changes, pass_changes::PassFromType, substitutions, substitutions::NewSubstitution},
};
use binjari_entity::{CancelReason, ConsentPurpose, PersonId};
use chrono::{NaiveDate, TimeDelta};

use super::{
    catalog::Catalog,
    personas::{Persona, Program},
};
use crate::demo::samples::FOREST;

const CAUTIONS: [&str; 4] =
    ["허리 디스크, 깊은 굴곡 피하기", "임신 18주", "오른쪽 무릎 수술 후 회복 중", "손목 통증, 플랭크는 팔꿈치로"];
const NOTES: [&str; 4] = [
    "골반 정렬이 좋아졌어요. 다음엔 스프링 한 단계 올리기",
    "어깨가 자주 올라가요. 견갑 안정화 위주로",
    "호흡 연습부터. 롤업은 아직 보조 필요",
    "왼쪽 햄스트링이 타이트해요",
];

pub(super) async fn seed_desk_tasks(
    tx: &mut StudioTx,
    catalog: &Catalog,
    personas: &[Persona],
    first_day: NaiveDate,
) -> Result<()> {
    let today = tx.studio().settings.calendar().to_local_date(tx.now());
    let mut rosters = Vec::new();
    for day in first_day.iter_days().take_while(|day| *day < today + TimeDelta::days(7)) {
        rosters.extend(roster::list_rosters(tx, catalog.owner.authorize()?, day).await?);
    }
    // The latest class that has ended stays unmarked.
    let (ended, coming) = rosters.split_at(rosters.partition_point(|roster| roster.class.facts.ends_at <= tx.now()));
    for roster in ended.iter().rev().skip(1) {
        attendance::mark_remaining_attended(tx, catalog.desk.authorize::<MarkAttendance>()?, roster.class.facts.id)
            .await?;
    }
    add_cautions_and_notes(tx, catalog, personas, today).await?;
    add_substitute(tx, catalog, today + TimeDelta::days(2)).await?;
    add_new_members(tx, catalog).await?;
    match coming.iter().rfind(|roster| !roster.queue.is_empty()) {
        Some(full_class) => accept_freed_seat(tx, catalog, personas, full_class).await,
        None => Ok(()),
    }
}

async fn add_cautions_and_notes(
    tx: &mut StudioTx,
    catalog: &Catalog,
    personas: &[Persona],
    today: NaiveDate,
) -> Result<()> {
    let (desk, consent) = (catalog.desk, RecordedConsent { is_granted: true, signed_on: None });
    for (index, persona) in personas.iter().filter(|persona| persona.can_book(today)).enumerate() {
        let member_id = persona.member_ids[0];
        if index % 7 == 0 {
            care::record_consent(tx, desk.authorize()?, member_id, ConsentPurpose::Health, &consent).await?;
            let caution = CautionInput { text: CAUTIONS[index % CAUTIONS.len()].into(), ends_on: None };
            care::add_caution(tx, desk.authorize()?, member_id, &caution).await?;
        }
        let author = match persona.program {
            Program::Group if index % 3 == 0 => catalog.owner,
            Program::Group => continue,
            Program::Solo | Program::Duet => catalog.instructors[persona.instructor_index].staff,
        };
        let note = NewLessonNote { text: NOTES[index % NOTES.len()].into(), class_id: None };
        care::add_lesson_note(tx, author.authorize_scoped()?, member_id, &note).await?;
    }
    Ok(())
}

/// The last instructor, who teaches only in the evening, covers the second one's day.
async fn add_substitute(tx: &mut StudioTx, catalog: &Catalog, day: NaiveDate) -> Result<()> {
    let regular_id = catalog.instructors[1].resource_id;
    let substitution = NewSubstitution {
        substitute_id: catalog.instructors[3].resource_id,
        class_id: None,
        instructor_id: Some(regular_id),
        from: Some(day),
        through: Some(day),
        accept_conflicts: true,
    };
    substitutions::create_substitution(tx, catalog.owner.authorize()?, &substitution).await.map(drop)
}

/// One buys a pass today, and one has none yet.
async fn add_new_members(tx: &mut StudioTx, catalog: &Catalog) -> Result<()> {
    let build_member = |name: &str| NewMember { name: name.into(), ..NewMember::default() };
    members::add_member(tx, catalog.desk.authorize()?, &build_member("한떡잎")).await?;
    let buyer = members::add_member(tx, catalog.desk.authorize()?, &build_member("한새순")).await?;
    let sale = PassFromType { pass_type_id: catalog.get_product(Program::Group).pass_type_id, starts_on: None };
    pass_changes::issue_pass_from_type(tx, catalog.desk.authorize()?, buyer.id, &sale).await.map(drop)
}

async fn accept_freed_seat(
    tx: &mut StudioTx,
    catalog: &Catalog,
    personas: &[Persona],
    full_class: &Roster,
) -> Result<()> {
    let load_member = async |tx: &mut StudioTx, id: PersonId| {
        let persona = personas.iter().find(|persona| persona.member_ids == [id]).ok_or(Error::NotFound)?;
        FOREST.load_member(tx, persona.person_indexes.start).await.map(|member| member.as_self())
    };
    let freed = &full_class.bookings[0];
    let (member, reason) = (load_member(tx, freed.member_id).await?, CancelReason::Personal);
    booking::cancel_member_booking(tx, member, freed.id, &Cancellation { reason, note: None, expect_free: false })
        .await?;
    let staff = catalog.desk.authorize::<ViewSchedule>()?;
    for offer in roster::get_roster(tx, staff, full_class.class.facts.id)
        .await?
        .queue
        .into_iter()
        .filter_map(|entry| entry.offer)
    {
        let member = load_member(tx, offer.member_id).await?;
        waitlist::accept_offer(tx, member, offer.id, &Default::default()).await?;
    }
    Ok(())
}
