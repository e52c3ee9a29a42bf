-- A pass's holds, extensions and granted uses become records, from which its last day is derived.

alter table pass
  add column purchase_id uuid,
  add column is_total_known boolean not null default true,
  add column is_voided boolean not null default false,
  add constraint pass_voided check (not is_voided or (closed_on is not null and refund is null));
grant update (total, price, starts_on, days, is_renewable, is_total_known, is_voided) on pass to binjari_app;
call add_foreign_key('pass', 'purchase_id', 'pass');

-- An import that had no total stored the opening balance, or 1, in its place. Any other total came from the file.
call migrate_each_studio($$
  with recursive chain (id, moved_to, purchase_id, is_total_known) as (
    select p.id, p.moved_to, p.id, p.is_renewable or p.total is null or exists (
        select from ledger_entry e where e.studio_id = $1 and e.pass_id = p.id and e.position = 1
          and (e.kind <> 'import' or p.total <> greatest(e.change, 1)))
    from pass p
    where p.studio_id = $1 and not exists (select from pass earlier where earlier.studio_id = $1 and earlier.moved_to = p.id)
    union all
    select p.id, p.moved_to, chain.purchase_id, chain.is_total_known
    from chain join pass p on p.studio_id = $1 and p.id = chain.moved_to)
  update pass set purchase_id = chain.purchase_id, is_total_known = chain.is_total_known
  from chain where pass.studio_id = $1 and pass.id = chain.id$$,
  $$select count(*) from pass where studio_id = $1$$);
alter table pass alter purchase_id set not null, alter is_total_known drop default, alter is_voided drop default;
create index pass_by_purchase on pass (studio_id, purchase_id);

create table pass_adjustment (
  studio_id uuid,
  id uuid,
  purchase_id uuid not null,
  position integer not null,
  kind text not null constraint pass_adjustment_kind check (kind in (
    'hold', 'hold_end', 'extension', 'bonus', 'count_correction', 'returned_use', 'renewal_move', 'terms_correction', 'reversal')),
  days integer not null,
  uses integer not null,
  starts_on date,
  ends_on date,
  target_id uuid,
  ledger_id uuid,
  previous_ends_on date not null,
  previous_terms jsonb,
  at timestamptz not null,
  primary key (studio_id, id),
  foreign key (studio_id, purchase_id) references pass,
  foreign key (studio_id, target_id) references pass_adjustment,
  foreign key (studio_id, ledger_id) references ledger_entry,
  constraint pass_adjustment_position unique (studio_id, purchase_id, position),
  constraint pass_adjustment_dates check (kind not in ('hold', 'hold_end', 'returned_use') or num_nulls(starts_on, ends_on) = 0),
  constraint pass_adjustment_target check ((kind in ('hold_end', 'reversal')) = (target_id is not null)),
  constraint pass_adjustment_terms check ((kind = 'terms_correction') = (previous_terms is not null))
);
create index pass_adjustment_by_target on pass_adjustment (studio_id, target_id) where target_id is not null;
create index pass_adjustment_by_entry on pass_adjustment (studio_id, ledger_id) where ledger_id is not null;
create index pass_adjustment_guarantees on pass_adjustment (studio_id, ends_on) where kind = 'returned_use';
call protect_tenant_table('pass_adjustment');

-- The ledger recorded neither a hold's dates nor an extension's days. So each purchase gets its current holds, and one
-- extension for all days beyond those bought, which keeps its last day. They are dated at the purchase, which keeps past
-- reports, and are linked to a ledger entry where only one can be meant.
do $migration$
declare
  adjustments constant text := $$
    with
      latest as (
        select p.purchase_id, p.starts_on, p.ends_on, p.days, p.holds,
          (select min(at) from ledger_entry e where e.studio_id = $1 and e.pass_id = p.purchase_id) as purchased_at
        from pass p where p.studio_id = $1 and p.moved_to is null),
      entry as (
        select p.purchase_id, e.id, e.kind, e.change, e.at
        from ledger_entry e join pass p on p.studio_id = $1 and p.id = e.pass_id
        where e.studio_id = $1 and e.booking_id is null and e.kind in ('hold', 'extension', 'correction')),
      only_entry as (
        select purchase_id, kind, (array_agg(id))[1] as id from entry group by purchase_id, kind having count(*) = 1),
      extended as (
        select latest.*, ends_on - starts_on + 1 - days - (
            select coalesce(sum(greatest(least(through, ends_on) - greatest("from", starts_on) + 1, 0)), 0)
            from jsonb_to_recordset(holds) as hold ("from" date, through date)) as added_days
        from latest)
    select latest.purchase_id, 'hold' as kind, through - "from" + 1 as days, 0 as uses, "from" as starts_on, through as ends_on,
      only_entry.id as ledger_id, latest.ends_on as previous_ends_on, purchased_at as at
    from latest cross join jsonb_to_recordset(holds) as hold ("from" date, through date)
    left join only_entry on (only_entry.purchase_id, only_entry.kind) = (latest.purchase_id, 'hold') and jsonb_array_length(holds) = 1
    union all
    select extended.purchase_id, 'extension', added_days, 0, null, null, only_entry.id, ends_on, purchased_at
    from extended left join only_entry on (only_entry.purchase_id, only_entry.kind) = (extended.purchase_id, 'extension')
    where added_days <> 0
    union all
    select purchase_id, 'count_correction', 0, change, null, null, entry.id, ends_on, at
    from entry join latest using (purchase_id) where kind = 'correction'$$;
begin
  call migrate_each_studio($$
    insert into pass_adjustment (studio_id, id, purchase_id, position, kind, days, uses, starts_on, ends_on, ledger_id, previous_ends_on, at)
    select $1, gen_random_uuid(), purchase_id, row_number() over (partition by purchase_id order by at, starts_on, ledger_id),
      kind, days, uses, starts_on, ends_on, ledger_id, previous_ends_on, at
    from ($$ || adjustments || ') adjustment',
    'select count(*) from (' || adjustments || ') adjustment');
end $migration$;
