//! API tokens for a studio's scripts. A token acts as the owner who issued it, within its scopes, until it or all of
//! that owner's sessions are revoked. No scope includes [`ManageApiTokens`], so a token cannot issue a wider one.

use login::{Column, Entity};
use sea_orm::Iterable;

use super::{
    form_key::FormKey,
    session::{Token, build_session},
};
use crate::{kernel::List, prelude::*};

const MAX_TOKENS: usize = 20;

#[derive(Clone, Debug, Deserialize, Object)]
pub struct NewApiToken {
    /// A label that describes the token's purpose.
    pub name: String,
    /// Limits the token to these parts of the API. If omitted, it can do all that its issuer can.
    pub scopes: Option<Vec<TokenScope>>,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct ApiToken {
    pub id: ApiTokenId,
    pub name: String,
    pub owner_id: PersonId,
    /// Null if the token can do all that its issuer can.
    pub scopes: Option<Vec<TokenScope>>,
    pub created_at: Instant,
    /// Accurate to ten minutes.
    pub last_used_at: Instant,
    /// Present only in the response that issues the token.
    pub token: Option<String>,
}

pub async fn list_api_tokens(tx: &mut StudioTx, _: Authorized<ManageApiTokens>) -> Result<List<ApiToken>> {
    let sessions =
        tx.fetch_all(Entity::find().filter(Column::ApiTokenId.is_not_null()).order_by_asc(Column::ApiTokenId)).await?;
    Ok(List { items: sessions.into_iter().filter_map(to_view).collect(), next: None })
}

/// With the `form_key` of an unrevoked token of this owner, it returns that token and issues none.
pub async fn issue_api_token(
    tx: &mut StudioTx,
    staff: Authorized<ManageApiTokens>,
    request: &NewApiToken,
    form_key: Option<FormKey<'_>>,
) -> Result<ApiToken> {
    let name = validation::parse_name("name", &request.name)?;
    let scopes = request.scopes.as_deref().map(parse_scopes).transpose()?;
    let scopes_json = serde_json::to_string(&scopes)?;
    lock::studio(tx).await?;
    let sessions = tx.fetch_all(Entity::find().filter(Column::ApiTokenId.is_not_null())).await?;
    // The id is an input, so that a retry after a revocation cannot restore the revoked secret.
    let create_token = |id: ApiTokenId| match form_key {
        Some(key) => {
            key.derive_token(tx, "API token", &[&id.to_string(), &staff.id().to_string(), &name, &scopes_json])
        }
        None => Ok(Token::generate()),
    };
    for session in &sessions {
        let token = session.api_token_id.map(create_token).transpose()?;
        if let Some(token) = token.filter(|token| token.hash() == session.token_hash) {
            return to_view_with_secret(session.clone(), &token);
        }
    }
    if sessions.len() >= MAX_TOKENS {
        return Err(ValidationErrorKind::TooMany { max: MAX_TOKENS }.at("name"));
    }

    let id = ApiTokenId::generate();
    let token = create_token(id)?;
    let session = tx.insert(login::Model {
        api_token_id: Some(id),
        api_token_name: Some(name),
        api_token_scopes: scopes,
        ..build_session(tx, staff.id(), &token, Authentication::ApiToken)
    });
    audit_log::record_event(tx, Event::TokenIssued, audit_log::EventSubject::from_id(id), staff.actor().at(tx.now()));
    to_view_with_secret(session.into_inner(), &token)
}

pub async fn revoke_api_token(
    tx: &mut StudioTx,
    staff: Authorized<ManageApiTokens>,
    id: ApiTokenId,
) -> Result<ApiToken> {
    let delete =
        sql!("delete from login l where studio_id = $1 and api_token_id = $2 returning {columns}", Entity as "l");
    let revoked = tx.query(delete.bind([tx.studio_id().into(), id.into()])).await?.pop().and_then(to_view);
    audit_log::record_event(tx, Event::TokenRevoked, audit_log::EventSubject::from_id(id), staff.actor().at(tx.now()));
    revoked.ok_or(Error::NotFound)
}

/// Returns `scopes` in a fixed order, without duplicates.
fn parse_scopes(scopes: &[TokenScope]) -> Result<Vec<TokenScope>> {
    if scopes.is_empty() {
        return Err(ValidationErrorKind::Required.at("scopes"));
    }
    Ok(TokenScope::iter().filter(|scope| scopes.contains(scope)).collect())
}

fn to_view_with_secret(session: login::Model, token: &Token) -> Result<ApiToken> {
    let view = to_view(session).ok_or_else(|| Error::internal("an API token's session has no `api_token_id`"))?;
    Ok(ApiToken { token: Some(token.expose_secret().into()), ..view })
}

fn to_view(session: login::Model) -> Option<ApiToken> {
    let login::Model { person_id: owner_id, created_at, last_used_at, .. } = session;
    Some(ApiToken {
        id: session.api_token_id?,
        name: session.api_token_name?,
        owner_id,
        scopes: session.api_token_scopes,
        created_at,
        last_used_at,
        token: None,
    })
}
