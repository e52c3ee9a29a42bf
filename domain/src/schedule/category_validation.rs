//! Validates the categories that a request assigns to a lesson or a pass.

use pass::Coverage;

use super::categories::{MAX_CATEGORIES, load_categories};
use crate::prelude::*;

/// Validates the `category_id` of a class, a weekly rule or a service of `kind`. `current_id` is the category that it
/// already has, which is valid even if it is retired.
pub(crate) async fn validate_category(
    tx: &mut StudioTx,
    kind: LessonKind,
    requested_id: Option<CategoryId>,
    current_id: Option<CategoryId>,
) -> Result<Option<CategoryId>> {
    let Some(id) = requested_id else { return Ok(None) };
    check_assignable(&load_categories(tx).await?, id, Some(kind), current_id.as_slice())
        .map_err(|problem| problem.at("category_id"))?;
    Ok(Some(id))
}

/// Validates the `kind` and `category_ids` of a pass or a pass type. `current_ids` are valid even if they are retired.
pub(crate) async fn validate_coverage(
    tx: &mut StudioTx,
    requested: Coverage,
    current_ids: &[CategoryId],
) -> Result<Coverage> {
    if requested.category_ids.is_empty() {
        return Ok(requested);
    }
    normalize_coverage(&load_categories(tx).await?, requested, current_ids)
        .map_err(|problem| problem.at("category_ids"))
}

/// Sorts and deduplicates the ids. If the categories have one kind, that becomes the coverage's kind.
fn normalize_coverage(
    categories: &[lesson_category::Model],
    Coverage { kind, mut category_ids }: Coverage,
    current_ids: &[CategoryId],
) -> Result<Coverage, ValidationErrorKind> {
    if category_ids.len() > MAX_CATEGORIES {
        return Err(ValidationErrorKind::TooMany { max: MAX_CATEGORIES });
    }
    category_ids.sort_unstable();
    category_ids.dedup();
    let kinds = category_ids.iter().map(|id| check_assignable(categories, *id, kind, current_ids));
    let kinds = kinds.collect::<Result<Vec<_>, _>>()?;
    let common_kind = kinds.first().copied().filter(|first| kinds.iter().all(|other| other == first));
    Ok(Coverage { kind: common_kind, category_ids })
}

/// Returns the kind of category `id`.
fn check_assignable(
    categories: &[lesson_category::Model],
    id: CategoryId,
    required_kind: Option<LessonKind>,
    current_ids: &[CategoryId],
) -> Result<LessonKind, ValidationErrorKind> {
    let category = categories.iter().find(|category| category.id == id).ok_or(ValidationErrorKind::Unknown)?;
    if required_kind.is_some_and(|kind| kind != category.kind) {
        Err(ValidationErrorKind::WrongKind)
    } else if category.is_retired && !current_ids.contains(&id) {
        Err(ValidationErrorKind::Retired)
    } else {
        Ok(category.kind)
    }
}

#[cfg(test)]
mod tests {
    use LessonKind::{Group, Private};

    use super::*;

    fn build_category(kind: LessonKind, is_retired: bool) -> lesson_category::Model {
        let (studio_id, id) = (StudioId::generate(), CategoryId::generate());
        lesson_category::Model { studio_id, id, name: id.to_string(), kind, is_retired }
    }

    fn build_coverage(kind: Option<LessonKind>, category_ids: &[CategoryId]) -> Coverage {
        Coverage { kind, category_ids: category_ids.to_vec() }
    }

    #[test]
    fn coverage_gets_the_common_kind_of_its_sorted_categories() {
        let categories = [Group, Group, Private].map(|kind| build_category(kind, false));
        let [first, second, private] = categories.each_ref().map(|category| category.id);
        let normalize = |ids: &[CategoryId]| normalize_coverage(&categories, build_coverage(None, ids), &[]);
        assert_eq!(normalize(&[second, first, second]), Ok(build_coverage(Some(Group), &[first, second])));
        assert_eq!(normalize(&[first, private]), Ok(build_coverage(None, &[first, private])));
    }

    #[test]
    fn unknown_category_and_other_kind_are_rejected() {
        let categories = [build_category(Private, false)];
        let find_problem = |id| normalize_coverage(&categories, build_coverage(Some(Group), &[id]), &[]).err();
        assert_eq!(find_problem(categories[0].id), Some(ValidationErrorKind::WrongKind));
        assert_eq!(find_problem(CategoryId::generate()), Some(ValidationErrorKind::Unknown));
    }

    #[test]
    fn retired_category_can_be_kept_but_not_assigned() {
        let categories = [build_category(Group, true)];
        let id = categories[0].id;
        assert_eq!(check_assignable(&categories, id, None, &[id]), Ok(Group));
        assert_eq!(check_assignable(&categories, id, None, &[]), Err(ValidationErrorKind::Retired));
    }
}
