//! The rules of `docs/concepts/rentals.md`. It shares no code with the product, and keeps no count per date: what is left on a
//! date is derived from the rentals each time.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use crate::simulation::{DAY, HOUR, MINUTE};

/// Days since the simulation's first day.
pub type Day = i64;

const MAX_DAYS: i64 = 366;
const UNDO_WINDOW: i64 = 168 * HOUR;

#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Status {
    Pending,
    Confirmed,
    CheckedIn,
    CheckedOut,
    Cancelled,
    Lapsed,
    Merged,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Caller {
    Owner,
    Member(usize),
}

/// What a change of dates does to their stock or their price.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Override {
    Keep,
    Set(i64),
    Reset,
}

#[derive(Clone, Debug, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Operation {
    Rent { caller: Caller, member_index: usize, type_index: usize, days: Range<Day>, expected_price: Option<i64> },
    Confirm { index: usize, expected_price: Option<i64> },
    CheckIn { index: usize },
    CheckOut { index: usize },
    UndoCheckOut { index: usize },
    Extend { caller: Caller, index: usize, to: Day, expected_price: Option<i64> },
    Cancel { caller: Caller, index: usize },
    Refund { index: usize, amount: Option<i64> },
    ChangeType { type_index: usize, stock: Option<i64>, price: Option<i64>, is_retired: Option<bool> },
    ChangeDates { type_index: usize, days: Range<Day>, stock: Override, price: Override },
    SetActive { member_index: usize, is_active: bool },
}

#[derive(Clone, Debug, Default)]
pub struct RentalType {
    pub stock: i64,
    pub price: i64,
    pub is_retired: bool,
    pub own_stocks: BTreeMap<Day, i64>,
    pub own_prices: BTreeMap<Day, i64>,
}

#[derive(Clone, Debug)]
pub struct Rental {
    pub member_index: usize,
    pub type_index: usize,
    pub status: Status,
    pub days: Range<Day>,
    pub price: i64,
    pub lapses_at: i64,
    /// True for a lapsed request whose days the worker has yet to free.
    awaits_worker: bool,
    checked_out_at: i64,
    pub merged_into: Option<usize>,
    pub refund_due: i64,
    pub refunded: Option<i64>,
}

/// The predicted response. The manual gives no precedence among errors, so any of `error_codes` is correct.
#[derive(Debug, Default)]
pub struct Prediction {
    pub error_codes: BTreeSet<&'static str>,
    /// The rental that a success returns.
    pub rental_index: Option<usize>,
    pub added_price: Option<i64>,
    /// The special rules that a success went through.
    pub cases: BTreeSet<&'static str>,
}

#[derive(Clone)]
pub struct Model {
    /// Seconds since the first day began, on the studio's clock.
    pub now: i64,
    pub pending_hours: i64,
    pub types: Vec<RentalType>,
    /// The oldest first.
    pub rentals: Vec<Rental>,
    pub inactive_members: BTreeSet<usize>,
}

impl RentalType {
    pub fn get_stock(&self, day: Day) -> i64 {
        self.own_stocks.get(&day).copied().unwrap_or(self.stock)
    }

    pub fn sum_prices(&self, days: Range<Day>) -> i64 {
        days.map(|day| self.own_prices.get(&day).copied().unwrap_or(self.price)).sum()
    }
}

impl Rental {
    pub fn is_active(&self) -> bool {
        matches!(self.status, Status::Pending | Status::Confirmed | Status::CheckedIn)
    }

    pub fn is_overdue(&self, today: Day) -> bool {
        self.status == Status::CheckedIn && self.days.end < today
    }

    pub fn can_undo_check_out(&self, now: i64) -> bool {
        self.status == Status::CheckedOut && now < self.checked_out_at + UNDO_WINDOW
    }

    /// `day` is today or later.
    fn reserves(&self, day: Day) -> bool {
        (self.is_active() || self.awaits_worker) && self.days.contains(&day)
    }
}

impl Prediction {
    fn reject_if(&mut self, condition: bool, code: &'static str) {
        self.error_codes.extend(condition.then_some(code));
    }

    fn check_price(&mut self, expected_price: Option<i64>, price: i64) {
        self.reject_if(expected_price.is_some_and(|expected| expected != price), "price_changed");
    }
}

impl Model {
    pub fn get_today(&self) -> Day {
        self.now / DAY
    }

    /// What is left on `day`, which is today or later.
    pub fn count_available(&self, type_index: usize, day: Day) -> i64 {
        let taken =
            self.count_rentals(type_index, |rental| rental.reserves(day) || rental.is_overdue(self.get_today()));
        (self.types[type_index].get_stock(day) - taken).max(0)
    }

    pub fn advance(&mut self, seconds: i64) {
        self.now += seconds;
        for rental in &mut self.rentals {
            if rental.status == Status::Pending && rental.lapses_at <= self.now {
                (rental.status, rental.awaits_worker) = (Status::Lapsed, true);
            }
        }
    }

