use std::collections::BTreeMap;

use binjari_domain::workflows::import::{DateOrder, ImportOptions};
use serde::Deserialize;
use url::form_urlencoded;

/// The owner's import options. Each column has its own form field: `column_0`, `column_1`.
#[derive(Deserialize)]
pub(super) struct ImportForm {
    sheet: Option<String>,
    date_order: Option<DateOrder>,
    #[serde(flatten)]
    other_fields: BTreeMap<String, String>,
}

impl ImportForm {
    pub fn to_options(&self) -> ImportOptions {
        let posted_fields = (0..).map_while(|column| self.other_fields.get(&format!("column_{column}")));
        let columns: Vec<_> = posted_fields.map(|field| if field == "none" { "" } else { field }).collect();
        ImportOptions {
            columns: columns.iter().any(|field| *field != "auto").then(|| columns.join(",")),
            sheet: self.sheet.clone(),
            date_order: self.date_order,
        }
    }

    /// Serializes these options as form fields.
    pub fn to_fields(&self) -> BTreeMap<String, String> {
        let order = self.date_order.and_then(|order| serde_json::json!(order).as_str().map(String::from));
        let named_fields = [("sheet".to_owned(), self.sheet.clone()), ("date_order".to_owned(), order)];
        let columns = self.other_fields.clone().into_iter().filter(|(name, _)| name.starts_with("column_"));
        named_fields.into_iter().filter_map(|(name, value)| Some((name, value?))).chain(columns).collect()
    }

    /// Returns `path` with these options as its query string.
    pub fn build_url(&self, path: String) -> String {
        let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(self.to_fields()).finish();
        if query.is_empty() { path } else { format!("{path}?{query}") }
    }
}
