-- The columns of each member in `page`. A cached row is read again here, so that the sort carries only its keys.
select page.member_id as id, page.number_key, page.text_key, page.remainder_count, summary.*,
  (select phone from person where studio_id = $1 and id = page.member_id) as phone,
  (select r.name from resource r where r.studio_id = $1 and r.id = summary.instructor_id) as instructor
from page, lateral (
  select is_guest, standing, name, uses_owed, instructor_id, uses, ends_on, last_visit_at, pass_names
  from member_summary where studio_id = $1 and member_id = page.member_id and page.member_id <> all ($4)
  union all
  select is_guest, standing, name, uses_owed, instructor_id, uses, ends_on, last_visit_at, pass_names
  from fresh where member_id = page.member_id
  offset 0) summary
