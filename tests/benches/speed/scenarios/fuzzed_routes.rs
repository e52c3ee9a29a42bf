//! Times every route for which the fuzzer can generate a valid request, with the existing data or in a `MemberState`.

use binjari_domain::kernel::Clock;
use binjari_tests::{Caller, Page, RequestFuzzer, Route, Site, TestClient};
use reqwest::{Method, RequestBuilder};

use super::{BenchStudio, member_state::MemberState};

const READ_SAMPLE_COUNT: usize = 9;
const WRITE_SAMPLE_COUNT: usize = 3;
/// These would end the run, change settings that the member states depend on, or never respond. See `manual_routes`.
/// On the last two, the fuzzer would submit the Find button instead of the write. See `appointments`.
const EXCLUDED_PATH_SUFFIXES: [&str; 9] = [
    "/live",
    "/deletion",
    "/suspension",
    "/settings",
    "/recommended-rules",
    "/setup/rules",
    "/owners/:id/removal",
    "/owner/lessons",
    "/owner/lessons/:id/move",
];

struct RouteRunner<'a> {
    studio: &'a BenchStudio,
    fuzzer: RequestFuzzer,
    member: TestClient,
}

/// The preconditions under which a route is requested.
#[derive(Clone, Copy)]
struct RequestStrategy {
    member_state: Option<MemberState>,
    /// The page that contains the route's form.
    page: Option<&'static Route>,
}

pub async fn time_fuzzed_routes(studios: &[BenchStudio]) {
    let mut runners = Vec::new();
    for studio in studios {
        let (target, member) = ((&studio.stack.database, studio.stack.api.port()), studio.scenario.members[0].clone());
        let fuzzer = RequestFuzzer::for_studio(&studio.seeded.studio, target, &Clock::system(), 0).await;
        runners.push(RouteRunner { studio, fuzzer: fuzzer.with_target_member(&member).await, member });
    }
    let direct = |member_state| RequestStrategy { member_state, page: None };
    let state_strategies = MemberState::ALL.map(|member_state| direct(Some(member_state)));

    // Reads run first, while the studios still have their seeded size.
    let mut remaining = Vec::new();
    for route in Route::all() {
        if !(route.method.is_safe() && time_first_valid_strategy(&mut runners, route, &[direct(None)]).await) {
            remaining.push(route);
        }
    }
    let forms = runners[0].find_forms().await;
    for route in remaining {
        let mut strategies: Vec<_> =
            forms.iter().filter(|(form, _)| std::ptr::eq(*form, route)).map(|(_, strategy)| *strategy).collect();
        strategies.extend(state_strategies.into_iter().filter(|_| route.is_json() || route.method.is_safe()));
        time_first_valid_strategy(&mut runners, route, &strategies).await;
    }
}

/// Times `route` with the first strategy that succeeds. The studios are interleaved, so that noise affects all equally.
async fn time_first_valid_strategy(
    runners: &mut [RouteRunner<'_>],
    route: &Route,
    strategies: &[RequestStrategy],
) -> bool {
    // These would revoke the admin's session, or lock the account after failed attempts.
    let is_admin_auth =
        route.site == Site::Console && ["/sign-", "/auth/"].iter().any(|part| route.path.contains(part));
    let is_excluded = EXCLUDED_PATH_SUFFIXES.iter().any(|end| route.path.ends_with(end))
        && (!route.method.is_safe() || route.path == "/live");
    if is_admin_auth || is_excluded {
        return false;
    }
    for strategy in strategies {
        let mut has_succeeded = false;
        for _ in 0..if strategy.member_state.is_some() { WRITE_SAMPLE_COUNT } else { READ_SAMPLE_COUNT } {
            for runner in &mut *runners {
                has_succeeded |= runner.time_route(route, *strategy).await;
            }
            if !has_succeeded {
                break;
            }
        }
        if has_succeeded {
            return true;
        }
    }
    false
}

impl RouteRunner<'_> {
    /// Returns each form's route, with the first page that contains it in each member state.
    async fn find_forms(&mut self) -> Vec<(&'static Route, RequestStrategy)> {
        let mut found: Vec<(&Route, RequestStrategy)> = Vec::new();
        for member_state in MemberState::ALL {
            self.enter_member_state(member_state).await;
            for page in Route::all().filter(|route| route.method.is_safe() && !route.is_json() && route.path != "/live")
            {
                for (action, _) in self.get_page(page).await.list_forms() {
                    let form = Route::all()
                        .find(|form| form.site == page.site && form.matches_request(&Method::POST, &action));
                    let is_known = |form| {
                        found.iter().any(|(known, strategy)| {
                            std::ptr::eq(*known, form) && strategy.member_state == Some(member_state)
                        })
                    };
                    if let Some(form) = form.filter(|form| !is_known(*form)) {
                        found.push((form, RequestStrategy { member_state: Some(member_state), page: Some(page) }));
                    }
                }
            }
        }
        found
    }

    async fn time_route(&mut self, route: &Route, strategy: RequestStrategy) -> bool {
        if let Some(member_state) = strategy.member_state {
            self.enter_member_state(member_state).await;
        }
        let Some(request) = self.build_request(route, strategy.page).await else { return false };
        self.studio.scenario.try_time_route(route, request).await.is_ok()
    }

    async fn build_request(&mut self, route: &Route, page: Option<&Route>) -> Option<RequestBuilder> {
        let caller = self.get_client(route);
        let Some(page) = page else {
            return Some(match route.is_json() {
                true => self.fuzzer.generate_request(route).build_request(&caller),
                false => caller.build_page_request(Method::GET, &self.fuzzer.generate_path(route)),
            });
        };
        let page = self.get_page(page).await;
        let (action, fields) =
            page.list_forms().into_iter().find(|(action, _)| route.matches_request(&Method::POST, action))?;
        let inputs: Vec<_> = fields.iter().rev().filter_map(|field| self.fuzzer.generate_form_input(field)).collect();
        Some(
            page.build_form_request(
                &action,
                &inputs.iter().map(|(name, value)| (&**name, &**value)).collect::<Vec<_>>(),
            ),
        )
    }

    async fn get_page(&mut self, page: &Route) -> Page {
        self.get_client(page).get_page(&self.fuzzer.generate_path(page)).await
    }

    async fn enter_member_state(&mut self, member_state: MemberState) {
        let (member, link) = self.studio.create_member_in_state(member_state).await;
        self.fuzzer.set_target_member(&member).await;
        (self.member, self.fuzzer.link_token) = (member, link.unwrap_or_default());
    }

    fn get_client(&self, route: &Route) -> TestClient {
        let BenchStudio { stack, scenario, .. } = self.studio;
        match route.caller() {
            Caller::Anonymous => TestClient::anonymous("localhost", stack.api.port()),
            Caller::Admin => scenario.admin.clone(),
            Caller::Owner => scenario.owner.clone(),
            Caller::Member => self.member.clone(),
        }
    }
}
