/// Implements the OpenAPI traits for a type that serde serializes as a string.
macro_rules! impl_openapi_string_type {
    ($name:ty) => {
        const _: () = {
            use poem_openapi::{registry::MetaSchemaRef, types::*};

            impl Type for $name {
                const IS_REQUIRED: bool = true;
                type RawValueType = Self;
                type RawElementValueType = Self;

                fn name() -> std::borrow::Cow<'static, str> {
                    String::name()
                }

                fn schema_ref() -> MetaSchemaRef {
                    String::schema_ref()
                }

                fn as_raw_value(&self) -> Option<&Self> {
                    Some(self)
                }

                fn raw_element_iter<'a>(&'a self) -> Box<dyn Iterator<Item = &'a Self> + 'a> {
                    Box::new(self.as_raw_value().into_iter())
                }
            }

            impl ParseFromJSON for $name {
                fn parse_from_json(value: Option<serde_json::Value>) -> ParseResult<Self> {
                    serde_json::from_value(value.unwrap_or_default()).map_err(ParseError::custom)
                }
            }

            impl ToJSON for $name {
                fn to_json(&self) -> Option<serde_json::Value> {
                    serde_json::to_value(self).ok()
                }
            }
        };
    };
}
pub(crate) use impl_openapi_string_type;
