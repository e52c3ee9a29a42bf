use poem::{Endpoint, Request, Response};
use tokio::sync::OnceCell;

use crate::web::{error::HttpError, spreadsheet::run_blocking};

/// Serves a value that is slow to build. The first request builds it on the blocking pool, and concurrent requests
/// await that build. If `build` panics, the request fails and the next one retries.
pub(super) struct LazyEndpoint<T, F> {
    value: OnceCell<T>,
    build: F,
    to_response: fn(&T) -> Response,
}

impl<T, F: Fn() -> T> LazyEndpoint<T, F> {
    pub fn new(build: F, to_response: fn(&T) -> Response) -> Self {
        Self { value: OnceCell::new(), build, to_response }
    }
}

impl<T: Send + Sync + 'static, F: Fn() -> T + Copy + Send + Sync + 'static> Endpoint for LazyEndpoint<T, F> {
    type Output = Response;

    async fn call(&self, _: Request) -> poem::Result<Response> {
        let build = self.build;
        let value = self.value.get_or_try_init(move || run_blocking(move || Ok(build()))).await;
        Ok((self.to_response)(value.map_err(HttpError::from)?))
    }
}
