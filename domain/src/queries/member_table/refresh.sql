-- Stores `fresh`, and deletes the rows of erased and merged records.
, removed as (
  delete from member_summary
  where studio_id = $1 and member_id = any (array(table stale except select member_id from fresh)))
insert into member_summary as cached (studio_id, member_id, is_guest, standing, name, uses_owed, absent_since, instructor_id,
  uses, ends_on, last_visit_at, pass_names, valid_through, next_visit_at)
select $1, fresh.* from fresh
on conflict (studio_id, member_id) do update set
  is_guest = excluded.is_guest, standing = excluded.standing, name = excluded.name, uses_owed = excluded.uses_owed,
  absent_since = excluded.absent_since, instructor_id = excluded.instructor_id, uses = excluded.uses,
  ends_on = excluded.ends_on, last_visit_at = excluded.last_visit_at, pass_names = excluded.pass_names,
  valid_through = excluded.valid_through, next_visit_at = excluded.next_visit_at
where cached is distinct from excluded
