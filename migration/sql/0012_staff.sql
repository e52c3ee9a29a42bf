-- Front desk and instructor logins, their extra permissions, and the scopes of API tokens.

alter table person
  add staff_role text constraint person_staff_role check (staff_role in ('front_desk', 'instructor')),
  add resource_id uuid,
  add grants text[] not null default '{}',
  add constraint person_one_role check (staff_role is null or not is_owner),
  add constraint person_grants check (staff_role is not null or grants = '{}'),
  -- An instructor has a resource, an owner may, and nobody else does.
  add constraint person_teaches check (is_owner or (resource_id is not null) = (staff_role is not distinct from 'instructor'));
call add_foreign_key('person', 'resource_id', 'resource');
create unique index person_resource on person (studio_id, resource_id) where resource_id is not null;
create index person_staff on person (studio_id, name, id) where is_owner or staff_role is not null;
grant update (staff_role, resource_id, grants) on person to binjari_app;
grant select (staff_role, resource_id, grants) on person to binjari_platform;

-- Null, as in every existing token, stands for all of the issuer's permissions.
alter table login add api_token_scopes text[];

-- Only owners could correct a record.
alter table correction add actor_role text not null default 'owner';
alter table correction alter actor_role drop default;

set local role binjari_platform;

drop function resolve_visit;

-- Returns the studio that a host names and, if the token is one of that studio's, its session and holder.
create function resolve_visit(host_slug text, visitor_token_hash bytea)
returns table (studio_id uuid, name text, settings text, suspended_at timestamptz, delete_at timestamptz,
  person_id uuid, person_name text, is_member boolean, is_owner boolean, has_read_privacy boolean,
  last_used_at timestamptz, authentication text, unchosen_language text,
  staff_role text, resource_id uuid, grants text[], api_token_scopes text[])
language plpgsql stable security definer set search_path = public, pg_temp as $$
begin
  select s.studio_id, s.name, s.settings, s.suspended_at, s.delete_at
  into studio_id, name, settings, suspended_at, delete_at
  from studio s where s.slug = host_slug;
  if not found then
    return;
  end if;
  -- A separate statement, so that Citus routes it to one shard.
  if visitor_token_hash is not null then
    select p.id, p.name, p.is_member and p.is_active, p.is_owner, p.has_read_privacy, l.last_used_at, l.authentication,
      case when not p.is_language_chosen then p.language end, p.staff_role, p.resource_id, p.grants, l.api_token_scopes
    into person_id, person_name, is_member, is_owner, has_read_privacy, last_used_at, authentication,
      unchosen_language, staff_role, resource_id, grants, api_token_scopes
    from login l join person p on p.studio_id = l.studio_id and p.id = l.person_id
    where l.studio_id = resolve_visit.studio_id and l.token_hash = visitor_token_hash;
  end if;
  return next;
end $$;

revoke all on function resolve_visit from public;
grant execute on function resolve_visit to binjari_app;

set local role binjari_owner;
