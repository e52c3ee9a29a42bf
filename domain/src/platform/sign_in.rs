//! Signing in to the console, with a password and a TOTP code.
//!
//! Attempts are rate-limited per IP address, so that a third party cannot lock an admin out. Attempts with the correct
//! password are also limited per admin, across addresses. Every failed attempt gets the same response.

use argon2::{Argon2, PasswordHash, PasswordHasher, PasswordVerifier};
use secrecy::SecretString;
use tokio::sync::Semaphore;

use super::{
    admins::{build_totp, lock_admin_by_name, normalize_password},
    log::record_admin_action,
    operator::{Operator, get_platform_studio},
    violations::WRONG_CREDENTIALS,
};
use crate::{
    identity::sign_in::{FormKey, Token},
    kernel::Database,
    prelude::*,
};

const MAX_ATTEMPTS: usize = 5;
const RATE_LIMIT_WINDOW: TimeDelta = TimeDelta::minutes(15);
const SESSION_LIFETIME: TimeDelta = TimeDelta::hours(12);

/// Allows one Argon2 hash at a time, since each takes 19 MB and a CPU core.
static HASHING_SEMAPHORE: Semaphore = Semaphore::const_new(1);

#[derive(Clone, Deserialize, Object)]
pub struct Credentials {
    pub name: String,
    pub password: String,
    /// The six-digit code from the admin's authenticator.
    pub code: String,
}

/// Runs its own transactions, because a failed attempt must commit. A retry with the same `form_key` returns the same
/// token for as long as that session lasts.
pub async fn sign_in_admin(
    db: &Database,
    address: &str,
    credentials: &Credentials,
    form_key: Option<FormKey<'_>>,
) -> Result<Token> {
    let (token, is_replay) = db
        .read(get_platform_studio(), async |tx| {
            let token = match form_key {
                Some(key) => key.derive_token(
                    tx,
                    "admin session",
                    &[&credentials.name, &credentials.password, &credentials.code],
                )?,
                None => Token::generate(),
            };
            let is_replay = find_session(tx, &token).await?.is_some();
            Ok((token, is_replay))
        })
        .await?;
    if is_replay {
        return Ok(token);
    }

    let hash = db.transact(get_platform_studio(), async |tx| {
        record_attempt(tx, derive_address_key(tx, address)).await?;
        Ok(lock_admin_by_name(tx, &credentials.name).await?.and_then(|admin| admin.into_inner().password_hash))
    });
    let hash = hash.await?;
    let is_signed_in = verify_password(credentials.password.as_str().into(), hash.clone()).await?
        && db
            .transact(get_platform_studio(), async |tx| {
                verify_totp_code(tx, address, credentials, hash.as_deref(), &token).await
            })
            .await?;
    if is_signed_in { Ok(token) } else { Err(WRONG_CREDENTIALS.into()) }
}

pub async fn resolve_operator(db: &Database, address: &str, token: Option<&Token>) -> Result<Option<Operator>> {
    let Some(token) = token else { return Ok(None) };
    db.read(get_platform_studio(), async |tx| {
        let admin_id = find_session(tx, token).await?.map(|session| session.admin_id);
        Ok(tx.get_optional(admin::Entity, admin_id).await?.map(|admin| to_operator(&admin, address)))
    })
    .await
}

pub async fn sign_out_admin(tx: &mut StudioTx, token: &Token) -> Result<()> {
    tx.delete(admin_login::Entity, token.hash()).await
}

/// Creates a session for the admin `name` without credentials. The caller must have authenticated the admin.
pub async fn impersonate_admin(tx: &mut StudioTx, name: &str, address: &str) -> Result<(Token, Operator)> {
    let admin = lock_admin_by_name(tx, name).await?.filter(|admin| admin.password_hash.is_some());
    let admin = admin.ok_or(Error::NotFound)?;
    let (operator, token) = (to_operator(&admin, address), Token::generate());
    create_session(tx, &operator, &token);
    Ok((token, operator))
}

fn create_session(tx: &mut StudioTx, operator: &Operator, token: &Token) {
    let (studio_id, ends_at) = (tx.studio_id(), tx.now() + SESSION_LIFETIME);
    tx.insert(admin_login::Model { studio_id, token_hash: token.hash(), admin_id: operator.id, ends_at });
    record_admin_action(tx, Some(operator), AdminAction::SignedIn, None, None);
}

