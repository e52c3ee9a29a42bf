//! Lesson categories, and the lessons that a pass pays for (docs/concepts/passes.md).

use super::{Class, LessonKind};

/// The kind of each of the studio's categories.
pub const CATEGORY_KINDS: [LessonKind; 3] = [LessonKind::Group, LessonKind::Group, LessonKind::Private];

/// The lessons that a pass pays for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PassCoverage {
    /// `None` pays for either kind.
    pub kind: Option<LessonKind>,
    /// Whether the pass lists each of [`CATEGORY_KINDS`].
    pub is_listed: [bool; CATEGORY_KINDS.len()],
}

/// Only the first service has a category.
pub fn get_service_category(service: usize) -> Option<usize> {
    CATEGORY_KINDS.iter().position(|kind| *kind == LessonKind::Private).filter(|_| service == 0)
}

impl PassCoverage {
    pub fn list_categories(self) -> impl Iterator<Item = usize> {
        (0..CATEGORY_KINDS.len()).filter(move |category| self.is_listed[*category])
    }

    pub(super) fn includes(self, class: &Class) -> bool {
        self.includes_category(class.get_kind(), class.service.map_or(class.category, get_service_category))
    }

    /// Returns true if both pay for some lesson.
    pub(super) fn overlaps(self, other: Self) -> bool {
        let uncategorized = [(LessonKind::Group, None), (LessonKind::Private, None)];
        let categorized = CATEGORY_KINDS.into_iter().zip((0..).map(Some));
        uncategorized
            .into_iter()
            .chain(categorized)
            .any(|(kind, category)| self.includes_category(kind, category) && other.includes_category(kind, category))
    }

    /// Returns the coverage as it is stored, or `None` if a category is not of its kind.
    pub(super) fn normalize(self) -> Option<Self> {
        let kinds: Vec<_> = self.list_categories().map(|category| CATEGORY_KINDS[category]).collect();
        let is_common = |kind: &LessonKind| kinds.iter().all(|other| other == kind);
        let kind = self.kind.or(kinds.first().copied().filter(is_common));
        kind.as_ref().is_none_or(is_common).then_some(Self { kind, ..self })
    }

    fn includes_category(self, kind: LessonKind, category: Option<usize>) -> bool {
        self.kind.is_none_or(|own_kind| own_kind == kind)
            && (!self.is_listed.contains(&true) || category.is_some_and(|category| self.is_listed[category]))
    }
}
