use crate::prelude::*;

const MAX_SMS_COUNT: i32 = 10_000_000;
const MAX_MONTHLY_FEE: i32 = 100_000_000;

/// A studio's fees and SMS quotas.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Object)]
pub struct Plan {
    pub name: String,
    /// In won.
    pub monthly_fee: i32,
    /// Text messages per month included in the fee. Sign-in codes are never charged.
    pub included_texts: i32,
    /// In won, for each text message beyond `included_texts`.
    pub text_price: i32,
    pub texts_a_day: i32,
    pub texts_a_month: i32,
    pub codes_a_day: i32,
}

impl Plan {
    /// The plan of demo studios.
    pub(crate) fn unmetered() -> Self {
        Self {
            name: "Demo".into(),
            monthly_fee: 0,
            included_texts: 0,
            text_price: 0,
            texts_a_day: MAX_SMS_COUNT,
            texts_a_month: MAX_SMS_COUNT,
            codes_a_day: MAX_SMS_COUNT,
        }
    }

    pub(crate) fn validate(&self) -> Result<Self> {
        for (field, value, bounds) in [
            ("monthly_fee", self.monthly_fee, 0..=MAX_MONTHLY_FEE),
            ("included_texts", self.included_texts, 0..=MAX_SMS_COUNT),
            ("text_price", self.text_price, 0..=10_000),
            ("texts_a_day", self.texts_a_day, 1..=MAX_SMS_COUNT),
            ("texts_a_month", self.texts_a_month, self.texts_a_day..=MAX_SMS_COUNT),
            ("codes_a_day", self.codes_a_day, 1..=MAX_SMS_COUNT),
        ] {
            validation::check_range(field, value, bounds)?;
        }
        Ok(Self { name: validation::parse_name("name", &self.name)?, ..*self })
    }
}
