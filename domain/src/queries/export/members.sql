-- One row for each pass, or one for a member without any. $4 is the selected members, or null for all.
select m.id, to_json(array[m.name, m.phone, p.name,
    case when p.id is not null then coalesce(p.total::text, 'unlimited') end,
    case when p.total is not null then p.balance::text when p.id is not null then 'unlimited' end,
    to_char(p.starts_on, 'YYYY-MM-DD'), to_char(p.ends_on, 'YYYY-MM-DD'), p.price::text, p.kind,
    p.per_day::text, p.per_week::text,
    (select string_agg((hold ->> 'from') || ' ~ ' || (hold ->> 'through'), ', ') from jsonb_array_elements(p.holds) hold),
    m.memo,
    case when m.is_active then 'active' else 'inactive' end, m.id::text, p.id::text,
    (select r.name from resource r where r.studio_id = $1 and r.id = m.instructor_id)])::text as cells
from (select * from person where studio_id = $1 and is_member and not is_guest and not is_erased and merged_into is null
  and ($4::uuid[] is null or id in (select unnest($4))) and id > $2 order by id limit $3) m
left join pass p on p.studio_id = $1 and p.member_id = m.id and p.closed_on is null
order by m.id, p.id
