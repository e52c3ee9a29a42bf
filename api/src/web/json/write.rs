use std::sync::Arc;

use binjari_domain as domain;
use binjari_domain::kernel::{StudioTx, WriteRunner, idempotency::IdempotencyKey, validation};
use futures_util::future::BoxFuture;
use poem::{Request, RequestBody};
use poem_openapi::{
    ApiExtractor, ApiExtractorType, ExtractParamOptions, Object,
    payload::Binary,
    registry::{MetaMediaType, MetaRequest, MetaSchemaRef, Registry},
    types::Type,
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};
use tokio::sync::OwnedSemaphorePermit;

use super::response::JsonResponse;
use crate::web::{
    body::{read_body, read_file},
    context::RequestContext,
    error::{HttpError, Result},
    fields::parse_json_fields,
    request_data::get_request_data,
};

pub(super) const IDEMPOTENCY_KEY_HEADER: &str = "Idempotency-Key";

/// A write request's body, parsed as `T`, with its idempotency key.
pub(crate) struct WriteRequest<T> {
    pub input: T,
    pub context: Arc<RequestContext>,
    idempotency_key: Option<IdempotencyKey>,
}

#[derive(Deserialize, Object)]
pub(crate) struct NoFields {}

/// A write request whose body is a file.
pub(crate) struct Upload(pub WriteRequest<Vec<u8>>, pub OwnedSemaphorePermit);

impl<I> WriteRequest<I> {
    /// Runs `operation` in one transaction, at most once per idempotency key.
    pub fn run<T: Serialize, const STATUS: u16>(
        &self,
        operation: impl AsyncFnOnce(&mut StudioTx) -> domain::Result<T> + Clone,
    ) -> impl Future<Output = Result<JsonResponse<T, STATUS>>> {
        self.build_runner().run(operation, JsonResponse::encode, JsonResponse::decode)
    }

    /// Like `run`, for an `operation` whose result must not be stored. A retry fails with `already_shown`.
    pub async fn run_without_replay<T: Serialize, const STATUS: u16>(
        &self,
        operation: impl AsyncFnOnce(&mut StudioTx) -> domain::Result<T> + Clone,
    ) -> Result<JsonResponse<T, STATUS>> {
        let value: Result<T> = self.build_runner().run_without_replay(operation).await;
        Ok(JsonResponse::from_value(&value?)?)
    }

    fn build_runner(&self) -> WriteRunner<'_> {
        self.context.build_write_runner(self.idempotency_key.as_ref())
    }
}

// poem-openapi's own JSON payload reads a body of any size, and its errors do not name the field.
impl<'a, T: Type + DeserializeOwned> ApiExtractor<'a> for WriteRequest<T> {
    const TYPES: &'static [ApiExtractorType] = &[ApiExtractorType::RequestObject];
    type ParamType = ();
    type ParamRawType = ();

    fn register(registry: &mut Registry) {
        T::register(registry);
    }

    fn request_meta() -> Option<MetaRequest> {
        Some(describe_json_request(T::schema_ref()))
    }

    async fn from_request(
        request: &'a Request,
        body: &mut RequestBody,
        _: ExtractParamOptions<()>,
    ) -> poem::Result<Self> {
        let JsonBody { context, fields, idempotency_key } = JsonBody::read(request, body).await?;
        let input = validation::parse_fields(&fields).map_err(HttpError::from)?;
        Ok(Self { input, context, idempotency_key: idempotency_key? })
    }
}

impl<'a> ApiExtractor<'a> for Upload {
    const TYPES: &'static [ApiExtractorType] = &[ApiExtractorType::RequestObject];
    type ParamType = ();
    type ParamRawType = ();

    fn request_meta() -> Option<MetaRequest> {
        <Binary<Vec<u8>> as ApiExtractor>::request_meta()
    }

    async fn from_request(
        request: &'a Request,
        body: &mut RequestBody,
        _: ExtractParamOptions<()>,
    ) -> poem::Result<Self> {
        let context = get_request_data::<RequestContext>(request)?;
        let (bytes, permit) = read_file(&context, request, body.take()?).await?;
        let idempotency_key = parse_idempotency_key(&context, request, &bytes)?;
        Ok(Self(WriteRequest { input: bytes, context, idempotency_key }, permit))
    }
}

/// The part of a [`WriteRequest`] that does not depend on its input type, and so is compiled once.
struct JsonBody {
    context: Arc<RequestContext>,
    fields: Map<String, Value>,
    /// An invalid field is reported before an invalid key, except in `SettingsPatch`, which is validated when applied.
    idempotency_key: Result<Option<IdempotencyKey>>,
}

impl JsonBody {
    fn read<'a>(request: &'a Request, body: &'a mut RequestBody) -> BoxFuture<'a, poem::Result<Self>> {
        Box::pin(async move {
            let body = body.take()?;
            let context = get_request_data::<RequestContext>(request)?;
            let bytes = read_body(request, body).await?;
            let idempotency_key = parse_idempotency_key(&context, request, &bytes);
            Ok(Self { context, fields: parse_json_fields(&bytes)?, idempotency_key })
        })
    }
}

fn parse_idempotency_key(context: &RequestContext, request: &Request, body: &[u8]) -> Result<Option<IdempotencyKey>> {
    let raw_key = request.headers().get(IDEMPOTENCY_KEY_HEADER).map(|key| key.to_str().unwrap_or_default());
    context.build_idempotency_key(IDEMPOTENCY_KEY_HEADER, raw_key, request, body)
}

fn describe_json_request(schema: MetaSchemaRef) -> MetaRequest {
    let content = vec![MetaMediaType { content_type: "application/json", schema }];
    MetaRequest { description: None, content, required: true }
}
