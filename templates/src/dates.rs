//! A filter for each date format: `{{ class.starts_at | time }}`.
//!
//! The pattern is the catalog's `format-<filter>`. An instant is shown in the template's `zone`.

use anyhow::Result;
use binjari_entity::{Instant, Language};
use chrono::{Locale, NaiveDate, NaiveTime, format::StrftimeItems};
use chrono_tz::Tz;
use tera::{Error, Kwargs, State, Tera, TeraResult};

use crate::translator::Translator;

const FILTERS: [&str; 9] = ["time", "weekday", "day_number", "day", "month", "date", "moment", "deadline", "iso_day"];

pub(crate) fn register_date_filters(tera: &mut Tera, translator: &Translator, language: Language) -> Result<()> {
    let locale = match language {
        Language::Ko => Locale::ko_KR,
        Language::En => Locale::en_GB,
    };
    for filter in FILTERS {
        let pattern = translator.translate(&format!("format-{filter}"), &serde_json::Value::Null)?;
        let pattern = StrftimeItems::new_with_locale(&pattern, locale).parse_to_owned()?;
        tera.register_filter(filter, move |value: &str, _: Kwargs, state: &State| -> TeraResult<String> {
            Ok(parse_local_time(value, state)?.format_localized_with_items(pattern.iter(), locale).to_string())
        });
    }
    Ok(())
}

/// Returns the studio's local time labelled as UTC, because chrono localizes only zoned times.
fn parse_local_time(value: &str, state: &State) -> TeraResult<Instant> {
    if !value.contains('T') {
        return Ok(value.parse::<NaiveDate>().map_err(Error::message)?.and_time(NaiveTime::MIN).and_utc());
    }
    let zone: String = state
        .get("zone")?
        .ok_or_else(|| Error::message("formatting an instant requires `zone` in the template context"))?;
    let zone: Tz = zone.parse().map_err(Error::message)?;
    Ok(value.parse::<Instant>().map_err(Error::message)?.with_timezone(&zone).naive_local().and_utc())
}
