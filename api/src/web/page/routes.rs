use poem::{Endpoint, IntoEndpoint, Request, Response, Route};

/// A route table. Unlike poem's, it can list its paths, so that a test can request every route with every role.
#[derive(Default)]
pub(crate) struct Routes {
    router: Route,
    paths: Vec<&'static str>,
}

impl Routes {
    /// Builds one table from the `add_routes` functions of page files.
    pub fn join(add_functions: &[fn(Self) -> Self]) -> Self {
        add_functions.iter().fold(Self::default(), |routes, add_routes| add_routes(routes))
    }

    pub fn at(mut self, path: &'static str, page: impl IntoEndpoint<Endpoint: 'static>) -> Self {
        self.paths.push(path);
        Self { router: self.router.at(path, page), ..self }
    }

    pub fn paths(&self) -> &[&'static str] {
        &self.paths
    }

    pub async fn call(&self, request: Request) -> poem::Result<Response> {
        self.router.call(request).await
    }
}
