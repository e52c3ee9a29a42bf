use super::{
    ledger::{Posting, post_ledger_entry},
    purchase::Purchase,
    validity::{count_days, count_valid_days},
};
use crate::prelude::*;

pub(crate) const MAX_USES: i32 = 10_000;
const MAX_PRICE: i64 = 1_000_000_000;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, Object)]
pub struct NewPass {
    pub name: String,
    /// 1 to 10,000 uses. Required unless the pass is unlimited.
    pub total: Option<i32>,
    #[serde(default)]
    #[oai(default)]
    pub unlimited: bool,
    /// Restricts the pass to one lesson kind.
    pub kind: Option<LessonKind>,
    /// Restricts it to lessons of these categories, which must be of `kind` if that is given.
    #[serde(default)]
    #[oai(default)]
    pub category_ids: Vec<CategoryId>,
    pub starts_on: NaiveDate,
    /// The last day on which it is valid.
    pub ends_on: NaiveDate,
    /// The price that the member paid, in won, if known.
    pub price: Option<i64>,
    /// The maximum number of confirmed bookings that the pass pays for per day.
    pub per_day: Option<i32>,
    /// The maximum number of confirmed bookings that the pass pays for per week, Monday to Sunday.
    pub per_week: Option<i32>,
}

/// Stores a new pass. Its opening balance is its ledger's first entry.
///
/// For a new purchase, `days` is derived from its dates, and each imported hold gets an adjustment. A pass that
/// succeeds another in a merge keeps that pass's `purchase_id`, and with it the terms and adjustments.
pub(crate) fn insert_pass(
    tx: &mut StudioTx,
    mut pass: pass::Model,
    opening_posting: Posting,
    audit: AuditContext,
) -> Locked<pass::Model> {
    let is_new_purchase = pass.purchase_id == pass.id;
    if is_new_purchase {
        pass.days = count_valid_days(DateRange { from: pass.starts_on, through: pass.ends_on }, &pass.holds.0);
    }
    let mut pass = tx.insert(pass);
    if is_new_purchase {
        let mut purchase = Purchase { pass: &*pass, adjustments: Vec::new() };
        for dates in &pass.holds.0 {
            let hold = tx.insert(purchase.draft_hold(*dates, audit));
            purchase.adjustments.push(hold.into_inner());
        }
    }
    audit_log::record_event(tx, Event::PassIssued, &pass, audit);
    post_ledger_entry(tx, &mut pass, opening_posting, audit);
    pass
}

impl NewPass {
    /// Validates the request and returns the pass model, with no ledger entries. The caller validates the categories.
    pub(crate) fn to_model(&self, studio_id: StudioId, member_id: PersonId) -> Result<pass::Model> {
        let (name, total) = (validation::parse_name("name", &self.name)?, validate_total(self.total, self.unlimited)?);
        let (starts_on, ends_on) =
            (validation::check_date("starts_on", self.starts_on)?, validation::check_date("ends_on", self.ends_on)?);
        if ends_on < starts_on {
            return Err(ValidationErrorKind::BeforeStart.at("ends_on"));
        }
        let id = PassId::generate();
        Ok(pass::Model {
            studio_id,
            id,
            purchase_id: id,
            member_id,
            name,
            kind: self.kind,
            category_ids: self.category_ids.clone(),
            total,
            is_total_known: true,
            balance: 0,
            entries: 0,
            posted_at: None,
            starts_on,
            ends_on,
            days: count_days(DateRange { from: starts_on, through: ends_on }),
            is_renewable: true,
            price: validate_price("price", self.price)?.map(Money),
            per_day: validate_booking_limit("per_day", self.per_day)?,
            per_week: validate_booking_limit("per_week", self.per_week)?,
            holds: pass::Holds::default(),
            closed_on: None,
            refund: None,
            moved_to: None,
            is_voided: false,
        })
    }
}

pub(super) fn validate_total(total: Option<i32>, unlimited: bool) -> Result<Option<i32>> {
    match (total, unlimited) {
        (Some(total), false) => validation::check_range("total", total, 1..=MAX_USES).map(Some),
        (None, true) => Ok(None),
        (None, false) => Err(ValidationErrorKind::Required.at("total")),
        (Some(_), true) => Err(ValidationErrorKind::UnlimitedWithTotal.at("total")),
    }
}

pub(crate) fn validate_price<T: Copy + Into<i64>>(field: &'static str, amount: Option<T>) -> Result<Option<T>> {
    amount.map(|amount| validation::check_range(field, amount.into(), 0..=MAX_PRICE).map(|_| amount)).transpose()
}

pub(super) fn validate_booking_limit(field: &'static str, booking_count: Option<i32>) -> Result<Option<i32>> {
    booking_count.map(|booking_count| validation::check_range(field, booking_count, 1..=100)).transpose()
}
