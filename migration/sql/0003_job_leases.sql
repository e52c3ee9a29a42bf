-- Each claim increments the token. Only the holder of the latest one may finish, retry or fail the job.
alter table fang_tasks add column fencing_token integer not null default 0;
grant update (fencing_token) on fang_tasks to binjari_platform;

-- Work for one date that no other row stands for, so that the sweep can find it. Its job deletes the row.
create table dated_work (
  studio_id uuid references studio,
  kind text check (kind in ('reminders', 'holiday')),
  day date,
  due_at timestamptz not null,
  primary key (studio_id, kind, day)
);
create index dated_work_due on dated_work (due_at) where isfinite(due_at);
call protect_tenant_table('dated_work');
grant update (due_at), delete on dated_work to binjari_app;
grant select, insert, update (due_at) on dated_work to binjari_platform;
create policy platform on dated_work to binjari_platform using (true);

create index offer_unsent on offer (made_at) where delivery = 'unsent' and ended_at is null;
grant select (id, entry_id, delivery, made_at, ended_at) on offer to binjari_platform;
grant select (id, accepts_for_her) on waitlist_entry to binjari_platform;
create policy platform on offer for select to binjari_platform using (true);
create policy platform on waitlist_entry for select to binjari_platform using (true);

set local role binjari_platform;

-- Everything that a job should have dealt with by `due_by`. `source` names the kind of job.
drop function overdue_work;
create function overdue_work(due_by timestamptz)
returns table (studio_id uuid, source text, id uuid, text_kind text, day date, due_at timestamptz)
language plpgsql stable security definer set search_path = public, pg_temp as $$
#variable_conflict use_column
begin
  return query select studio_id, 'lesson', id, null, null::date, due_at from lesson where due_at <= due_by;
  return query select studio_id, 'booking', id, null, null::date, auto_approve_at from booking where auto_approve_at <= due_by;
  return query select studio_id, 'weekly_slot', id, null, null::date, due_at from weekly_slot where due_at <= due_by;
  return query select studio_id, 'upload', id, null, null::date, discard_at from upload where discard_at <= due_by;
  return query select studio_id, 'rental', id, null, null::date, lapses_at from rental where lapses_at <= due_by;
  return query select studio_id, 'studio', studio_id, null, null::date, tidy_at from studio where tidy_at <= due_by;
  return query select studio_id, 'text', id, kind, null::date, try_at from text_message where try_at <= due_by;
  return query select studio_id, kind, studio_id, null, day, due_at from dated_work where due_at <= due_by and isfinite(due_at);
  -- Once the offer's text has gone, the answer is the member's.
  return query
    select o.studio_id, 'offer', o.id, null, null::date, o.made_at
    from offer o join waitlist_entry w on w.studio_id = o.studio_id and w.id = o.entry_id
    where o.delivery = 'unsent' and o.ended_at is null and o.made_at <= due_by and w.accepts_for_her;
end $$;

drop function schedule_everywhere;
create function schedule_holiday_change(holiday date, payload text, lane text, identity text, at timestamptz) returns void
language plpgsql security definer set search_path = public, pg_temp as $$
begin
  insert into dated_work (studio_id, kind, day, due_at) select studio_id, 'holiday', holiday, at from studio
  on conflict (studio_id, kind, day) do update set due_at = excluded.due_at;
  insert into fang_tasks (studio_id, metadata, task_type, uniq_hash, scheduled_at, created_at, updated_at)
  select studio_id, payload::jsonb, lane, identity, at, at, at from studio on conflict do nothing;
end $$;

-- Leases a studio's longest-due job in a lane. One whose worker died falls due again when its lease ends.
-- A job can run twice, so neither this nor its end waits for the disk.
create or replace function claim_job(studio uuid, lane text, claimed_at timestamptz, leased_until timestamptz)
returns setof fang_tasks
language plpgsql security definer set search_path = public, pg_temp as $$
begin
  set local synchronous_commit = off;
  return query
    update fang_tasks
    set state = 'in_progress', scheduled_at = leased_until, updated_at = claimed_at, fencing_token = fencing_token + 1
    where studio_id = studio and id = (
      select id from fang_tasks
      where studio_id = studio and task_type = lane and state <> 'failed' and scheduled_at <= claimed_at
      order by scheduled_at limit 1 for update skip locked)
    returning *;
end $$;

drop function finish_job;
create function finish_job(studio uuid, job uuid, token integer) returns void
language plpgsql security definer set search_path = public, pg_temp as $$
begin
  set local synchronous_commit = off;
  delete from fang_tasks where studio_id = studio and id = job and state = 'in_progress' and fencing_token = token;
end $$;
revoke all on function finish_job, overdue_work, schedule_holiday_change from public;
grant execute on function finish_job, overdue_work, schedule_holiday_change to binjari_app;

set local role binjari_owner;
