-- The current row of each member in $4, at time $2 and on day $3, with the columns of `member_summary`.
stale as not materialized (select unnest($4::uuid[]) as id),
owed as materialized (
  select jsonb_object_agg(member_id, use_count) as counts from (
    select member_id, count(*) as use_count from booking where studio_id = $1 and charge = 'owed' group by member_id) debtors),
fresh as (
  select m.id as member_id, m.is_guest,
    case when not m.is_active then 'inactive' when passes.last_day is null then 'no_pass' when passes.uses is null then 'expired'
      when passes.is_held then 'on_hold' when passes.uses <= 2 or passes.usable_through <= $3::date + 14 then 'ending'
      else 'valid' end as standing,
    m.name, coalesce(((select counts from owed) ->> m.id::text)::bigint, 0) as uses_owed,
    coalesce(upcoming.last_at, visits.last_at, m.created_at) as absent_since, m.instructor_id, passes.uses,
    coalesce(passes.usable_through, passes.last_day) as ends_on, visits.last_at as last_visit_at,
    coalesce(passes.names, '{}') as pass_names,
    least(passes.valid_through, case when passes.usable_through > $3 + 14 then passes.usable_through - 15 end) as valid_through,
    upcoming.first_at as next_visit_at
  from stale,
  lateral (
    select id, name, is_active, is_guest, instructor_id, created_at from person
    where studio_id = $1 and id = stale.id and is_member and not is_erased and merged_into is null offset 0) m,
  lateral (
    select max(last_day) as last_day, max(last_day) filter (where is_open and uses > 0) as usable_through,
      sum(uses) filter (where is_open) as uses, array_agg(name order by name) filter (where is_open) as names,
      bool_or(hold."from" <= $3) as is_held,
      -- The last day before a pass ends, or a hold begins or ends.
      min(least(last_day, case when hold."from" <= $3 then hold.through else hold."from" - 1 end)) filter (where is_open) as valid_through
    from (
      -- A refund ends a pass at once. An unlimited pass counts as the largest integer, so that it sorts above any count.
      select name, holds, least(ends_on, closed_on - 1) as last_day, closed_on is null and ends_on >= $3 as is_open,
        case when total is null then 2147483647 else balance end as uses
      from pass where studio_id = $1 and member_id = m.id and not is_voided) p
    left join lateral (
      select "from", through from jsonb_to_recordset(p.holds) as hold ("from" date, through date)
      where p.is_open and p.holds <> '[]' and through >= $3 order by "from" limit 1) hold on true) passes,
  lateral (
    select max((
      select starts_at from booking where studio_id = $1 and member_id = records.id and starts_at <= $2::timestamptz
        and status = 'confirmed' and attendance is distinct from 'no_show'
      order by starts_at desc limit 1)) as last_at
    from (select m.id union all select record_id from merged where member_id = m.id) records) visits,
  lateral (
    select min(starts_at) as first_at, max(starts_at) as last_at from (
      select starts_at from booking where studio_id = $1 and member_id = m.id and starts_at > $2 and status = 'confirmed' offset 0) b
    ) upcoming)
