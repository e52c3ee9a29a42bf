-- What the console reads and does across studios. Each function gives counts and ids, and nothing of a member's.
set local role binjari_platform;

create function studio_totals(after_id uuid, search text, how_many bigint, now timestamptz)
returns table (id uuid, slug text, name text, plan_name text, suspended_at timestamptz, delete_at timestamptz,
  members bigint, bookings bigint, texts bigint)
language plpgsql stable security definer set search_path = public, pg_temp as $$
declare
  zone text;
  month timestamp;
begin
  for id, slug, name, plan_name, suspended_at, delete_at, zone in
    select s.studio_id, s.slug, s.name, s.plan ->> 'name', s.suspended_at, s.delete_at, s.settings ->> 'timezone'
    from studio s
    where s.slug > coalesce((select last.slug from studio last where last.studio_id = after_id), '')
      and strpos(lower(s.slug || ' ' || s.name), lower(search)) > 0 and coalesce(s.delete_at > now, true)
    order by s.slug limit how_many
  loop
    month := date_trunc('month', now at time zone zone);
    select count(*) into members from person where studio_id = studio_totals.id and is_member and is_active;
    select coalesce(sum(confirmed), 0) into bookings from lesson where studio_id = studio_totals.id
      and starts_at >= month at time zone zone and starts_at < (month + interval '1 month') at time zone zone;
    select coalesce(sum(u.texts), 0) into texts from text_usage u where studio_id = studio_totals.id and day >= month::date;
    return next;
  end loop;
end $$;

create function unpaid_statements(after_id uuid, how_many bigint) returns setof statement
language plpgsql stable security definer set search_path = public, pg_temp as $$
begin
  return query
    select * from statement where paid_at is null and fee + text_fee > 0 and id > after_id order by id limit how_many;
end $$;

create function lane_depths(lanes text[], now timestamptz) returns table (lane text, depth bigint, lag_seconds bigint)
language sql stable security definer set search_path = public, pg_temp as $$
  select lane, due.depth, coalesce(extract(epoch from now - due.since), 0)::bigint
  from unnest(lanes) as lane, lateral (
    select count(*) as depth, min(scheduled_at) as since from fang_tasks
    where task_type = lane and state is distinct from 'failed' and scheduled_at <= now) due
$$;

create function failing_jobs()
returns table (id uuid, studio_id uuid, studio_slug text, job text, error text, tries integer, is_set_aside boolean,
  failed_at timestamptz)
language sql stable security definer set search_path = public, pg_temp as $$
  select t.id, t.studio_id, s.slug, t.metadata ->> 'job', t.error_message, greatest(t.retries, 1), t.state = 'failed',
    t.updated_at
  from fang_tasks t left join studio s using (studio_id)
  where t.error_message is not null order by t.updated_at desc limit 50
$$;

create function deliveries(first_day date, last_day date)
returns table (day date, sent bigint, delivered bigint, undelivered bigint)
language plpgsql stable security definer set search_path = public, pg_temp as $$
begin
  return query
    select first_day + later, coalesce(used.sent, 0), coalesce(used.delivered, 0), coalesce(used.undelivered, 0)
    from generate_series(0, last_day - first_day) as later left join (
      select u.day, sum(u.texts + u.codes) as sent, sum(u.delivered) as delivered, sum(u.undelivered) as undelivered
      from text_usage u where u.day between first_day and last_day and isfinite(u.day) group by u.day) used
      on used.day = first_day + later
    order by later;
end $$;

create function stalled_texts(due_by timestamptz)
returns table (studio_id uuid, studio_slug text, failure_code text, texts bigint, since timestamptz)
language plpgsql stable security definer set search_path = public, pg_temp as $$
begin
  return query
    select t.studio_id, s.slug, t.failure_code, count(*), min(t.due_at)
    from text_message t join studio s using (studio_id)
    where t.try_at is not null and s.suspended_at is null and t.failure_code is distinct from 'not_live'
      and (t.due_at <= due_by or t.failure_code like '%\_cap')
    group by t.studio_id, s.slug, t.failure_code order by min(t.due_at) limit 50;
end $$;

create function schedule_everywhere(payload text, lane text, identity text, at timestamptz) returns void
language plpgsql security definer set search_path = public, pg_temp as $$
begin
  insert into fang_tasks (studio_id, metadata, task_type, uniq_hash, scheduled_at, created_at, updated_at)
  select studio_id, payload::jsonb, lane, identity, at, at, at from studio on conflict do nothing;
end $$;

-- Empties one table of the transaction's studio, once its grace period is over, and says whether there may be more.
-- It takes a table that no row refers to, so a new table needs no change here. The studio's own row goes last.
create function purge_studio(now timestamptz) returns boolean
language plpgsql security definer set search_path = public, pg_temp as $$
declare
  doomed uuid := nullif(current_setting('app.studio_id', true), '')::uuid;
  candidate regclass;
  has_rows boolean;
  filled regclass[] := '{}';
begin
  if not exists (select from studio where studio_id = doomed and delete_at <= now) then
    return false;
  end if;
  for candidate in select polrelid from pg_policy
    where polname = 'purge' and polrelid <> 'studio'::regclass
  loop
    execute format('select exists (select from %s where studio_id = $1)', candidate) into has_rows using doomed;
    if has_rows then filled := filled || candidate; end if;
  end loop;

  select parent into candidate from unnest(filled) as parent where not exists (
    select from pg_constraint where confrelid = parent and conrelid <> parent and conrelid = any (filled::oid[]))
  limit 1;
  execute format('delete from %s where studio_id = $1', coalesce(candidate, 'studio')) using doomed;
  return candidate is not null;
end $$;

revoke all on function studio_totals, unpaid_statements, lane_depths, failing_jobs, deliveries, stalled_texts,
  schedule_everywhere, purge_studio from public;
grant execute on function studio_totals, unpaid_statements, lane_depths, failing_jobs, deliveries, stalled_texts,
  schedule_everywhere, purge_studio to binjari_app;

set local role binjari_owner;
