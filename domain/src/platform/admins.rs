//! Admins are added and removed only by a command on the server, so that a stolen session cannot create an admin.

use admin::{Column, Entity};
use argon2::{Argon2, PasswordHasher};
use secrecy::{ExposeSecret, SecretString};
use totp_rs::Totp;
use unicode_normalization::UnicodeNormalization;
use uuid::Uuid;

use super::log::record_admin_action;
use crate::{kernel::violations::NAME_TAKEN, prelude::*};

const PASSWORD_LENGTH_RANGE: std::ops::RangeInclusive<usize> = 12..=200;
const TOTP_KEY_BYTES: usize = 20;

/// Creates the admin `name` with `password` and a new TOTP key. Returns the key as an `otpauth` URL.
pub async fn add_admin(tx: &mut StudioTx, name: &str, password: &SecretString) -> Result<SecretString> {
    set_credentials(tx, name, password, AdminAction::AdminAdded).await
}

/// Replaces an admin's password and TOTP key, and revokes the admin's sessions. Returns the key as an `otpauth` URL.
pub async fn reset_admin(tx: &mut StudioTx, name: &str, password: &SecretString) -> Result<SecretString> {
    set_credentials(tx, name, password, AdminAction::AdminReset).await
}

pub async fn remove_admin(tx: &mut StudioTx, name: &str) -> Result<()> {
    let admin = lock_admin_by_name(tx, name).await?.filter(|admin| admin.password_hash.is_some());
    let mut admin = admin.ok_or(ValidationErrorKind::Unknown.at("name"))?;
    tx.update(&mut admin, |admin| admin.password_hash = None);
    record_admin_action(tx, None, AdminAction::AdminRemoved, None, Some(admin.name.clone()));
    revoke_admin_sessions(tx, admin.id).await
}

/// Returns the names of the admins who can sign in.
pub async fn list_admin_names(tx: &mut StudioTx) -> Result<Vec<String>> {
    let admins =
        tx.fetch_all(Entity::find().filter(Column::PasswordHash.is_not_null()).order_by_asc(Column::Name)).await?;
    Ok(admins.into_iter().map(|admin| admin.name).collect())
}

async fn set_credentials(
    tx: &mut StudioTx,
    name: &str,
    password: &SecretString,
    action: AdminAction,
) -> Result<SecretString> {
    let (name, password) = (validation::parse_name("name", &normalize_name(name))?, normalize_password(password));
    // A colon separates the issuer from the account name in an authenticator's label.
    if name.contains(':') {
        return Err(ValidationErrorKind::Malformed.at("name"));
    }
    if !PASSWORD_LENGTH_RANGE.contains(&password.chars().count()) {
        return Err(ValidationErrorKind::WrongLength {
            min: *PASSWORD_LENGTH_RANGE.start(),
            max: *PASSWORD_LENGTH_RANGE.end(),
        }
        .at("password"));
    }
    let existing = lock_admin_by_name(tx, &name).await?;
    match (action, existing.as_ref().is_some_and(|admin| admin.password_hash.is_some())) {
        (AdminAction::AdminAdded, true) => return Err(NAME_TAKEN.into()),
        (AdminAction::AdminReset, false) => return Err(ValidationErrorKind::Unknown.at("name")),
        _ => {}
    }

    let hash = Argon2::default().hash_password(password.as_bytes()).map_err(Error::internal)?.to_string();
    let mut admin = existing.unwrap_or_else(|| {
        let (studio_id, id) = (tx.studio_id(), AdminId::generate());
        tx.insert(admin::Model { studio_id, id, name, password_hash: None, key_seed: Uuid::nil(), last_step: 0 })
    });
    tx.update(&mut admin, |admin| {
        (admin.password_hash, admin.key_seed, admin.last_step) = (Some(hash), Uuid::new_v4(), 0);
    });
    record_admin_action(tx, None, action, None, Some(admin.name.clone()));
    revoke_admin_sessions(tx, admin.id).await?;
    Ok(build_totp(tx, &admin)?.to_url().map_err(Error::internal)?.into())
}

pub(crate) async fn lock_admin_by_name(tx: &mut StudioTx, name: &str) -> Result<Option<Locked<admin::Model>>> {
    let name = normalize_name(name).replace('\0', "");
    Ok(lock::rows(tx, Entity::find().filter(Column::Name.eq(name))).await?.pop())
}

pub(crate) fn build_totp(tx: &StudioTx, admin: &admin::Model) -> Result<Totp> {
    let key = tx.keys().derive("admin totp", tx.studio_id(), admin.key_seed.as_bytes());
    let totp = totp_rs::Builder::new().with_secret(key[..TOTP_KEY_BYTES].to_vec()).with_issuer(Some("binjari"));
    totp.with_account_name(admin.name.as_str()).build().map_err(Error::internal)
}

/// Trims and applies NFC, because forms trim their input and keyboards differ in how they compose Hangul.
pub(crate) fn normalize_password(password: &SecretString) -> String {
    password.expose_secret().trim().nfc().collect()
}

fn normalize_name(name: &str) -> String {
    name.trim().nfc().collect::<String>().to_lowercase()
}

async fn revoke_admin_sessions(tx: &mut StudioTx, id: AdminId) -> Result<()> {
    let values = [tx.studio_id().into(), id.into()];
    tx.execute(sql!("delete from admin_login where studio_id = $1 and admin_id = $2").bind(values)).await
}
