//! Generates random operations. Most are valid for their rental's status, and the rest are likely to be rejected.

use rand::{
    RngExt,
    rngs::StdRng,
    seq::{IndexedRandom, IteratorRandom},
};

use super::{
    MEMBER_COUNT,
    model::{Caller, Day, Model, Operation, Override, Rental, Status},
};
use crate::simulation::{DAY, HOUR};

/// This member makes no request, so that deactivation, which ends a member's sessions, needs no new sign-in.
const DESK_MEMBER_INDEX: usize = MEMBER_COUNT - 1;
const PRICES: [i64; 5] = [0, 500, 1000, 1700, 150_000];

pub fn generate_operation(rng: &mut StdRng, model: &Model) -> Operation {
    let (today, type_index) = (model.get_today(), rng.random_range(0..model.types.len()));
    let operation = match rng.random_range(0..100) {
        0..18 => None,
        // A renewal of a rental, or a rental that it may come to renew.
        18..28 => choose_rental(rng, model, Rental::is_active).map(|(_, rental)| {
            let from = if rng.random_ratio(3, 4) { rental.days.end } else { rental.days.end + 1 };
            generate_rent(rng, model, rental.member_index, rental.type_index, from)
        }),
        28..40 => choose_rental(rng, model, |rental| rental.status == Status::Pending).map(|(index, rental)| {
            Operation::Confirm { index, expected_price: generate_expected_price(rng, rental.price) }
        }),
        40..42 => choose_rental(rng, model, |rental| rental.status == Status::Confirmed)
            .map(|(index, _)| Operation::CheckIn { index }),
        42..53 => {
            choose_rental(rng, model, |rental| rental.status == Status::Confirmed && rental.days.contains(&today))
                .map(|(index, _)| Operation::CheckIn { index })
        }
        53..61 => choose_rental(rng, model, |rental| rental.status == Status::CheckedIn)
            .map(|(index, _)| Operation::CheckOut { index }),
        61..63 => choose_rental(rng, model, |rental| {
            rental.can_undo_check_out(model.now) && model.is_sold_out(rental.type_index, rental.days.clone())
        })
        .map(|(index, _)| Operation::UndoCheckOut { index }),
        // `now - DAY` includes check-outs that are up to a day too old.
        63..67 => choose_rental(rng, model, |rental| rental.can_undo_check_out(model.now - DAY))
            .map(|(index, _)| Operation::UndoCheckOut { index }),
        67..71 => choose_rental(rng, model, |rental| rental.is_overdue(today))
            .map(|(index, _)| generate_extension(rng, model, index)),
        71..78 => choose_rental(rng, model, Rental::is_active).map(|(index, _)| generate_extension(rng, model, index)),
        78..85 => choose_rental(rng, model, |rental| matches!(rental.status, Status::Pending | Status::Confirmed))
            .map(|(index, rental)| Operation::Cancel { caller: choose_caller(rng, rental), index }),
        85..89 => choose_rental(rng, model, |rental| rental.refund_due > 0).map(|(index, rental)| {
            let amounts = [None, Some(0), Some(rental.price / 2), Some(rental.price), Some(rental.price + 1)];
            Operation::Refund { index, amount: *amounts.choose(rng).unwrap() }
        }),
        89..93 => Some(Operation::ChangeType {
            type_index,
            stock: rng.random_bool(0.5).then(|| rng.random_range(1..=4)),
            price: rng.random_bool(0.5).then(|| *PRICES.choose(rng).unwrap()),
            is_retired: Some(!model.types[type_index].is_retired && rng.random_ratio(1, 8)),
        }),
        93..98 => {
            let from = today + rng.random_range(0..5);
            let (stock, price) = (rng.random_range(0..=4), *PRICES.choose(rng).unwrap());
            let [stock, price] = [stock, price]
                .map(|value| *[Override::Keep, Override::Set(value), Override::Reset].choose(rng).unwrap());
            Some(Operation::ChangeDates { type_index, days: from..from + rng.random_range(1..4), stock, price })
        }
        _ => Some(Operation::SetActive { member_index: DESK_MEMBER_INDEX, is_active: rng.random_ratio(1, 3) }),
    };
    operation.unwrap_or_else(|| {
        let from = today + [-1, 0, 0, 0, 0, 1, 1, 2, 3, 5].choose(rng).unwrap();
        let member_index = rng.random_range(0..MEMBER_COUNT);
        generate_rent(rng, model, member_index, type_index, from)
    })
}

/// Returns a number of seconds. Some end at midnight or at a request's deadline, or one second before it.
pub fn generate_duration(rng: &mut StdRng, model: &Model) -> i64 {
    let deadlines =
        model.rentals.iter().filter(|rental| rental.status == Status::Pending).map(|rental| rental.lapses_at);
    let next_midnight = (model.get_today() + 1) * DAY;
    let boundary = match rng.random_range(0..4) {
        0 => deadlines.min().unwrap_or(next_midnight),
        1 => next_midnight,
        _ => return rng.random_range(1..30 * HOUR),
    };
    boundary - model.now - rng.random_range(0..=1)
}

fn generate_rent(rng: &mut StdRng, model: &Model, member_index: usize, type_index: usize, from: Day) -> Operation {
    let day_count = if rng.random_ratio(1, 25) { *[0, 367].choose(rng).unwrap() } else { rng.random_range(1..=3) };
    let is_by_owner = member_index == DESK_MEMBER_INDEX || rng.random_ratio(1, 4);
    let caller = if is_by_owner { Caller::Owner } else { Caller::Member(member_index) };
    let days = from..from + day_count;
    let expected_price = generate_expected_price(rng, model.types[type_index].sum_prices(days.clone()));
    Operation::Rent { caller, member_index, type_index, days, expected_price }
}

fn generate_extension(rng: &mut StdRng, model: &Model, index: usize) -> Operation {
    let rental = &model.rentals[index];
    let to = match rng.random_range(0..20) {
        0 => rental.days.end,
        1 => rental.days.start.max(model.get_today()) + 367,
        _ => rental.days.end + rng.random_range(1..=3),
    };
    let expected_price = generate_expected_price(rng, model.types[rental.type_index].sum_prices(rental.days.end..to));
    Operation::Extend { caller: choose_caller(rng, rental), index, to, expected_price }
}

fn generate_expected_price(rng: &mut StdRng, price: i64) -> Option<i64> {
    rng.random_bool(0.5).then(|| price + i64::from(rng.random_ratio(1, 6)))
}

fn choose_rental<'a>(
    rng: &mut StdRng,
    model: &'a Model,
    is_suitable: impl Fn(&Rental) -> bool,
) -> Option<(usize, &'a Rental)> {
    let (rentals, is_any_status) = (model.rentals.iter().enumerate().rev(), rng.random_ratio(1, 6));
    rentals.filter(|(_, rental)| is_any_status || is_suitable(rental)).take(20).choose(rng)
}

fn choose_caller(rng: &mut StdRng, rental: &Rental) -> Caller {
    match rng.random_range(0..10) {
        0 => Caller::Member(rng.random_range(0..DESK_MEMBER_INDEX)),
        1..5 if rental.member_index != DESK_MEMBER_INDEX => Caller::Member(rental.member_index),
        _ => Caller::Owner,
    }
}