async fn find_session(tx: &mut StudioTx, token: &Token) -> Result<Option<admin_login::Model>> {
    let session = tx.get_optional(admin_login::Entity, Some(token.hash())).await?;
    Ok(session.filter(|session| tx.now() < session.ends_at))
}

pub(crate) async fn delete_expired_sessions_and_attempts(tx: &mut StudioTx) -> Result<()> {
    let query = sql!(
        "with sessions as (delete from admin_login where studio_id = $1 and ends_at <= $2)
         delete from admin_try where studio_id = $1 and at <= $3"
    )
    .bind([tx.studio_id().into(), tx.now().into(), (tx.now() - RATE_LIMIT_WINDOW).into()]);
    tx.execute(query).await
}

/// Returns true if `token` has a session afterwards.
async fn verify_totp_code(
    tx: &mut StudioTx,
    address: &str,
    credentials: &Credentials,
    hash: Option<&str>,
    token: &Token,
) -> Result<bool> {
    let admin = lock_admin_by_name(tx, &credentials.name).await?.filter(|admin| admin.password_hash.as_deref() == hash);
    let Some(mut admin) = admin else { return Ok(false) };
    let admin_rate_limit_key = admin.key_seed.as_bytes().to_vec();
    // A concurrent submission of the same form may have created the session while this one waited for the lock.
    if find_session(tx, token).await?.is_none() {
        match record_attempt(tx, admin_rate_limit_key.clone()).await {
            // Reporting the rate limit would reveal that the password was correct.
            Err(Error::RateLimited { .. }) => return Ok(false),
            result => result?,
        }
        let code: String = credentials.code.split_whitespace().collect();
        let step = build_totp(tx, &admin)?.check(&code, tx.now().timestamp().unsigned_abs()).map(u64::cast_signed);
        let Some(step) = step.filter(|step| admin.last_step < *step) else { return Ok(false) };
        tx.update(&mut admin, |admin| admin.last_step = step);
        create_session(tx, &to_operator(&admin, address), token);
    }
    let reset_counters = sql!("delete from admin_try where studio_id = $1 and counted_for in ($2, $3)").bind([
        tx.studio_id().into(),
        admin_rate_limit_key.into(),
        derive_address_key(tx, address).into(),
    ]);
    tx.execute(reset_counters).await.map(|()| true)
}

/// An attempt is counted before it is verified, so that concurrent attempts cannot exceed the limit.
async fn record_attempt(tx: &mut StudioTx, rate_limit_key: Vec<u8>) -> Result<()> {
    use admin_try::{Column, Entity};
    tx.execute(sql!("select pg_advisory_xact_lock(hashtext($1::bytea::text))").bind([rate_limit_key.clone().into()]))
        .await?;
    let now = tx.now();
    let recent = Entity::find().filter(Column::CountedFor.eq(rate_limit_key.clone()));
    let recent = tx.fetch_all(recent.filter(Column::At.gt(now - RATE_LIMIT_WINDOW)).order_by_desc(Column::At)).await?;
    if let Some(oldest) = recent.get(MAX_ATTEMPTS - 1) {
        return Err(Error::RateLimited { retry_after: oldest.at + RATE_LIMIT_WINDOW - now });
    }
    tx.insert(admin_try::Model {
        studio_id: tx.studio_id(),
        id: uuid::Uuid::now_v7(),
        counted_for: rate_limit_key,
        at: now,
    });
    Ok(())
}

async fn verify_password(password: SecretString, hash: Option<String>) -> Result<bool> {
    let _permit = HASHING_SEMAPHORE.acquire().await.map_err(Error::internal)?;
    let check = move || {
        let (argon2, password) = (Argon2::default(), normalize_password(&password));
        match hash.and_then(|hash| PasswordHash::new(&hash).ok()) {
            Some(hash) => argon2.verify_password(password.as_bytes(), &hash).is_ok(),
            // Hash anyway, so that the response time does not reveal which names exist.
            None => argon2.hash_password(password.as_bytes()).is_ok_and(|_| false),
        }
    };
    tokio::task::spawn_blocking(check).await.map_err(Error::internal)
}

fn derive_address_key(tx: &StudioTx, address: &str) -> Vec<u8> {
    tx.keys().derive("admin try", tx.studio_id(), address.as_bytes()).to_vec()
}

fn to_operator(admin: &admin::Model, address: &str) -> Operator {
    Operator { id: admin.id, name: admin.name.clone(), address: address.into() }
}
