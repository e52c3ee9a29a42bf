//! The calendar's state, all of which is in its URL.

use binjari_domain::{kernel::TimeOfDay, queries::calendar::CalendarResource};
use binjari_entity::{ResourceId, ResourceKind};

use crate::routes::page_prelude::*;

pub(super) const CALENDAR_PATH: &str = "/owner/calendar";

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum View {
    /// A column per instructor or room.
    Day,
    #[default]
    Week,
    /// The week without a time axis.
    List,
}

/// What the calendar shows. Its links keep these parameters.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct CalendarQuery {
    pub view: Option<View>,
    pub day: Option<NaiveDate>,
    /// The kind of resource that gives a lesson its colour, and its column in the day view.
    pub by: Option<ResourceKind>,
    pub instructor_id: Option<ResourceId>,
    pub room_id: Option<ResourceId>,
}

/// What the panel beside the calendar shows: a lesson, or the empty slot at `time` in the column of `resource_id`.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Selection {
    pub lesson: Option<ClassId>,
    pub time: Option<TimeOfDay>,
    pub resource_id: Option<ResourceId>,
}

#[derive(Serialize)]
pub(super) struct Link<T> {
    href: String,
    value: T,
    is_current: bool,
}

/// The links that each change one part of a [`CalendarQuery`].
#[derive(Serialize)]
pub(super) struct Navigation {
    current: String,
    previous: String,
    next: String,
    unfiltered: String,
    /// Without `day`, so it shows today unless one is appended.
    undated: String,
    views: [Link<View>; 3],
    groupings: [Link<ResourceKind>; 2],
    /// The link of an active filter clears it.
    filters: Vec<Link<CalendarResource>>,
}

impl CalendarQuery {
    pub fn get_view(self) -> View {
        self.view.unwrap_or_default()
    }

    pub fn get_grouping(self) -> ResourceKind {
        self.by.unwrap_or(ResourceKind::Instructor)
    }

    pub fn get_filter(self, kind: ResourceKind) -> Option<ResourceId> {
        match kind {
            ResourceKind::Instructor => self.instructor_id,
            ResourceKind::Room => self.room_id,
        }
    }

    /// The URL always has `view`, so that a template can append `&name=value`.
    pub fn to_url(self) -> String {
        let parameters = serde_urlencoded::to_string(Self { view: Some(self.get_view()), ..self });
        format!("{CALENDAR_PATH}?{}", parameters.unwrap_or_default())
    }

    pub fn build_navigation(self, day: NaiveDate, resources: &[CalendarResource]) -> Navigation {
        let step = TimeDelta::days(if self.get_view() == View::Day { 1 } else { 7 });
        let filterable = resources.iter().filter(|resource| resource.has_lessons || self.is_filtered_by(resource));
        Navigation {
            current: self.to_url(),
            previous: Self { day: Some(day - step), ..self }.to_url(),
            next: Self { day: Some(day + step), ..self }.to_url(),
            unfiltered: Self { instructor_id: None, room_id: None, ..self }.to_url(),
            undated: Self { day: None, ..self }.to_url(),
            views: [View::Day, View::Week, View::List].map(|view| Link {
                href: Self { view: Some(view), ..self }.to_url(),
                value: view,
                is_current: view == self.get_view(),
            }),
            groupings: [ResourceKind::Instructor, ResourceKind::Room].map(|kind| Link {
                href: Self { by: Some(kind), ..self }.to_url(),
                value: kind,
                is_current: kind == self.get_grouping(),
            }),
            filters: filterable.map(|resource| self.build_filter_link(resource)).collect(),
        }
    }

    fn is_filtered_by(self, resource: &CalendarResource) -> bool {
        self.get_filter(resource.kind) == Some(resource.id)
    }

    fn build_filter_link(self, resource: &CalendarResource) -> Link<CalendarResource> {
        let is_current = self.is_filtered_by(resource);
        let id = (!is_current).then_some(resource.id);
        let toggled = match resource.kind {
            ResourceKind::Instructor => Self { instructor_id: id, ..self },
            ResourceKind::Room => Self { room_id: id, ..self },
        };
        Link { href: toggled.to_url(), value: resource.clone(), is_current }
    }
}
