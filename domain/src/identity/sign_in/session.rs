use std::sync::Arc;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use secrecy::{ExposeSecret, SecretString};
use sha2::{Digest, Sha256};

use crate::{
    kernel::{Database, Staff, Studio, Suspension},
    prelude::*,
};

const MEMBER_IDLE_TIMEOUT: TimeDelta = TimeDelta::days(90);
const STAFF_IDLE_TIMEOUT: TimeDelta = TimeDelta::days(30);
/// The minimum interval between updates of `last_used_at`, so that a read request rarely writes.
const LAST_USED_UPDATE_INTERVAL: TimeDelta = TimeDelta::minutes(10);

/// The secret of a session.
#[derive(Clone, Debug)]
pub struct Token(SecretString);

/// The studio that a request targets, and its authenticated caller.
pub struct RequestContext {
    pub studio: Arc<Studio>,
    pub caller: Option<Caller>,
    /// The language of the caller's text messages. `None` if it was chosen explicitly, or the caller may not change it.
    pub unchosen_language: Option<Language>,
}

/// Creates a session as if the person had redeemed an SMS code. For the demo and the tests.
pub fn create_session(tx: &mut StudioTx, person_id: PersonId) -> Token {
    let token = Token::generate();
    tx.insert(build_session(tx, person_id, &token, Authentication::SmsCode));
    token
}

pub(super) fn build_session(
    tx: &StudioTx,
    person_id: PersonId,
    token: &Token,
    authentication: Authentication,
) -> login::Model {
    let now = tx.now();
    login::Model {
        studio_id: tx.studio_id(),
        token_hash: token.hash(),
        person_id,
        authentication,
        created_at: now,
        last_used_at: now,
        api_token_id: None,
        api_token_name: None,
        api_token_scopes: None,
    }
}

/// Returns the person with `phone` as a caller, without a sign-in code. For the demo's one-click roles.
pub async fn impersonate_by_phone(tx: &mut StudioTx, phone: &Phone) -> Result<Caller> {
    find_person_by_phone(tx, phone).await?.as_ref().map(Caller::from_model).ok_or(Error::NotFound)
}

pub(super) async fn find_person_by_phone(tx: &mut StudioTx, phone: &Phone) -> Result<Option<person::Model>> {
    tx.fetch_optional(person::Entity::find().filter(person::Column::Phone.eq(phone.clone()))).await
}

pub async fn sign_out(tx: &mut StudioTx, token: &Token) -> Result<()> {
    let values = [tx.studio_id().into(), token.hash().into()];
    tx.execute(sql!("delete from login where studio_id = $1 and token_hash = $2").bind(values)).await
}

/// Revokes the sessions, API tokens, unused sign-in codes and teaching feed of `person_id`.
pub(crate) async fn revoke_sessions(tx: &mut StudioTx, person_id: PersonId) -> Result<()> {
    let revoke = sql!(
        "with codes as (
          update sign_in_code set used_at = $3 where studio_id = $1 and person_id = $2 and used_at is null),
          feed as (delete from teaching_feed where studio_id = $1 and person_id = $2)
        delete from login where studio_id = $1 and person_id = $2"
    );
    tx.execute(revoke.bind([tx.studio_id().into(), person_id.into(), tx.now().into()])).await
}

pub(crate) async fn delete_expired_sessions(tx: &mut StudioTx) -> Result<()> {
    let query = sql!(
        "delete from login l using person p where l.studio_id = $1 and p.studio_id = $1 and p.id = l.person_id
           and l.api_token_id is null
           and l.last_used_at < case when p.is_owner or p.staff_role is not null then $2::timestamptz else $3 end"
    )
    .bind([tx.studio_id().into(), (tx.now() - STAFF_IDLE_TIMEOUT).into(), (tx.now() - MEMBER_IDLE_TIMEOUT).into()]);
    tx.execute(query).await
}

