use person::{Column, Entity};
use sea_orm::{
    DbBackend, Order, QueryTrait,
    sea_query::{Expr, ExprTrait, SimpleExpr},
};

use super::{
    scope::{build_bookable_filter, build_taught_filter},
    view::MemberView,
};
use crate::{
    kernel::{List, PageRequest, build_search_pattern},
    prelude::*,
};

const INITIAL_CONSONANTS: [char; 19] =
    ['ㄱ', 'ㄲ', 'ㄴ', 'ㄷ', 'ㄸ', 'ㄹ', 'ㅁ', 'ㅂ', 'ㅃ', 'ㅅ', 'ㅆ', 'ㅇ', 'ㅈ', 'ㅉ', 'ㅊ', 'ㅋ', 'ㅌ', 'ㅍ', 'ㅎ'];
/// Unicode stores the syllables in one contiguous range per initial consonant.
const SYLLABLES_PER_CONSONANT: usize = 21 * 28;
const VISIBLE_DIGIT_COUNT: usize = 4;

/// Lists the roster by name. `search` matches part of a name, its initial consonants (초성) or a phone number suffix.
/// An instructor gets only own members.
pub async fn list_members(
    tx: &mut StudioTx,
    staff: impl Into<Scoped<ViewMembers>>,
    search: Option<&str>,
    page_request: PageRequest,
) -> Result<List<MemberView>> {
    let staff = staff.into();
    let filter = staff.instructor_id().map(|id| build_taught_filter(tx, id));
    fetch_members(tx, staff, filter, search, page_request).await
}

/// Like [`list_members`], for the members whom the caller teaches, also if the caller is an owner.
pub async fn list_own_members(
    tx: &mut StudioTx,
    staff: Scoped<ViewMembers>,
    search: Option<&str>,
    page_request: PageRequest,
) -> Result<List<MemberView>> {
    let Some(instructor_id) = staff.staff().resource_id() else { return Ok(List::default()) };
    let filter = build_taught_filter(tx, instructor_id).and(Column::IsActive.eq(true));
    fetch_members(tx, staff, Some(filter), search, page_request).await
}

/// Like [`list_members`], for choosing whom to book. An instructor's `search` also finds those who have no instructor.
pub async fn list_bookable_members(
    tx: &mut StudioTx,
    staff: Scoped<ManageBookings>,
    search: Option<&str>,
    page_request: PageRequest,
) -> Result<List<MemberView>> {
    let is_search = validation::parse_optional_name("q", search)?.is_some();
    let build_filter = if is_search { build_bookable_filter } else { build_taught_filter };
    let filter = staff.instructor_id().map(|id| build_filter(tx, id));
    fetch_members(tx, staff.authorize_scoped()?, filter, search, page_request).await
}

async fn fetch_members(
    tx: &mut StudioTx,
    viewer: Scoped<ViewMembers>,
    scope_filter: Option<SimpleExpr>,
    search: Option<&str>,
    page_request: PageRequest,
) -> Result<List<MemberView>> {
    let mut members = Entity::find().filter(Column::IsMember.eq(true)).apply_if(scope_filter, QueryFilter::filter);
    members = members.filter(Column::IsErased.eq(false)).filter(Column::MergedInto.is_null());
    members = match validation::parse_optional_name("q", search)? {
        Some(raw_input) if viewer.instructor_id().is_some() => {
            members.filter(build_search_filter(&limit_to_visible_digits(raw_input)))
        }
        Some(raw_input) => members.filter(build_search_filter(&raw_input)),
        None => members.filter(Column::IsGuest.eq(false)),
    };
    let page = page_request.fetch_page(tx, members, Column::Name, Order::Asc).await?;
    Ok(page.map(|person| MemberView::for_viewer(person, viewer)))
}

/// Reduces a number to the digits that a masked number shows. Longer suffixes would reveal the others one by one.
fn limit_to_visible_digits(raw_input: String) -> String {
    parse_number_suffix(&raw_input).map_or(raw_input, |digits| digits[digits.len() - VISIBLE_DIGIT_COUNT..].to_owned())
}

fn parse_number_suffix(raw_input: &str) -> Option<String> {
    let digits: String = raw_input.chars().filter(|character| !matches!(character, ' ' | '-')).collect();
    (digits.len() >= VISIBLE_DIGIT_COUNT && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some(digits)
}

/// Returns the id of each person whom `raw_input` matches as in [`list_members`].
pub(crate) async fn search_person_ids(tx: &mut StudioTx, raw_input: &str) -> Result<Vec<PersonId>> {
    #[derive(FromRow)]
    struct IdRow {
        id: PersonId,
    }
    let people = Entity::find().filter(Column::StudioId.eq(tx.studio_id())).filter(build_search_filter(raw_input));
    let rows: Vec<IdRow> = tx.query(people.select_only().column(Column::Id).build(DbBackend::Postgres)).await?;
    Ok(rows.into_iter().map(|row| row.id).collect())
}

fn build_search_filter(raw_input: &str) -> SimpleExpr {
    let letters: String = raw_input.split_whitespace().collect();
    if let Some(digits) = parse_number_suffix(raw_input) {
        // A stored number starts with the country code, where user input starts with 0.
        let suffix = validation::parse_phone("q", &digits).map_or(digits, |phone| phone.e164().into());
        Expr::cust_with_values("right(phone, length($1)) = $1 or strpos(name, $2) > 0", [suffix, letters])
    } else if letters.contains(INITIAL_CONSONANTS) {
        Expr::cust_with_values("strpos(initials, $1) > 0", [extract_initials(&letters)])
    } else if letters.chars().any(|character| character.is_lowercase() || character.is_uppercase()) {
        Expr::cust_with_values("normalize(name, nfd) ~ $1", [build_search_pattern(&letters)])
    } else {
        // Hangul has no case, and this is several times cheaper for each row.
        Expr::cust_with_values("strpos(replace(name, ' ', ''), $1) > 0", [letters])
    }
}

/// Returns the initial consonant of each syllable: 김사과 gives ㄱㅅㄱ.
pub(crate) fn extract_initials(name: &str) -> String {
    let initial = |character: char| match character {
        '가'..='힣' => INITIAL_CONSONANTS[(character as usize - '가' as usize) / SYLLABLES_PER_CONSONANT],
        other => other,
    };
    name.chars().filter(|character| !character.is_whitespace()).map(initial).collect()
}
