//! Seeds studios through domain operations.

use std::sync::Arc;

use binjari_domain::{
    Result,
    booking::{timetable, timetable::NewClass},
    identity::{members, members::NewMember, sign_in},
    kernel::{Database, Member, Staff, Studio, StudioTx, validation},
    passes::NewPass,
    workflows::{pass_changes, studio_creation, studio_creation::NewStudio},
};
use binjari_entity::{ClassId, Instant};
use binjari_tests::{TestClient, get_id};
use chrono::TimeDelta;

/// 40 classes a week, as in the baseline.
pub const CLASS_INTERVAL: TimeDelta = TimeDelta::minutes(252);

pub const CLASS_CAPACITY: usize = 15;

pub struct SeededStudio {
    pub studio: Arc<Studio>,
    pub owner: Staff,
    pub owner_token: String,
    /// Each member with a session token.
    pub members: Vec<(Member, String)>,
    pub classes: Vec<ClassId>,
}

impl SeededStudio {
    pub async fn create(
        db: &Database,
        slug: &str,
        member_count: usize,
        class_count: usize,
        first_class: Instant,
    ) -> Self {
        let (name, owner_name, owner_phone) = (slug.into(), "Owner".into(), "010-0000-0000".into());
        let new_studio = NewStudio { slug: slug.into(), name, owner_name, owner_phone, timezone: None };
        let (studio, owner) = studio_creation::create_unmetered_studio(db, &new_studio).await.unwrap();
        let transaction = db.transact(&studio, async |tx| {
            let owner = owner.as_staff().unwrap();
            let owner_token = sign_in::create_session(tx, owner.id()).expose_secret().into();
            let mut seeded =
                Self { studio: studio.clone(), owner, owner_token, members: Vec::new(), classes: Vec::new() };
            for number in 1..=member_count {
                seeded.members.push(add_member(tx, owner, number).await?);
            }
            for number in 0..class_count as i32 {
                seeded.classes.push(
                    seeded.add_class(tx, number, first_class + CLASS_INTERVAL * number, CLASS_CAPACITY as i32).await?,
                );
            }
            Ok(seeded)
        });
        transaction.await.unwrap()
    }

    /// Creates a session under the system clock, since the studio may have been seeded under an earlier clock.
    pub async fn sign_in_client(&self, db: &Database, port: u16, number: usize) -> TestClient {
        let session = db.transact(&self.studio, async |tx| {
            let caller =
                sign_in::impersonate_by_phone(tx, &validation::parse_phone("phone", &format!("010-0000-{number:04}"))?)
                    .await?;
            Ok(sign_in::create_session(tx, caller.id))
        });
        let mut person = TestClient::anonymous(&self.host(), port);
        person.token = Some(session.await.unwrap().expose_secret().into());
        person.id = get_id(&person.get("/me").await.assert_ok()).into();
        person
    }

    pub async fn add_class(
        &self,
        tx: &mut StudioTx,
        number: i32,
        starts_at: Instant,
        capacity: i32,
    ) -> Result<ClassId> {
        let class = NewClass {
            name: format!("Reformer {number}"),
            starts_at,
            ends_at: starts_at + TimeDelta::minutes(50),
            capacity,
            instructor: Some(format!("Instructor {}", number % 7)),
            room: None,
            category_id: None,
            min_head_count: None,
            booking_open: None,
            waitlist_open: None,
        };
        Ok(timetable::create_class(tx, self.owner.authorize()?, &class).await?.facts.id)
    }

    pub fn host(&self) -> String {
        format!("{}.localhost", self.studio.slug)
    }

    /// Returns the member assigned to `seat` of `class`. No member is assigned twice to one class.
    pub fn get_member_for_seat(&self, class: usize, seat: usize) -> &(Member, String) {
        &self.members[(class * 31 + seat) % self.members.len()]
    }
}

async fn add_member(tx: &mut StudioTx, owner: Staff, number: usize) -> Result<(Member, String)> {
    let phone = format!("010-0000-{number:04}");
    let id = members::add_member(
        tx,
        owner.authorize()?,
        &NewMember { name: format!("Member {number}"), phone: Some(phone.clone()), instructor_id: None },
    )
    .await?
    .id;
    let pass = NewPass {
        name: "Group".into(),
        total: Some(10_000),
        unlimited: false,
        kind: None,
        category_ids: Vec::new(),
        starts_on: "2000-01-01".parse().unwrap(),
        ends_on: "2100-01-01".parse().unwrap(),
        price: None,
        per_day: None,
        per_week: None,
    };
    pass_changes::issue_pass(tx, owner.authorize()?, id, &pass).await?;
    let member =
        sign_in::impersonate_by_phone(tx, &validation::parse_phone("phone", &phone)?).await?.as_member().unwrap();
    Ok((member, sign_in::create_session(tx, id).expose_secret().into()))
}
