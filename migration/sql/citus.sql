-- Distributes whatever is not distributed yet. Run by the cluster's administrator, after the migrations.

create extension if not exists citus;

do $$
begin
  -- Roles belong to the cluster, so they may be ready.
  if not (select rolcanlogin from pg_roles where rolname = 'binjari_platform') then
    -- Citus reaches a shard as the role that asks. This one has no password, so only the nodes' own trust lets it in.
    alter role binjari_platform login;
    -- Carries the studio to its shard.
    alter role binjari_app set citus.propagate_set_commands = local;
  end if;
end $$;

do $$
declare
  -- The jobs, and the operator's own.
  on_coordinator constant name[] := '{fang_tasks,seaql_migrations,public_holiday,admin,admin_login,admin_try,admin_action,plan,worker}';
  waiting regclass[] := array(
    select oid from pg_class where relnamespace = 'public'::regnamespace and relkind = 'r' and relname <> all (on_coordinator)
      and oid not in (select logicalrelid from pg_dist_partition) and not relation_is_a_known_shard(oid) order by oid);
  -- Citus runs the parts of a statement one after another, so a row may come before the one that it refers to.
  put_back text[] := array(
    select format('alter table %s add constraint %I %s deferrable initially deferred', conrelid::regclass, conname, pg_get_constraintdef(oid))
    from pg_constraint where contype = 'f' and conrelid = any (waiting));
  step text;
  name regclass;
begin
  set local citus.multi_shard_modify_mode = sequential;
  for step in select format('alter table %s drop constraint %I', conrelid::regclass, conname)
    from pg_constraint where contype = 'f' and conrelid = any (waiting)
  loop
    execute step;
  end loop;
  foreach name in array waiting loop
    -- A slug is unique across studios, so every node has each studio's own row.
    if name = 'studio'::regclass then
      perform create_reference_table(name);
    else
      perform create_distributed_table(name, 'studio_id');
    end if;
  end loop;
  foreach step in array put_back loop
    execute step;
  end loop;
end $$;
