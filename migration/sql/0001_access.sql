-- Every table shows the rows of the transaction's studio, and none when no studio is set.
do $$
declare
  name text;
begin
  for name in select tablename from pg_tables where schemaname = 'public' and tablename <> 'seaql_migrations' loop
    execute format('alter table %I enable row level security, force row level security', name);
    -- A setting that has ended reads as '', not as null.
    execute format(
      $policy$create policy tenant on %I to binjari_app, binjari_owner
        using (studio_id = nullif(current_setting('app.studio_id', true), '')::uuid)$policy$, name);
    execute format('grant select, insert on %I to binjari_app', name);

    -- For purge_studio, which leaves the statements.
    continue when name = 'statement';
    execute format('grant select (studio_id), delete on %I to binjari_platform', name);
    execute format(
      $policy$create policy purge on %I to binjari_platform
        using (studio_id = nullif(current_setting('app.studio_id', true), '')::uuid)$policy$, name);
  end loop;
end $$;

-- What is not granted here cannot change: the ledger, the history, the corrections, the admins' log, and a queue's order.
grant update (name, settings, plan, suspended_at, delete_at, tidy_at) on studio to binjari_app;
grant update (name, initials, phone, memo, imported_as, is_active, is_member, is_guest, is_owner, language,
  has_read_privacy, feed_resets, erasure_asked_at, is_erased, merged_into) on person to binjari_app;
grant update (last_used_at), delete on login to binjari_app;
grant update (wrong_tries, used_at), delete on sign_in_code to binjari_app;
grant update (name, starts_at, ends_at, instructor_id, room_id, booking_open, waitlist_open, capacity, confirmed,
  awaiting_approval, offered, waiting, due_at, rescheduled_at, cancelled_at, is_listed, channel, at_once) on lesson to binjari_app;
grant update (name, minutes, is_retired) on service to binjari_app;
grant update (version, bands) on hours to binjari_app;
grant update (name, stock, price, is_retired) on rental_type to binjari_app;
grant update (stock, price, reserved, has_own_stock, has_own_price) on rental_day to binjari_app;
grant update (status, returns_on, reserved_until, price, lapses_at, ended_at) on rental to binjari_app;
grant update (name) on resource to binjari_app;
grant update (name, next_on, time, minutes, capacity, instructor_id, room_id, booking_open, waitlist_open,
  ends_before, due_at) on weekly_slot to binjari_app;
grant delete on holiday, standing_try, upload, request, admin_login, admin_try to binjari_app;
grant update (is_retired) on pass_type to binjari_app;
grant update (body) on note to binjari_app;
grant update (bytes) on upload to binjari_app;
grant update (body) on request to binjari_app;
grant update (is_lifted) on closure to binjari_app;
grant update (member_id, ended_at) on standing to binjari_app;
grant update (member_id) on standing_try to binjari_app;
grant update (balance, entries, posted_at, ends_on, holds, closed_on, refund, moved_to) on pass to binjari_app;
grant update (status, accepts_for_her, ended_at) on waitlist_entry to binjari_app;
grant update (status, delivery, deadline, ended_at) on offer to binjari_app;
grant update (status, starts_at, ends_at, free_cancel_until, charge, pass_id, deduction_id, held_until,
  auto_approve_at, by_exception, ruling, attendance, cancel_reason, note_id, confirmed_at, ended_at) on booking to binjari_app;
grant update (status, due_at, try_at, unanswered_at, named_deadline, tries, resends, provider, provider_id,
  failure_code, taken_at, check_at), delete on text_message to binjari_app;
grant update (texts, codes, delivered, undelivered, texts_were_capped, codes_were_capped) on text_usage to binjari_app;
grant update (paid_at) on statement to binjari_app;
grant update (password_hash, key_seed, last_step) on admin to binjari_app;
grant update (is_retired) on plan to binjari_app;
grant update (seen_at, providers), delete on worker to binjari_app;
grant update (error_message, state, uniq_hash, retries, scheduled_at, updated_at), delete on fang_tasks to binjari_app;
grant select on seaql_migrations to binjari_app;

-- The platform role reads across studios, but only the columns that its functions need.
grant select on studio, login, text_usage, statement to binjari_platform;
grant select (studio_id, id, name, is_active, is_member, is_owner, has_read_privacy) on person to binjari_platform;
grant select (studio_id, id, due_at) on lesson, weekly_slot to binjari_platform;
grant select (starts_at, confirmed) on lesson to binjari_platform;
grant select (studio_id, id, lapses_at) on rental to binjari_platform;
grant select (studio_id, id, discard_at) on upload to binjari_platform;
grant select (studio_id, id, auto_approve_at) on booking to binjari_platform;
grant select (studio_id, id, kind, due_at, try_at, provider, provider_id, failure_code, taken_at, check_at),
  update (check_at) on text_message to binjari_platform;
grant select, insert, update (state, scheduled_at, updated_at) on fang_tasks to binjari_platform;
create policy platform on studio for select to binjari_platform using (true);
create policy platform on login for select to binjari_platform using (true);
create policy platform on person for select to binjari_platform using (true);
create policy platform on lesson for select to binjari_platform using (true);
create policy platform on weekly_slot for select to binjari_platform using (true);
create policy platform on rental for select to binjari_platform using (true);
create policy platform on upload for select to binjari_platform using (true);
create policy platform on booking for select to binjari_platform using (true);
create policy platform on text_message to binjari_platform using (true);
create policy platform on text_usage for select to binjari_platform using (true);
create policy platform on statement for select to binjari_platform using (true);
create policy platform on fang_tasks to binjari_platform using (true);
