//! The category checkboxes of a pass's form. A form has one value per name, so each box is named `category_ids.ID`.

use std::collections::BTreeMap;

use binjari_domain as domain;
use binjari_domain::kernel::ValidationErrorKind;
use binjari_entity::CategoryId;

pub(super) fn parse_category_ids(fields: &BTreeMap<String, String>) -> domain::Result<Vec<CategoryId>> {
    let raw_ids = fields.keys().filter_map(|name| name.strip_prefix("category_ids."));
    raw_ids.map(|raw_id| raw_id.parse().map_err(|_| ValidationErrorKind::Malformed.at("category_ids"))).collect()
}
