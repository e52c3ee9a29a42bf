-- $1 is the studio, $2 the person, $3 the person's name as a JSON string, and $4 its replacement.
with
  notes as (update note set body = '' where studio_id = $1 and member_id = $2),
  consents as (delete from consent where studio_id = $1 and member_id = $2),
  cautions as (delete from caution where studio_id = $1 and member_id = $2),
  lesson_notes as (delete from lesson_note where studio_id = $1 and member_id = $2),
  texts as (delete from text_message where studio_id = $1 and person_id = $2),
  summary as (delete from member_summary where studio_id = $1 and member_id = $2),
  codes as (delete from sign_in_code where studio_id = $1 and person_id = $2),
  sessions as (delete from login where studio_id = $1 and person_id = $2)
-- The idempotency keys are kept, so that a retried request still has no effect.
update request set body = case when caller_id = $2 or strpos(body, $2::text) > 0 then '{}' else replace(body, $3, $4) end
where studio_id = $1 and body <> '' and (caller_id = $2 or strpos(body, $2::text) > 0 or strpos(body, $3) > 0)