    /// No request lapses in a suspension, and each gets all of its time again afterwards.
    pub fn suspend(&mut self, seconds: i64) {
        self.now += seconds;
        let lapses_at = self.calculate_deadline();
        self.rentals.iter_mut().for_each(|rental| rental.lapses_at = lapses_at);
    }

    pub fn run_worker(&mut self) {
        self.rentals.iter_mut().for_each(|rental| rental.awaits_worker = false);
    }

    /// Applies `operation` unless it is rejected.
    pub fn apply(&mut self, operation: &Operation) -> Prediction {
        let (mut next, mut prediction) = (self.clone(), Prediction::default());
        next.apply_unchecked(operation.clone(), &mut prediction);
        if prediction.error_codes.is_empty() {
            *self = next;
        }
        prediction
    }

    fn apply_unchecked(&mut self, operation: Operation, prediction: &mut Prediction) {
        let today = self.get_today();
        match operation {
            Operation::Rent { caller, member_index, type_index, days, expected_price } => {
                let is_valid = today <= days.start && (1..=MAX_DAYS).contains(&(days.end - days.start));
                let price = self.types[type_index].sum_prices(days.clone());
                prediction.reject_if(!is_valid, "invalid_input");
                prediction.reject_if(self.types[type_index].is_retired, "not_found");
                prediction.reject_if(self.is_sold_out(type_index, days.clone()), "sold_out");
                prediction.reject_if(self.inactive_members.contains(&member_index), "member_inactive");
                prediction.check_price(expected_price, price);
                self.rentals.push(Rental {
                    member_index,
                    type_index,
                    status: if caller == Caller::Owner { Status::Confirmed } else { Status::Pending },
                    days,
                    price,
                    lapses_at: self.calculate_deadline(),
                    awaits_worker: false,
                    checked_out_at: 0,
                    merged_into: None,
                    refund_due: 0,
                    refunded: None,
                });
                prediction.rental_index = Some(self.rentals.len() - 1);
            }
            Operation::Confirm { index, expected_price } => {
                let rental = self.select_rental(Caller::Owner, index, &[Status::Pending], prediction);
                prediction.reject_if(rental.days.end <= today, "rental_days_over");
                prediction.check_price(expected_price, rental.price);
                rental.status = Status::Confirmed;
            }
            Operation::CheckIn { index } => {
                self.check_unit_available(index, prediction);
                let rental = self.select_rental(Caller::Owner, index, &[Status::Confirmed], prediction);
                prediction.reject_if(!rental.days.contains(&today), "outside_rental_dates");
                rental.status = Status::CheckedIn;
            }
            Operation::CheckOut { index } => {
                let now = self.now;
                let rental = self.select_rental(Caller::Owner, index, &[Status::CheckedIn], prediction);
                (rental.status, rental.checked_out_at) = (Status::CheckedOut, now);
            }
            Operation::UndoCheckOut { index } => {
                let rental = &self.rentals[index];
                prediction.reject_if(!rental.can_undo_check_out(self.now), "wrong_rental_state");
                prediction.reject_if(self.is_sold_out(rental.type_index, rental.days.clone()), "sold_out");
                prediction.reject_if(self.inactive_members.contains(&rental.member_index), "member_inactive");
                self.check_unit_available(index, prediction);
                self.select_rental(Caller::Owner, index, &[Status::CheckedOut], prediction).status = Status::CheckedIn;
            }
            Operation::Extend { caller, index, to, expected_price } => {
                let statuses: &[_] = match caller {
                    Caller::Owner => &[Status::Pending, Status::Confirmed, Status::CheckedIn],
                    Caller::Member(_) => &[Status::Pending],
                };
                let Rental { type_index, days, .. } = self.select_rental(caller, index, statuses, prediction).clone();
                let added_price = self.types[type_index].sum_prices(days.end..to);
                prediction.reject_if(to <= days.end || to > days.start.max(today) + MAX_DAYS, "invalid_input");
                prediction.check_price(expected_price, added_price);
                prediction.cases.extend(self.rentals[index].is_overdue(today).then_some("overdue"));
                // It does not count against its own extension.
                let mut rental = self.rentals.remove(index);
                prediction.reject_if(self.is_sold_out(type_index, days.end..to), "sold_out");
                (rental.days.end, rental.price) = (to, rental.price + added_price);
                self.rentals.insert(index, rental);
                prediction.added_price = Some(added_price);
            }
            Operation::Cancel { caller, index } => {
                let rental = self.select_rental(caller, index, &[Status::Pending, Status::Confirmed], prediction);
                if rental.status == Status::Confirmed {
                    prediction.reject_if(caller != Caller::Owner && rental.days.start <= today, "wrong_rental_state");
                    rental.refund_due = rental.price;
                }
                rental.status = Status::Cancelled;
            }
            Operation::Refund { index, amount } => {
                let rental = self.select_rental(Caller::Owner, index, &[Status::Cancelled], prediction);
                let amount = amount.unwrap_or(rental.price);
                prediction.reject_if(rental.refund_due == 0, "wrong_rental_state");
                prediction.reject_if(!(0..=rental.price).contains(&amount), "invalid_input");
                (rental.refund_due, rental.refunded) = (0, Some(amount));
            }
            Operation::ChangeType { type_index, stock, price, is_retired } => {
                let rental_type = &mut self.types[type_index];
                (rental_type.stock, rental_type.price) =
                    (stock.unwrap_or(rental_type.stock), price.unwrap_or(rental_type.price));
                rental_type.is_retired = is_retired.unwrap_or(rental_type.is_retired);
                self.check_stock_covers_reserved(type_index, prediction);
            }
            Operation::ChangeDates { type_index, days, stock, price } => {
                prediction.reject_if((stock, price) == (Override::Keep, Override::Keep), "invalid_input");
                let RentalType { own_stocks, own_prices, .. } = &mut self.types[type_index];
                for (values, change) in [(own_stocks, stock), (own_prices, price)] {
                    match change {
                        Override::Keep => {}
                        Override::Set(value) => values.extend(days.clone().map(|day| (day, value))),
                        Override::Reset => values.retain(|day, _| !days.contains(day)),
                    }
                }
                self.check_stock_covers_reserved(type_index, prediction);
            }
            Operation::SetActive { member_index, is_active: true } => {
                self.inactive_members.remove(&member_index);
            }
            Operation::SetActive { member_index, is_active: false } => {
                let has_rental =
                    self.rentals.iter().any(|rental| rental.member_index == member_index && rental.is_active());
                prediction.reject_if(has_rental, "has_upcoming_places");
                self.inactive_members.insert(member_index);
            }
        }
        self.merge_renewals(prediction);
    }

