//! Every route of the product with its required role, parsed from `access.txt`.

use std::{fmt, sync::LazyLock};

use reqwest::Method;
use strum::EnumString;

const API_PREFIX: &str = "/api/v1";

#[derive(Debug)]
pub struct Route {
    pub site: Site,
    pub role: Role,
    pub method: Method,
    pub path: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Site {
    Studio,
    Console,
    Front,
}

/// Who may call a route. `Scoped<P>` limits an instructor to the lessons and members of the linked resource.
#[derive(Clone, Copy, Debug, PartialEq, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Role {
    Anyone,
    /// Members and all staff.
    SignedIn,
    /// Members, the owner and the front desk.
    MemberOrFrontDesk,
    Member,
    /// The owner, the front desk and instructors.
    Staff,
    /// The owner and instructors.
    Instructor,
    /// The owner and the front desk.
    FrontDesk,
    Owner,
    Admin,
}

impl Role {
    pub fn is_staff_only(self) -> bool {
        matches!(self, Self::Staff | Self::Instructor | Self::FrontDesk | Self::Owner)
    }

    pub fn allows_front_desk(self) -> bool {
        matches!(self, Self::Anyone | Self::SignedIn | Self::MemberOrFrontDesk | Self::Staff | Self::FrontDesk)
    }

    pub fn allows_instructor(self) -> bool {
        matches!(self, Self::Anyone | Self::SignedIn | Self::Staff | Self::Instructor)
    }
}

/// The kind of caller that a route is intended for.
pub enum Caller {
    Anonymous,
    Admin,
    Owner,
    Member,
}

static ROUTES: LazyLock<Vec<Route>> = LazyLock::new(|| {
    let sections = include_str!("access.txt").split("\n[").skip(1).map(|section| section.split_once("]\n").unwrap());
    let mut routes = Vec::new();
    for (heading, lines) in sections {
        let (site, role) = heading.split_once(' ').unwrap();
        let (site, role) = (site.parse().unwrap(), role.parse().unwrap());
        for (methods, path) in lines.lines().filter_map(|line| line.rsplit_once(' ')) {
            routes.extend(methods.split(' ').map(|method| Route { site, role, method: method.parse().unwrap(), path }));
        }
    }
    routes
});

impl Route {
    pub fn all() -> impl Iterator<Item = &'static Self> {
        ROUTES.iter()
    }

    pub fn caller(&self) -> Caller {
        match (self.site, self.role) {
            (Site::Front, _) => Caller::Anonymous,
            (Site::Console, _) => Caller::Admin,
            (_, role) if role.is_staff_only() => Caller::Owner,
            _ => Caller::Member,
        }
    }

    pub fn matches_request(&self, method: &Method, path: &str) -> bool {
        let (pattern, actual) = (self.path.split('/'), path.split('/'));
        self.method == method
            && pattern.clone().count() == actual.clone().count()
            && pattern.zip(actual).all(|(pattern, actual)| pattern == actual || pattern.starts_with(':'))
    }

    pub fn is_json(&self) -> bool {
        self.path.starts_with(API_PREFIX)
    }

    /// Returns the path in the OpenAPI document's notation.
    pub fn to_openapi_path(&self) -> String {
        fill_path(self.path.trim_start_matches(API_PREFIX), |_, name| format!("{{{name}}}"))
    }

    /// Returns a name such as `POST /classes/:id/bookings`.
    pub fn to_operation_name(&self) -> String {
        let site = if self.site == Site::Console { "console " } else { "" };
        format!("{site}{} {}", self.method, self.path.trim_start_matches(API_PREFIX))
    }
}

impl fmt::Display for Route {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} {}", self.method, self.path)
    }
}

/// Replaces each parameter of `path` with `get_value(preceding_segment, parameter_name)`.
pub fn fill_path(path: &str, mut get_value: impl FnMut(&str, &str) -> String) -> String {
    let segments: Vec<_> = path.split('/').collect();
    let fill = |pair: &[&str]| {
        format!("/{}", pair[1].strip_prefix(':').map_or(pair[1].into(), |name| get_value(pair[0], name)))
    };
    segments.windows(2).map(fill).collect()
}
