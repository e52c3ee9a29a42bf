//! Which members the table lists.

use poem_openapi::Enum;
use strum::{EnumString, IntoStaticStr};

use crate::{identity::members::search_person_ids, prelude::*};

const MAX_ABSENT_DAYS: i64 = 3660;

/// A member has the first of these that applies. A pass is open from its sale through its last day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Enum, EnumString, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[oai(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum MemberStanding {
    /// Deactivated, or a walk-in.
    Inactive,
    /// The member has never had a pass, other than voided ones.
    NoPass,
    /// Every pass has ended or was refunded.
    Expired,
    /// An open pass is on hold today.
    OnHold,
    /// The open passes end within 14 days, or have at most 2 uses left.
    Ending,
    Valid,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Enum)]
#[serde(rename_all = "snake_case")]
#[oai(rename_all = "snake_case")]
pub enum StatusFilter {
    /// Neither `expired` nor `inactive`.
    Current,
    Ending,
    OnHold,
    NoPass,
    Expired,
    Inactive,
    All,
}

/// A member must match every field that is set.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Object)]
pub struct MemberFilter {
    /// A search, as in `GET /members`. Only a search lists walk-ins.
    pub q: Option<String>,
    /// Defaults to `current`, or to `all` in a search.
    pub status: Option<StatusFilter>,
    /// The assigned instructor. The nil UUID matches members who have none.
    pub instructor_id: Option<ResourceId>,
    /// The name of one of the member's open passes.
    pub pass: Option<String>,
    /// The member has had no lesson for this many days, 1 to 3,660, and has none booked.
    pub absent_days: Option<i64>,
}

/// A validated [`MemberFilter`], as the parameters of `matches.sql`.
pub(super) struct RowFilter {
    /// `None` matches every status.
    pub standings: Option<&'static [MemberStanding]>,
    /// `None` matches every member but walk-ins.
    pub person_ids: Option<Vec<PersonId>>,
    pub instructor_id: Option<ResourceId>,
    pub pass_name: Option<String>,
    pub absent_since: Option<Instant>,
}

impl StatusFilter {
    pub const ALL: [Self; 7] =
        [Self::Current, Self::Ending, Self::OnHold, Self::NoPass, Self::Expired, Self::Inactive, Self::All];

    fn list_standings(self) -> Option<&'static [MemberStanding]> {
        use MemberStanding::{Ending, Expired, Inactive, NoPass, OnHold, Valid};
        Some(match self {
            Self::Current => &[Valid, Ending, OnHold, NoPass],
            Self::Ending => &[Ending],
            Self::OnHold => &[OnHold],
            Self::NoPass => &[NoPass],
            Self::Expired => &[Expired],
            Self::Inactive => &[Inactive],
            Self::All => return None,
        })
    }
}

impl MemberFilter {
    /// Returns `status`, or its default.
    pub fn resolve_status(&self) -> StatusFilter {
        let is_search = self.q.as_deref().is_some_and(|q| !q.trim().is_empty());
        self.status.unwrap_or(if is_search { StatusFilter::All } else { StatusFilter::Current })
    }

    /// Validates the fields, and runs the search.
    pub(super) async fn resolve(&self, tx: &mut StudioTx) -> Result<RowFilter> {
        let pass_name = validation::parse_optional_name("pass", self.pass.as_deref())?;
        let absent_days = self
            .absent_days
            .map(|days| validation::check_range("absent_days", days, 1..=MAX_ABSENT_DAYS))
            .transpose()?;
        let person_ids = match validation::parse_optional_name("q", self.q.as_deref())? {
            Some(search) => Some(search_person_ids(tx, &search).await?),
            None => None,
        };
        Ok(RowFilter {
            standings: self.resolve_status().list_standings(),
            person_ids,
            instructor_id: self.instructor_id,
            pass_name,
            absent_since: absent_days.map(|days| tx.now() - TimeDelta::days(days)),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn search_covers_every_status_unless_one_is_set() {
        let resolve_status =
            |q: &str, status| MemberFilter { q: Some(q.into()), status, ..MemberFilter::default() }.resolve_status();
        assert_eq!(resolve_status(" ", None), StatusFilter::Current);
        assert_eq!(resolve_status("Kim", None), StatusFilter::All);
        assert_eq!(resolve_status("Kim", Some(StatusFilter::Expired)), StatusFilter::Expired);
    }
}
