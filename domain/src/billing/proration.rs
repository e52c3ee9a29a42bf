//! Prorates a month's fee and included text messages by day across the studio's plans in that month.

use std::mem;

use super::{plan::Plan, usage::DayUsage};
use crate::{kernel::get_month_start, prelude::*};

/// A plan that was replaced. The day `replaced_on` belongs to the next plan.
#[derive(Serialize, Deserialize)]
pub(super) struct EarlierPlan {
    replaced_on: NaiveDate,
    terms: Plan,
}

/// A studio's plans since the first day that has no statement.
pub(super) struct PlanHistory {
    /// In chronological order.
    pub earlier: Vec<EarlierPlan>,
    pub current: Plan,
}

/// The fee for consecutive days on one plan.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Object)]
pub struct FeeLine {
    pub plan_name: String,
    pub from: NaiveDate,
    pub through: NaiveDate,
    /// In won.
    pub fee: i64,
}

pub(super) struct SmsCharge {
    pub extra_count: i64,
    pub fee: i64,
}

impl PlanHistory {
    pub fn from_studio(studio: &entity::studio::Model) -> Result<Self> {
        Ok(Self { earlier: Vec::deserialize(&studio.earlier_plans)?, current: Plan::deserialize(&studio.plan)? })
    }

    /// Makes `plan` the current plan from `today` on. Every earlier month must have its statement, since only this
    /// month's changes are kept.
    pub fn replace_current(&mut self, plan: Plan, today: NaiveDate) {
        self.earlier.push(EarlierPlan { replaced_on: today, terms: mem::replace(&mut self.current, plan) });
        self.earlier.retain(|plan| plan.replaced_on > get_month_start(today));
        // A plan that was set and replaced on the same day covers no day.
        self.earlier.dedup_by_key(|plan| plan.replaced_on);
    }

    pub fn get_plan_on(&self, day: NaiveDate) -> &Plan {
        self.earlier.iter().find(|plan| day < plan.replaced_on).map_or(&self.current, |plan| &plan.terms)
    }

    /// `billed_days` are consecutive days of a month that has `month_day_count` days.
    pub fn calculate_fees(&self, billed_days: &[NaiveDate], month_day_count: i64) -> Vec<FeeLine> {
        let periods = billed_days.chunk_by(|day, next| self.get_plan_on(*day) == self.get_plan_on(*next));
        let to_line = |days: &[NaiveDate]| {
            let plan = self.get_plan_on(days[0]);
            let fee = i64::from(plan.monthly_fee) * days.len() as i64 / month_day_count;
            FeeLine { plan_name: plan.name.clone(), from: days[0], through: days[days.len() - 1], fee }
        };
        periods.map(to_line).collect()
    }

    /// The month's included SMS count is the mean of `included_texts` over `billed_days`. It covers the earliest
    /// messages, and each later message is charged at the `text_price` of its day's plan.
    pub fn calculate_sms_charge(&self, billed_days: &[NaiveDate], usage: &[DayUsage]) -> SmsCharge {
        let included_sum: i64 = billed_days.iter().map(|day| i64::from(self.get_plan_on(*day).included_texts)).sum();
        let mut included_count = included_sum.checked_div(billed_days.len() as i64).unwrap_or(0);
        let mut charge = SmsCharge { extra_count: 0, fee: 0 };
        for day_usage in usage {
            let extra_count = (day_usage.texts - included_count).max(0);
            included_count -= day_usage.texts - extra_count;
            charge.extra_count += extra_count;
            charge.fee += extra_count * i64::from(self.get_plan_on(day_usage.day).text_price);
        }
        charge
    }
}
