use std::sync::Arc;

use binjari_domain as domain;
use binjari_domain::{identity::sign_in::Token, kernel::StudioTx};
use poem::{Request, RequestBody, http::header};
use poem_openapi::{
    ApiExtractor, ApiExtractorType, ExtractParamOptions,
    registry::{MetaSecurityScheme, Registry},
};
use serde::Serialize;

use super::response::{JsonResponse, Reply};
use crate::web::{context::RequestContext, request_data::get_request_data, role::Role};

const SCHEME: &str = "Bearer";

/// Extracts a caller whose bearer token proves role `R`.
pub(crate) struct Bearer<R> {
    pub principal: R,
    pub context: Arc<RequestContext>,
}

pub(crate) fn parse_bearer_token(request: &Request) -> Option<Token> {
    let (scheme, token) = request.header(header::AUTHORIZATION)?.split_once(' ')?;
    scheme.eq_ignore_ascii_case(SCHEME).then(|| token.trim().into())
}

impl<R> Bearer<R> {
    /// Repeats `RequestContext::read`, because calling it would instantiate a second future type for each handler.
    pub async fn read<T: Serialize>(&self, query: impl AsyncFnOnce(&mut StudioTx) -> domain::Result<T>) -> Reply<T> {
        let mut tx = self.context.begin_read().await?;
        let value = query(&mut tx).await?;
        tx.end().await?;
        Ok(JsonResponse::from_value(&value)?)
    }

    pub async fn with_replica(self) -> Self {
        Self { context: self.context.with_replica().await, ..self }
    }
}

impl<'a, R: Role> ApiExtractor<'a> for Bearer<R> {
    const TYPES: &'static [ApiExtractorType] = &[ApiExtractorType::SecurityScheme];
    type ParamType = ();
    type ParamRawType = ();

    fn register(registry: &mut Registry) {
        let scheme = MetaSecurityScheme {
            ty: "http",
            description: Some("A token from `POST /auth/token`."),
            name: None,
            key_in: None,
            scheme: Some("bearer"),
            bearer_format: None,
            flows: None,
            openid_connect_url: None,
        };
        registry.create_security_scheme(SCHEME, scheme);
    }

    fn security_schemes() -> Vec<&'static str> {
        vec![SCHEME]
    }

    async fn from_request(request: &'a Request, _: &mut RequestBody, _: ExtractParamOptions<()>) -> poem::Result<Self> {
        let context = get_request_data::<RequestContext>(request)?;
        Ok(Self { principal: context.require_role()?, context })
    }
}