    /// Returns the rental that the operation names, after checking that `caller` may act on it in its status.
    fn select_rental(
        &mut self,
        caller: Caller,
        index: usize,
        statuses: &[Status],
        prediction: &mut Prediction,
    ) -> &mut Rental {
        let rental = &mut self.rentals[index];
        prediction.reject_if(![Caller::Owner, Caller::Member(rental.member_index)].contains(&caller), "not_found");
        prediction.reject_if(!statuses.contains(&rental.status), "wrong_rental_state");
        prediction.rental_index = Some(index);
        rental
    }

    fn merge_renewals(&mut self, prediction: &mut Prediction) {
        let mut renewal_indexes: Vec<_> =
            (0..self.rentals.len()).filter(|index| self.rentals[*index].status == Status::Confirmed).collect();
        renewal_indexes.sort_by_key(|index| self.rentals[*index].days.start);
        for renewal_index in renewal_indexes {
            let Rental { member_index, type_index, days, price, .. } = self.rentals[renewal_index].clone();
            let find_continued = |status| {
                self.rentals.iter().position(|rental| {
                    (rental.member_index, rental.type_index, rental.days.end, rental.status)
                        == (member_index, type_index, days.start, status)
                })
            };
            let Some(index) = find_continued(Status::CheckedIn).or(find_continued(Status::Confirmed)) else { continue };
            self.rentals[index].days.end = days.end;
            self.rentals[index].price += price;
            self.rentals[renewal_index].status = Status::Merged;
            self.rentals[renewal_index].merged_into = Some(index);
            if prediction.rental_index == Some(renewal_index) {
                prediction.rental_index = Some(index);
            }
            prediction.cases.insert("renewal");
        }
    }

    fn check_unit_available(&self, index: usize, prediction: &mut Prediction) {
        let type_index = self.rentals[index].type_index;
        let out_count = self.count_rentals(type_index, |rental| rental.status == Status::CheckedIn);
        prediction.reject_if(out_count >= self.types[type_index].get_stock(self.get_today()), "not_back_yet");
    }

    fn check_stock_covers_reserved(&self, type_index: usize, prediction: &mut Prediction) {
        let last_return_day = self.rentals.iter().map(|rental| rental.days.end).max().unwrap_or(0);
        let is_short = (self.get_today()..last_return_day).any(|day| {
            self.types[type_index].get_stock(day) < self.count_rentals(type_index, |rental| rental.reserves(day))
        });
        prediction.reject_if(is_short, "stock_below_reserved");
    }

    /// A day that has passed is never sold out.
    pub fn is_sold_out(&self, type_index: usize, days: Range<Day>) -> bool {
        days.filter(|day| *day >= self.get_today()).any(|day| self.count_available(type_index, day) == 0)
    }

    fn count_rentals(&self, type_index: usize, predicate: impl Fn(&Rental) -> bool) -> i64 {
        self.rentals.iter().filter(|rental| rental.type_index == type_index && predicate(rental)).count() as i64
    }

    fn calculate_deadline(&self) -> i64 {
        (self.now + self.pending_hours * HOUR + MINUTE - 1) / MINUTE * MINUTE
    }
}
