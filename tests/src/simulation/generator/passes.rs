//! Generates passes and changes to them.

use rand::{
    RngExt,
    seq::{IndexedRandom, IteratorRandom},
};

use super::{Generator, choose_one};
use crate::simulation::{
    Operation,
    model::{DateRange, LessonKind, PassCoverage, PassState, PassTerms, RefundCause, RefundRequest, TermsCorrection},
};

/// 99,999 does not divide evenly, so it shows the direction of each rounding.
const PRICES: [Option<i64>; 4] = [None, Some(99_999), Some(300_000), Some(1_000_000)];

impl Generator<'_> {
    pub(super) fn choose_new_pass(&mut self, member: usize) -> Operation {
        Operation::Issue(PassTerms {
            member,
            total: choose_one(self.rng, &[Some(1), Some(2), Some(3), Some(8), None]),
            starts_on: self.model.get_today() + choose_one(self.rng, &[-1, 0, 0, 0, 1]),
            day_count: choose_one(self.rng, &[1, 2, 3, 7, 14, 30]),
            price: choose_one(self.rng, &PRICES),
            coverage: self.choose_coverage(),
            per_day: choose_one(self.rng, &[None, None, None, Some(1)]),
            per_week: choose_one(self.rng, &[None, None, None, Some(2)]),
        })
    }

    pub(super) fn choose_pass_change(&mut self) -> Option<Operation> {
        let (pass, today, cancel_bookings) = (self.choose_pass()?, self.model.get_today(), self.one_in(2));
        let (chosen, cause) =
            (&self.model.passes[pass], choose_one(self.rng, &[RefundCause::Member, RefundCause::Studio]));
        Some(match self.rng.random_range(0..32) {
            0..4 if !chosen.is_closed() && !chosen.is_make_up => Operation::Renew { pass },
            0..6 => Operation::Extend { pass, days: self.rng.random_range(1..4) },
            6..7 => Operation::ExtendAll,
            7..9 => Operation::GrantBonus { pass, use_count: self.rng.random_range(1..3) },
            9..14 => {
                let from = today + self.rng.random_range(-1..4);
                Operation::Hold {
                    pass,
                    dates: DateRange { from, through: from + self.rng.random_range(0..4) },
                    cancel_bookings,
                }
            }
            14..17 => Operation::EndHold { pass, from: chosen.list_holds().choose(self.rng)?.from, cancel_bookings },
            17..22 => Operation::Reverse {
                pass,
                adjustment: (0..chosen.adjustments.len()).choose(self.rng)?,
                cancel_bookings,
            },
            22..24 => {
                let correction = TermsCorrection {
                    price: choose_one(self.rng, &PRICES).filter(|_| self.one_in(2)),
                    total: chosen.terms.total.and(choose_one(self.rng, &[None, None, Some(1), Some(2), Some(5)])),
                    starts_on: choose_one(self.rng, &[None, None, Some(today - 1), Some(today + 1)]),
                    day_count: choose_one(self.rng, &[None, None, Some(1), Some(10)]),
                    coverage: self.one_in(2).then(|| self.choose_coverage()),
                };
                Operation::CorrectTerms { pass, correction, cancel_bookings }
            }
            24..26 => {
                let before = chosen.uses? + i64::from(self.one_in(5));
                Operation::CorrectCount { pass, before, after: self.rng.random_range(0..4) }
            }
            26..27 => Operation::Void { pass, cancel_bookings },
            27..30 => Operation::QuoteRefund { pass, cause },
            _ => {
                // The highest sum allowed for the first price is 109,999.
                let amount = choose_one(self.rng, &[None, None, None, Some(0), Some(109_999), Some(110_000)]);
                let quote = self.model.quote_refund(pass, cause).ok();
                let expected_amount = quote.map(|quote| quote.amount + i64::from(self.one_in(6)));
                Operation::Refund { pass, request: RefundRequest { cause, amount, expected_amount } }
            }
        })
    }

    /// Occasionally lists a category of the other kind, which is invalid.
    fn choose_coverage(&mut self) -> PassCoverage {
        let has_list = self.one_in(3);
        PassCoverage {
            kind: choose_one(self.rng, &[None, None, None, Some(LessonKind::Group), Some(LessonKind::Private)]),
            is_listed: std::array::from_fn(|_| has_list && self.one_in(2)),
        }
    }

    /// Prefers a pass that has a following renewal or adjustments, so that changes combine.
    fn choose_pass(&mut self) -> Option<usize> {
        let (model, members) = (self.model, self.list_members());
        let mut passes: Vec<_> = (0..model.passes.len()).collect();
        passes.retain(|&pass| {
            let pass = &model.passes[pass];
            members.contains(&pass.terms.member) && !matches!(pass.state, PassState::Merged { .. })
        });
        let preference = self.rng.random_range(0..3);
        let is_preferred = |pass: &usize| match preference {
            _ if model.passes[*pass].is_closed() => false,
            0 => !model.list_following_renewals(*pass).is_empty(),
            1 => !model.passes[*pass].adjustments.is_empty(),
            _ => true,
        };
        let preferred: Vec<_> = passes.iter().copied().filter(is_preferred).collect();
        self.choose_biased(&preferred, &passes).or(passes.choose(self.rng).copied())
    }
}
