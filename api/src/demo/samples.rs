//! Three fictional sample studios.

use std::sync::Arc;

use binjari_domain::{
    Error, Result,
    identity::sign_in,
    kernel,
    kernel::{Caller, Database, Member, Staff, Studio, StudioTx, validation},
};
use binjari_entity::Role;

pub(super) const SLUGS: [&str; 4] = [FOREST.slug, MOON.slug, RIVER.slug, kernel::CONSOLE_SLUG];

pub(super) struct SampleStudio {
    pub slug: &'static str,
    pub name: &'static str,
    /// The last digits of the owner's phone number. Each member's number adds the member's index.
    first_phone_suffix: usize,
    /// The owner, any other staff, then the members.
    pub people: &'static [&'static str],
    /// The roles of the first of `people`, through the first member. The guide offers each role once.
    pub roles: &'static [Role],
    /// Hour, name, instructor and capacity.
    pub classes: &'static [(u32, &'static str, &'static str, i32)],
}

pub(super) const MOON: SampleStudio = SampleStudio {
    slug: "moon",
    name: "달빛 필라테스",
    first_phone_suffix: 100,
    roles: &[Role::Owner, Role::Member],
    people: &[
        "한달빛",
        "김사과",
        "이자두",
        "박포도",
        "최딸기",
        "정참외",
        "강앵두",
        "조레몬",
        "윤망고",
        "장유자",
        "임석류",
        "오체리",
        "서모과",
        "신살구",
        "권수박",
        "황키위",
    ],
    classes: &[
        (7, "모닝 리포머", "솔잎", 6),
        (10, "체어 & 바렐", "단풍", 5),
        (18, "리포머 기초", "솔잎", 6),
        (19, "리포머 중급", "단풍", 5),
    ],
};
pub(super) const RIVER: SampleStudio = SampleStudio {
    slug: "river",
    name: "강변 요가 & 필라테스",
    first_phone_suffix: 200,
    roles: &[Role::Owner, Role::Member],
    people: &[
        "남강변",
        "김구름",
        "이노을",
        "박이슬",
        "최바람",
        "정안개",
        "강여울",
        "조물결",
        "윤새벽",
        "장눈꽃",
        "임단비",
    ],
    classes: &[(9, "아침 빈야사", "갈대", 8), (12, "점심 매트 필라테스", "버들", 5), (20, "저녁 인요가", "갈대", 6)],
};
/// The module `forest` generates its classes and its other members.
pub(super) const FOREST: SampleStudio = SampleStudio {
    slug: "forest",
    name: "숲속 필라테스",
    first_phone_suffix: 300,
    people: &["임숲속", "문새벽", "송자작", "배느티", "백편백", "유버들", "한도토리"],
    roles: &[
        Role::Owner,
        Role::FrontDesk,
        Role::Instructor,
        Role::Instructor,
        Role::Instructor,
        Role::Instructor,
        Role::Member,
    ],
    classes: &[],
};

impl SampleStudio {
    pub fn format_phone(&self, person_index: usize) -> String {
        format!("010-0000-{:04}", self.first_phone_suffix + person_index)
    }

    pub async fn load_studio(&self, db: &Database) -> Result<Arc<Studio>> {
        Ok(sign_in::resolve_request_context(db, self.slug, None).await?.studio)
    }

    pub async fn load_caller(&self, tx: &mut StudioTx, person_index: usize) -> Result<Caller> {
        sign_in::impersonate_by_phone(tx, &validation::parse_phone("phone", &self.format_phone(person_index))?).await
    }

    pub async fn load_owner(&self, tx: &mut StudioTx) -> Result<Staff> {
        self.load_staff(tx, 0).await
    }

    pub async fn load_staff(&self, tx: &mut StudioTx, person_index: usize) -> Result<Staff> {
        self.load_caller(tx, person_index).await?.as_staff().ok_or(Error::NotFound)
    }

    pub async fn load_member(&self, tx: &mut StudioTx, person_index: usize) -> Result<Member> {
        self.load_caller(tx, person_index).await?.as_member().ok_or(Error::NotFound)
    }
}
