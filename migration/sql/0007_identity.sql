-- Sessions and sign-in codes record how they were authenticated.

alter table sign_in_code
  add authentication text not null default 'sms_code'
    constraint sign_in_code_authentication check (authentication in ('sms_code', 'staff_code', 'operator_code')),
  add form_key_hash bytea,
  add last_attempt_hash bytea;
grant update (last_attempt_hash) on sign_in_code to binjari_app;

alter table login
  add authentication text not null default 'sms_code'
    constraint login_authentication check (authentication in ('sms_code', 'staff_code', 'operator_code', 'api_token'));

-- An issued code has a `code_issued` event with the same timestamp.
call migrate_each_studio(
  $$update sign_in_code c set authentication = coalesce(
      (select case h.actor_role when 'operator' then 'operator_code' else 'staff_code' end from history h
       where h.studio_id = $1 and h.member_id = c.person_id and h.event = 'code_issued' and h.at = c.requested_at
       order by h.id desc limit 1),
      'sms_code')
    where c.studio_id = $1$$,
  $$select count(*) from sign_in_code where studio_id = $1$$);

-- Codes are deleted after a day, so a session is attributed to a code that was issued up to 5 minutes, a code's
-- lifetime, before the session began.
call migrate_each_studio(
  $$update login l set authentication = case when l.api_token_id is not null then 'api_token' else coalesce(
      (select case h.actor_role when 'operator' then 'operator_code' else 'staff_code' end from history h
       where h.studio_id = $1 and h.member_id = l.person_id and h.event = 'code_issued'
         and h.at <= l.created_at and l.created_at < h.at + interval '5 minutes'
       order by h.id desc limit 1),
      'sms_code') end
    where l.studio_id = $1$$,
  $$select count(*) from login where studio_id = $1$$);

alter table sign_in_code alter authentication drop default;
alter table login alter authentication drop default;

-- Removed owners who are not members, whom an owner can erase.
create index person_former_owners on person (studio_id, name, id) where not is_member and not is_owner and not is_erased;

set local role binjari_platform;

drop function resolve_visit;

-- Returns the studio that a host names and, if the token is one of that studio's, its session and holder.
create function resolve_visit(host_slug text, visitor_token_hash bytea)
returns table (studio_id uuid, name text, settings text, suspended_at timestamptz, delete_at timestamptz,
  person_id uuid, person_name text, is_member boolean, is_owner boolean, has_read_privacy boolean,
  last_used_at timestamptz, authentication text, unchosen_language text)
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
      case when not p.is_language_chosen then p.language end
    into person_id, person_name, is_member, is_owner, has_read_privacy, last_used_at, authentication, unchosen_language
    from login l join person p on p.studio_id = l.studio_id and p.id = l.person_id
    where l.studio_id = resolve_visit.studio_id and l.token_hash = visitor_token_hash;
  end if;
  return next;
end $$;

revoke all on function resolve_visit from public;
grant execute on function resolve_visit to binjari_app;

set local role binjari_owner;
