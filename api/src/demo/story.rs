//! The guided story: one full class with a waitlist, in which 김사과 is about to cancel.

use binjari_domain::{
    Error, Result, booking,
    booking::{
        timetable,
        timetable::{DateFilter, NewClass},
        waitlist,
    },
    kernel::StudioTx,
    passes::NewPass,
    queries::{roster, roster::Roster},
    workflows::pass_changes,
};
use binjari_entity::{BookingId, BookingStatus, PassId};
use chrono::{NaiveTime, TimeDelta};
use serde::Serialize;

use super::samples::MOON;

/// No other sample class is at this hour or has this name.
const CLASS_HOUR: i64 = 20;

const CLASS_NAME: &str = "달빛 리포머";
pub(super) const CANCELLING_MEMBER: usize = 1;
const WAITLISTED_MEMBERS: [usize; 3] = [2, 3, 4];
const BOOKED_MEMBERS: [usize; 5] = [CANCELLING_MEMBER, 5, 6, 7, 8];

/// The story's current state, derived from the class roster as the owner sees it.
#[derive(Serialize)]
pub(super) struct Story {
    roster: Roster,
    step: Step,
}

#[derive(Serialize)]
#[serde(tag = "name", rename_all = "snake_case")]
enum Step {
    Cancel {
        booking_id: BookingId,
    },
    Answer {
        person: usize,
        path: String,
    },
    Approve {
        person: usize,
    },
    Done {
        person: usize,
        pass_id: Option<PassId>,
    },
    /// No waitlisted member took the seat.
    Over,
}

/// Adds the story's class, a day after the previous one and far enough ahead for a free cancellation.
pub(super) async fn create_story_class(tx: &mut StudioTx) -> Result<()> {
    let (owner, calendar) = (MOON.load_owner(tx).await?, tx.studio().settings.calendar());
    let after =
        find_latest_roster(tx).await?.map_or(tx.now() + TimeDelta::hours(6), |roster| roster.class.facts.starts_at);
    let starts_at = calendar
        .to_instant(calendar.to_local_date(after) + TimeDelta::days(1), NaiveTime::MIN + TimeDelta::hours(CLASS_HOUR));
    let class = NewClass {
        name: CLASS_NAME.into(),
        starts_at,
        ends_at: starts_at + TimeDelta::minutes(50),
        capacity: 5,
        instructor: Some("솔잎".into()),
        room: None,
        category_id: None,
        min_head_count: None,
        booking_open: None,
        waitlist_open: None,
    };
    let id = timetable::create_class(tx, owner.authorize()?, &class).await?.facts.id;
    for person in BOOKED_MEMBERS {
        let member = MOON.load_member(tx, person).await?;
        // The clock may have been advanced past the expiry of the member's pass.
        if booking::get_booking_terms(tx, member, id).await?.pass.is_none() {
            let (starts_on, ends_on) =
                (calendar.to_local_date(tx.now()), calendar.to_local_date(starts_at) + TimeDelta::days(90));
            let pass = NewPass {
                name: "그룹 30회".into(),
                total: Some(30),
                unlimited: false,
                kind: None,
                category_ids: Vec::new(),
                starts_on,
                ends_on,
                price: None,
                per_day: None,
                per_week: None,
            };
            pass_changes::issue_pass(tx, owner.authorize()?, member.id(), &pass).await?;
        }
        booking::book_class(tx, member.as_self(), id).await?;
    }
    for person in WAITLISTED_MEMBERS {
        let member = MOON.load_member(tx, person).await?;
        waitlist::join_waitlist(tx, member.as_self(), id).await?;
    }
    Ok(())
}

pub(super) async fn load_story(tx: &mut StudioTx) -> Result<Option<Story>> {
    let Some(roster) = find_latest_roster(tx).await? else { return Ok(None) };
    Ok(Some(Story { step: find_current_step(tx, &roster).await?, roster }))
}

async fn find_current_step(tx: &mut StudioTx, roster: &Roster) -> Result<Step> {
    let is_person = |name: &str, person: usize| name == MOON.people[person];
    for person in WAITLISTED_MEMBERS {
        let caller = MOON.load_caller(tx, person).await?;
        let active_booking =
            roster.bookings.iter().find(|booking| is_person(&booking.name, person) && booking.ended_at.is_none());
        match active_booking.map(|booking| (booking.id, booking.status)) {
            Some((_, BookingStatus::AwaitingApproval)) => return Ok(Step::Approve { person }),
            Some((id, _)) => {
                return Ok(Step::Done { person, pass_id: booking::get_booking(tx, &caller, id).await?.pass_id });
            }
            None => {}
        }
        let class =
            timetable::get_member_class(tx, caller.as_member().ok_or(Error::NotFound)?, roster.class.facts.id).await?;
        if let Some(path) = class.my_offer_path {
            return Ok(Step::Answer { person, path });
        }
    }
    let active_booking = roster
        .bookings
        .iter()
        .find(|booking| is_person(&booking.name, CANCELLING_MEMBER) && booking.ended_at.is_none());
    Ok(active_booking.map_or(Step::Over, |booking| Step::Cancel { booking_id: booking.id }))
}

/// Returns the roster of the latest story class that has not started.
async fn find_latest_roster(tx: &mut StudioTx) -> Result<Option<Roster>> {
    let (owner, member) = (MOON.load_owner(tx).await?, MOON.load_member(tx, CANCELLING_MEMBER).await?);
    let classes = timetable::list_member_classes(tx, member, DateFilter::default()).await?;
    match classes.iter().rfind(|class| class.facts.name == CLASS_NAME && !class.facts.has_started) {
        Some(class) => roster::get_roster(tx, owner.authorize()?, class.facts.id).await.map(Some),
        None => Ok(None),
    }
}
