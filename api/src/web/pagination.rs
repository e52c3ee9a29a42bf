//! The `after` and `limit` query parameters of every list.

use binjari_domain::kernel::{Cursor, PageRequest};
use poem::{Request, RequestBody};
use poem_openapi::{
    ApiExtractor, ApiExtractorType, ExtractParamOptions,
    param::Query,
    registry::{MetaOperationParam, MetaParamIn, MetaSchema, MetaSchemaRef},
    types::{ParseFromParameter, Type},
};

use super::{error::Result, fields::parse_fields};

const AFTER: &str = "after";
const LIMIT: &str = "limit";
const ROWS_PER_HTML_PAGE: u32 = 50;

/// Extracts the requested page of a list.
pub(crate) struct Pagination(pub PageRequest);

impl Pagination {
    /// poem-openapi documents one parameter for each extractor. This one's has a schema of this format, and the
    /// document replaces it with [`Self::describe_parameters`].
    pub(super) const PLACEHOLDER_FORMAT: &str = "pagination";

    /// Parses the query string of an HTML page, whose `limit` is fixed.
    pub(super) fn from_page_query(query: &str) -> Result<Self> {
        Ok(Self(PageRequest { limit: Some(ROWS_PER_HTML_PAGE), ..parse_fields(query.as_bytes())? }))
    }

    pub(super) fn describe_parameters() -> [MetaOperationParam; 2] {
        [
            describe_parameter::<Cursor>(AFTER, "The `next` of the previous page."),
            describe_parameter::<u32>(LIMIT, "The maximum number of items in the page."),
        ]
    }
}

impl<'a> ApiExtractor<'a> for Pagination {
    const TYPES: &'static [ApiExtractorType] = &[ApiExtractorType::Parameter];
    type ParamType = ();
    type ParamRawType = ();

    fn param_in() -> Option<MetaParamIn> {
        Some(MetaParamIn::Query)
    }

    fn param_schema_ref() -> Option<MetaSchemaRef> {
        Some(MetaSchemaRef::Inline(Box::new(MetaSchema::new_with_format("object", Self::PLACEHOLDER_FORMAT))))
    }

    async fn from_request(
        request: &'a Request,
        body: &mut RequestBody,
        _: ExtractParamOptions<()>,
    ) -> poem::Result<Self> {
        let after = extract_parameter(request, body, AFTER).await?;
        let limit = extract_parameter(request, body, LIMIT).await?;
        Ok(Self(PageRequest { after, limit }))
    }
}

async fn extract_parameter<T: ParseFromParameter>(
    request: &Request,
    body: &mut RequestBody,
    name: &'static str,
) -> poem::Result<Option<T>> {
    let options = ExtractParamOptions { name, explode: true, ..ExtractParamOptions::default() };
    Ok(Query::<Option<T>>::from_request(request, body, options).await?.0)
}

fn describe_parameter<T: Type>(name: &str, description: &str) -> MetaOperationParam {
    MetaOperationParam {
        name: name.into(),
        schema: T::schema_ref(),
        in_type: MetaParamIn::Query,
        description: Some(description.into()),
        required: false,
        deprecated: false,
        explode: true,
        style: None,
    }
}
