-- Null for texts from before this migration, which are neither classified by their peers nor counted as peers.
alter table text_message add column tried_at timestamptz;
create index text_message_results on text_message (tried_at)
  where tried_at is not null and status in ('delivered', 'failed');
grant update (tried_at) on text_message to binjari_app;
grant select (person_id, status, tried_at) on text_message to binjari_platform;

set local role binjari_platform;

-- What recipients other than `recipient` got in a time range, in every studio, since all share the provider's account.
-- A null `provider_name` matches every provider.
create function count_peer_results(
  recipient uuid, provider_name text, code text, starts_at timestamptz, ends_at timestamptz)
returns table (delivered_count bigint, last_delivered_at timestamptz, failed_count bigint, last_failed_at timestamptz)
language plpgsql stable security definer set search_path = public, pg_temp as $$
begin
  return query
    select count(distinct t.person_id) filter (where t.status = 'delivered'),
      max(t.tried_at) filter (where t.status = 'delivered'),
      count(distinct t.person_id) filter (where t.failure_code = code),
      max(t.tried_at) filter (where t.failure_code = code)
    from text_message t
    where t.tried_at is not null and t.status in ('delivered', 'failed') and t.tried_at between starts_at and ends_at
      and t.person_id <> recipient and (provider_name is null or t.provider = provider_name);
end $$;
revoke all on function count_peer_results from public;
grant execute on function count_peer_results to binjari_app;

set local role binjari_owner;
