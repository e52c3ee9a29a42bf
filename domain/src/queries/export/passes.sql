select p.id, to_json(array[m.name, p.name, coalesce(p.total::text, 'unlimited'),
    case when p.total is null then 'unlimited' else p.balance::text end,
    to_char(p.starts_on, 'YYYY-MM-DD'), to_char(p.ends_on, 'YYYY-MM-DD'), p.price::text, p.kind,
    p.per_day::text, p.per_week::text,
    (select string_agg((hold ->> 'from') || ' ~ ' || (hold ->> 'through'), ', ') from jsonb_array_elements(p.holds) hold),
    m.id::text, p.id::text,
    (select string_agg(c.name, ', ' order by c.id) from lesson_category c where c.studio_id = $1 and c.id = any(p.category_ids))])::text as cells
from pass p
join person m on m.studio_id = $1 and m.id = p.member_id
where p.studio_id = $1 and p.id > $2
order by p.id limit $3