/// Resolves the studio and the caller in one round trip. A token of another studio resolves to no caller.
pub async fn resolve_request_context(db: &Database, slug: &str, token: Option<&Token>) -> Result<RequestContext> {
    let token_hash = token.map(Token::hash);
    let query = sql!(
        "select studio_id, name, settings, suspended_at, delete_at, person_id, person_name, is_member, is_owner,
           has_read_privacy, last_used_at, authentication, unchosen_language, staff_role, resource_id, grants,
           api_token_scopes from resolve_visit($1, $2)"
    )
    .bind([slug.into(), token_hash.clone().into()]);
    let (row, now) = (db.look_up::<RequestContextRow>(slug, query).await?.pop(), db.clock().now());
    let row = row.filter(|row| !row.suspension.is_deleted(now)).ok_or(Error::NotFound)?;

    let session = row.to_session().filter(|(caller, last_used_at)| {
        row.authentication == Some(Authentication::ApiToken)
            || now < *last_used_at + if caller.role.is_some() { STAFF_IDLE_TIMEOUT } else { MEMBER_IDLE_TIMEOUT }
    });
    let unchosen_language = row.unchosen_language.filter(|_| row.api_token_scopes.is_none());
    let RequestContextRow { studio_id: id, name, settings, suspension, .. } = row;
    let studio =
        Arc::new(Studio { id, slug: slug.into(), name, settings: serde_json::from_str(&settings)?, suspension });
    if session.as_ref().is_some_and(|(_, last_used_at)| now - *last_used_at >= LAST_USED_UPDATE_INTERVAL) {
        let update_last_used = sql!("update login set last_used_at = $3 where studio_id = $1 and token_hash = $2")
            .bind([studio.id.into(), token_hash.into(), now.into()]);
        db.transact(&studio, async move |tx| tx.execute(update_last_used).await).await?;
    }
    Ok(RequestContext { studio, caller: session.map(|(caller, _)| caller), unchosen_language })
}

#[derive(FromRow)]
struct RequestContextRow {
    studio_id: StudioId,
    name: String,
    settings: String,
    #[from_row(flatten)]
    suspension: Suspension,
    person_id: Option<PersonId>,
    person_name: Option<String>,
    is_member: Option<bool>,
    is_owner: Option<bool>,
    has_read_privacy: Option<bool>,
    last_used_at: Option<Instant>,
    authentication: Option<Authentication>,
    unchosen_language: Option<Language>,
    staff_role: Option<Role>,
    resource_id: Option<ResourceId>,
    grants: Option<Vec<Grant>>,
    api_token_scopes: Option<Vec<TokenScope>>,
}

impl RequestContextRow {
    fn to_session(&self) -> Option<(Caller, Instant)> {
        let (id, grants) = (self.person_id?, self.grants.as_deref()?);
        // Whoever issued a staff code may hold this session, and must not gain this person's role.
        let role = (self.is_owner?.then_some(Role::Owner).or(self.staff_role))
            .filter(|_| self.authentication != Some(Authentication::StaffCode));
        let mut caller = Caller::new(id, self.person_name.clone()?, self.is_member?, self.has_read_privacy?)
            .with_authentication(self.authentication?)
            .with_staff(role.map(|role| Staff::new(id, role, self.resource_id, grants)));
        if let Some(scopes) = &self.api_token_scopes {
            caller = caller.limit_to_scopes(scopes.clone());
        }
        (caller.is_member || role.is_some()).then_some((caller, self.last_used_at?))
    }
}

impl Token {
    pub fn expose_secret(&self) -> &str {
        self.0.expose_secret()
    }

    pub(crate) fn generate() -> Self {
        Self::from_bytes(rand::random())
    }

    pub(super) fn from_bytes(bytes: [u8; 32]) -> Self {
        Self(BASE64_URL_SAFE_NO_PAD.encode(bytes).into())
    }

    pub(crate) fn hash(&self) -> Vec<u8> {
        Sha256::digest(self.expose_secret()).to_vec()
    }
}

impl From<&str> for Token {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}
