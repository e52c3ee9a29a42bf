//! The staff, rooms, categories, services and pass types.

use binjari_domain::{
    Error, Result, appointments,
    appointments::{BandDay, HoursChange, NewService},
    kernel::{Staff, StudioTx},
    passes,
    passes::NewPassType,
    schedule,
    schedule::{NewCategory, NewResource},
    workflows::{
        staff,
        staff::{NewStaff, StaffRole},
    },
};
use binjari_entity::{CategoryId, Language, LessonKind, PassTypeId, ResourceId, ResourceKind, ServiceId};
use serde_json::json;

use super::{
    personas::Program,
    timetable::{
        CLASS_CAPACITY, CLASS_ROOM, DESK_PERSON_INDEX, FIRST_INSTRUCTOR_PERSON_INDEX, INSTRUCTOR_COUNT, LESSON_MINUTES,
    },
};
use crate::demo::samples::FOREST;

pub(super) struct ProductTerms {
    pub name: &'static str,
    pub seat_count: i32,
    pub use_count: i32,
    pub day_count: i32,
    price: i64,
    kind: LessonKind,
    room: Option<&'static str>,
}

/// In the order of [`Program`].
const PRODUCTS: [ProductTerms; 3] = [
    ProductTerms {
        name: "6:1",
        seat_count: CLASS_CAPACITY,
        use_count: 20,
        day_count: 90,
        price: 440_000,
        kind: LessonKind::Group,
        room: Some(CLASS_ROOM),
    },
    ProductTerms {
        name: "1:1",
        seat_count: 1,
        use_count: 10,
        day_count: 90,
        price: 750_000,
        kind: LessonKind::Private,
        room: None,
    },
    ProductTerms {
        name: "듀엣",
        seat_count: 2,
        use_count: 10,
        day_count: 90,
        price: 450_000,
        kind: LessonKind::Private,
        room: Some("프라이빗룸"),
    },
];

/// A category, with the pass type that pays for it.
pub(super) struct Product {
    pub terms: &'static ProductTerms,
    pub category_id: CategoryId,
    pub pass_type_id: PassTypeId,
    /// `None` for classes.
    pub service_id: Option<ServiceId>,
    pub room_id: Option<ResourceId>,
}

pub(super) struct Instructor {
    pub staff: Staff,
    pub resource_id: ResourceId,
}

pub(super) struct Catalog {
    pub owner: Staff,
    pub desk: Staff,
    pub instructors: Vec<Instructor>,
    products: Vec<Product>,
}

impl Catalog {
    pub async fn create(tx: &mut StudioTx) -> Result<Self> {
        let owner = FOREST.load_owner(tx).await?;
        let mut products = Vec::new();
        for terms in &PRODUCTS {
            products.push(create_product(tx, owner, terms).await?);
        }
        let desk = add_staff(tx, owner, DESK_PERSON_INDEX, StaffRole::FrontDesk).await?;
        let mut instructors = Vec::new();
        for person_index in (FIRST_INSTRUCTOR_PERSON_INDEX..).take(INSTRUCTOR_COUNT) {
            let staff = add_staff(tx, owner, person_index, StaffRole::Instructor).await?;
            let resource_id = staff.resource_id().ok_or(Error::NotFound)?;
            appointments::save_hours(tx, owner.authorize()?, (resource_id, None), &build_hours(&products)?).await?;
            instructors.push(Instructor { staff, resource_id });
        }
        Ok(Self { owner, desk, instructors, products })
    }

    pub fn get_product(&self, program: Program) -> &Product {
        &self.products[program as usize]
    }
}

async fn add_staff(tx: &mut StudioTx, owner: Staff, person_index: usize, role: StaffRole) -> Result<Staff> {
    let (name, phone) = (FOREST.people[person_index].into(), FOREST.format_phone(person_index));
    let invitation = NewStaff { name, phone, role, resource_id: None, grants: None };
    staff::add_staff(tx, owner.authorize()?, &invitation, Language::Ko).await?;
    FOREST.load_staff(tx, person_index).await
}

async fn create_product(tx: &mut StudioTx, owner: Staff, terms: &'static ProductTerms) -> Result<Product> {
    let category = NewCategory { name: terms.name.into(), kind: terms.kind };
    let category_id = schedule::create_category(tx, owner.authorize()?, &category).await?.id;
    let pass_type = NewPassType {
        name: format!("{} {}회", terms.name, terms.use_count),
        total: Some(terms.use_count),
        unlimited: false,
        kind: Some(terms.kind),
        category_ids: vec![category_id],
        days: terms.day_count,
        price: Some(terms.price),
        per_day: None,
        per_week: None,
    };
    let pass_type_id = passes::create_pass_type(tx, owner.authorize()?, &pass_type).await?.id;
    let mut product = Product { terms, category_id, pass_type_id, service_id: None, room_id: None };
    if let Some(name) = terms.room {
        let room = NewResource { name: name.into(), kind: Some(ResourceKind::Room) };
        product.room_id = Some(schedule::add_resource(tx, owner.authorize()?, &room).await?.id);
    }
    if terms.kind == LessonKind::Private {
        let service = NewService {
            name: format_service_name(terms),
            minutes: LESSON_MINUTES,
            seat_count: Some(terms.seat_count),
            room_id: product.room_id,
            category_id: Some(category_id),
        };
        product.service_id = Some(appointments::add_service(tx, owner.authorize()?, &service).await?.id);
    }
    Ok(product)
}

pub(super) fn format_service_name(terms: &ProductTerms) -> String {
    format!("{} 레슨", terms.name)
}

/// Every afternoon, for every service.
fn build_hours(products: &[Product]) -> Result<HoursChange> {
    let service_ids: Vec<_> = products.iter().filter_map(|product| product.service_id).collect();
    let build_band =
        |day| json!({ "day": day, "from": "13:00", "to": "18:00", "service_ids": service_ids, "concurrent": 1 });
    let bands = serde_json::from_value(BandDay::ALL[..7].iter().map(build_band).collect())?;
    Ok(HoursChange { version: 0, bands: Some(bands) })
}
