use std::{net::IpAddr, sync::Arc};

use binjari_domain as domain;
use binjari_domain::{
    identity::{sign_in, sign_in::Token},
    kernel,
    kernel::{Caller, Database, ReadOnlyTx, Studio, StudioTx, WriteRunner, idempotency::IdempotencyKey, validation},
    platform,
    platform::Operator,
};
use binjari_entity::{Language, Phone};
use binjari_templates::Translator;
use chrono::NaiveDate;
use futures_util::future::BoxFuture;

use super::{app::App, error::Result};

/// A request's studio and caller.
#[derive(Clone)]
pub(crate) struct RequestContext {
    pub app: Arc<App>,
    pub studio: Arc<Studio>,
    pub caller: Option<Caller>,
    /// Only on the console, whose studio is the platform's own.
    pub operator: Option<Operator>,
    pub client_ip: IpAddr,
    pub language: Language,
    /// The language of the caller's text messages, unless it was chosen explicitly.
    default_sms_language: Option<Language>,
    token: Option<Token>,
    replica: Option<Database>,
}

impl RequestContext {
    pub async fn resolve(
        app: &Arc<App>,
        slug: &str,
        client_ip: IpAddr,
        token: Option<Token>,
        language: Language,
    ) -> Result<Arc<Self>> {
        let (studio, caller, operator, default_sms_language) = if slug == kernel::CONSOLE_SLUG {
            let operator = platform::sign_in::resolve_operator(&app.db, &client_ip.to_string(), token.as_ref()).await?;
            (platform::get_platform_studio().clone(), None, operator, None)
        } else {
            let sign_in::RequestContext { studio, caller, unchosen_language: default_sms_language } =
                sign_in::resolve_request_context(&app.db, slug, token.as_ref()).await?;
            (studio, caller, None, default_sms_language)
        };
        Ok(Arc::new(Self {
            app: app.clone(),
            studio,
            caller,
            operator,
            client_ip,
            language,
            default_sms_language,
            token,
            replica: None,
        }))
    }

    /// Returns a copy for a report or an export, which reads from the replica if that is up to date.
    pub async fn with_replica(&self) -> Arc<Self> {
        Arc::new(Self { replica: self.app.db.get_current_replica().await, ..self.clone() })
    }

    /// Makes the page's language that of the caller's text messages, unless the caller has chosen one.
    pub async fn sync_sms_language(&self) -> Result<()> {
        let is_outdated = self.default_sms_language.is_some_and(|stored| stored != self.language);
        let Some(caller) = self.caller.as_ref().filter(|_| is_outdated) else { return Ok(()) };
        self.transact(async |tx| sign_in::set_default_language(tx, caller, self.language).await).await
    }

    pub fn is_console(&self) -> bool {
        self.studio.id == platform::get_platform_studio().id
    }

    pub fn translator(&self) -> &Translator {
        self.app.templates.translator(self.language)
    }

    pub fn today(&self) -> NaiveDate {
        self.studio.settings.calendar().to_local_date(self.app.db.clock().now())
    }

    /// Begins a read-only transaction, on the replica if this context has one.
    pub fn begin_read(&self) -> BoxFuture<'_, domain::Result<ReadOnlyTx>> {
        self.replica.as_ref().unwrap_or(&self.app.db).begin_read(&self.studio)
    }

    pub fn build_write_runner<'a>(&'a self, key: Option<&'a IdempotencyKey>) -> WriteRunner<'a> {
        WriteRunner::new(&self.app.db, &self.studio, key)
    }

    pub async fn read<T>(&self, query: impl AsyncFnOnce(&mut StudioTx) -> domain::Result<T>) -> Result<T> {
        let mut tx = self.begin_read().await?;
        let value = query(&mut tx).await?;
        tx.end().await?;
        Ok(value)
    }

    /// Runs a write without an idempotency key: a sign-in, a sign-out, or an `operation` that is safe to repeat.
    pub fn transact<T>(
        &self,
        operation: impl AsyncFnOnce(&mut StudioTx) -> domain::Result<T> + Clone,
    ) -> impl Future<Output = Result<T>> {
        self.build_write_runner(None).run_without_replay(operation)
    }

    /// Runs `operation`, rolls it back, and returns its result.
    pub async fn dry_run<T>(
        &self,
        operation: impl AsyncFnOnce(&mut StudioTx) -> domain::Result<T> + Clone,
    ) -> Result<T> {
        Ok(self.build_write_runner(None).dry_run(operation).await?)
    }

    /// Applies the sign-in limits to `account`: a phone number in any format, or an admin's name.
    pub fn check_sign_in_limit(&self, account: &str) -> Result<()> {
        let phone = validation::parse_phone("phone", account).ok();
        let account = phone.as_ref().map_or(account, Phone::e164);
        Ok(self.app.limiter.check_sign_in(self.client_ip, &self.studio.slug, account)?)
    }

    /// Binds `key` to the caller and to the request's method, path and body. An anonymous caller's key is ignored.
    pub fn build_idempotency_key(
        &self,
        field: &'static str,
        key: Option<&str>,
        request: &poem::Request,
        body: &[u8],
    ) -> Result<Option<IdempotencyKey>> {
        let path_and_query =
            request.original_uri().path_and_query().map_or("", |path_and_query| path_and_query.as_str());
        let request_parts = [request.method().as_str().as_bytes(), path_and_query.as_bytes(), body];
        let caller_id =
            self.caller.as_ref().map(|caller| caller.id.0).or(self.operator.as_ref().map(|admin| admin.id.0));
        let key = caller_id.zip(key).map(|(caller_id, key)| IdempotencyKey::new(caller_id, key, &request_parts));
        key.transpose().map_err(|kind| kind.at(field).into())
    }

    pub async fn sign_out(&self) -> Result<()> {
        let Some(token) = &self.token else { return Ok(()) };
        self.transact(async |tx| match self.is_console() {
            true => platform::sign_in::sign_out_admin(tx, token).await,
            false => sign_in::sign_out(tx, token).await,
        })
        .await
    }
}
