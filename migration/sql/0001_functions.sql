-- The only ways to look across studios. They run as binjari_platform, which the application cannot become.
-- Those that read a studio's tables are in PL/pgSQL, since Citus cannot plan an SQL function's parameters.
set local role binjari_platform;

-- The studio that a host names and, if the token is one of that studio's, who holds it.
create function resolve_visit(host_slug text, visitor_token_hash bytea)
returns table (studio_id uuid, name text, settings text, suspended_at timestamptz, delete_at timestamptz,
  person_id uuid, person_name text, is_member boolean, is_owner boolean, has_read_privacy boolean,
  last_used_at timestamptz, is_api_token boolean)
language plpgsql stable security definer set search_path = public, pg_temp as $$
begin
  select s.studio_id, s.name, s.settings, s.suspended_at, s.delete_at
  into studio_id, name, settings, suspended_at, delete_at
  from studio s where s.slug = host_slug;
  if not found then
    return;
  end if;
  -- A statement of its own, so that on Citus it goes to one shard.
  if visitor_token_hash is not null then
    select p.id, p.name, p.is_member and p.is_active, p.is_owner, p.has_read_privacy, l.last_used_at, l.api_token_id is not null
    into person_id, person_name, is_member, is_owner, has_read_privacy, last_used_at, is_api_token
    from login l join person p on p.studio_id = l.studio_id and p.id = l.person_id
    where l.studio_id = resolve_visit.studio_id and l.token_hash = visitor_token_hash;
  end if;
  return next;
end $$;

create function list_studios() returns table (studio_id uuid, slug text)
language sql stable security definer set search_path = public, pg_temp as $$
  select studio_id, slug from studio order by slug
$$;

create function find_studio(id uuid) returns setof studio
language plpgsql stable security definer set search_path = public, pg_temp as $$
begin
  return query select * from studio where studio_id = id;
end $$;

create function studios_due(lane text, due_by timestamptz) returns table (studio_id uuid)
language plpgsql stable security definer set search_path = public, pg_temp as $$
begin
  return query
    select t.studio_id from fang_tasks t
    where task_type = lane and state is distinct from 'failed' and scheduled_at <= due_by
    group by t.studio_id order by min(scheduled_at);
end $$;

-- Leases a studio's longest-due job in a lane. One whose worker died falls due again when its lease ends.
-- A job can run twice, so neither this nor its end waits for the disk.
create function claim_job(studio uuid, lane text, claimed_at timestamptz, leased_until timestamptz)
returns setof fang_tasks
language plpgsql security definer set search_path = public, pg_temp as $$
begin
  set local synchronous_commit = off;
  return query
    update fang_tasks set state = 'in_progress', scheduled_at = leased_until, updated_at = claimed_at
    where studio_id = studio and id = (
      select id from fang_tasks
      where studio_id = studio and task_type = lane and state <> 'failed' and scheduled_at <= claimed_at
      order by scheduled_at limit 1 for update skip locked)
    returning *;
end $$;

create function finish_job(studio uuid, job uuid) returns void
language plpgsql security definer set search_path = public, pg_temp as $$
begin
  set local synchronous_commit = off;
  delete from fang_tasks where studio_id = studio and id = job and state = 'in_progress';
end $$;

-- Takes texts whose provider is due to be asked about them. The older a text is, the longer until the next time,
-- and after two days it is left as taken.
create function claim_checks(asked text, now timestamptz, how_many integer)
returns table (studio_id uuid, id uuid, provider_id text, taken_at timestamptz)
language plpgsql security definer set search_path = public, pg_temp as $$
declare
  due record;
  next_check_at timestamptz;
begin
  -- One by one, since Citus locks rows only within a studio.
  for due in select t.studio_id, t.id, t.taken_at from text_message t where provider = asked and check_at <= now
    order by check_at limit how_many
  loop
    perform from text_message t
    where t.studio_id = due.studio_id and t.id = due.id and check_at <= now for no key update skip locked;
    continue when not found;
    next_check_at := case when due.taken_at > now - interval '2 days'
      then now + least(greatest((now - due.taken_at) / 4, interval '5 seconds'), interval '30 minutes') end;
    return query
      update text_message t set check_at = next_check_at
      where t.studio_id = due.studio_id and t.id = due.id
      returning t.studio_id, t.id, t.provider_id, t.taken_at;
  end loop;
end $$;

create function has_outstanding_jobs(due_by timestamptz) returns boolean
language sql stable security definer set search_path = public, pg_temp as $$
  select exists (select from fang_tasks where state = 'in_progress' or state <> 'failed' and scheduled_at <= due_by)
$$;

-- Everything that a job should have dealt with by the given time.
create function overdue_work(due_by timestamptz)
returns table (studio_id uuid, source text, id uuid, text_kind text, due_at timestamptz)
language plpgsql stable security definer set search_path = public, pg_temp as $$
#variable_conflict use_column
begin
  return query select studio_id, 'lesson', id, null, due_at from lesson where due_at <= due_by;
  return query select studio_id, 'booking', id, null, auto_approve_at from booking where auto_approve_at <= due_by;
  return query select studio_id, 'weekly_slot', id, null, due_at from weekly_slot where due_at <= due_by;
  return query select studio_id, 'upload', id, null, discard_at from upload where discard_at <= due_by;
  return query select studio_id, 'rental', id, null, lapses_at from rental where lapses_at <= due_by;
  return query select studio_id, 'studio', studio_id, null, tidy_at from studio where tidy_at <= due_by;
  return query select studio_id, 'text', id, kind, try_at from text_message where try_at <= due_by;
end $$;

revoke all on function resolve_visit, list_studios, find_studio, studios_due, claim_job, finish_job, claim_checks,
  has_outstanding_jobs, overdue_work from public;
grant execute on function resolve_visit, list_studios, find_studio, studios_due, claim_job, finish_job, claim_checks,
  has_outstanding_jobs, overdue_work to binjari_app;

set local role binjari_owner;
