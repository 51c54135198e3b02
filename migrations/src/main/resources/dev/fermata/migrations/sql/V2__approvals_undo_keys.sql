-- From the schema of 0.1.0 to that of 0.2.0. The conventions are those of the first script.

-- Approvals -----------------------------------------------------------------------------------------------------------

-- The unbroken periods in which each engine could take votes. An automatic approval gets back the time that none covers.
create table uptime (
    id    uuid primary key,
    since timestamptz not null,
    until timestamptz not null
);

create index uptime_by_end on uptime (until);

-- 0.1.0 kept no such record, so it counts as having run until its last event. Only a wait that is still open can care.
insert into uptime (id, since, until)
select gen_random_uuid(), 'epoch', (select max(at) from history)
where exists (select from suspension where status = 'pending' and timeout_behavior = 'autoApprove');

-- The title that it was made under. Null while that is still the suspension's, which only a move changes.
alter table decision add column title text;

-- Undo ----------------------------------------------------------------------------------------------------------------

-- What a completed sub-workflow or item has left for an ancestor to undo. The parent numbers its children as it hears of
-- their ends, and its agenda holds only ranges of those numbers, so a batch of any size keeps its parent's row small.
create table child_undo (
    execution_id uuid not null,
    seq          int  not null,
    -- JSON: the child's steps to undo, oldest first.
    steps        text not null,
    primary key (execution_id, seq)
);

-- The versions of completed children that a live execution may have to undo, as "name/1,other/2". Null for most.
alter table execution add column undo_versions text collate "C";

create index execution_by_undo_version on execution using gin (string_to_array(undo_versions, ','))
    where undo_versions is not null;

-- Attempts that have lost their lease and still run. Their engine renews the rows, and undos wait until they are gone.
create table running_attempt (
    execution_id uuid not null,
    holder_id    uuid not null,
    expires_at   timestamptz not null,
    primary key (execution_id, holder_id)
);

-- Whether it has failed before.
alter table item add column rerun boolean not null default false;

-- Keys ----------------------------------------------------------------------------------------------------------------

-- A key stays taken after its text has been erased.

-- The tenant is a salt, so that a list of known digests is of no use. The body avoids convert_to, which is not
-- immutable and would keep the function from being inlined.
create function key_digest(tenant text, key text) returns bytea language sql immutable parallel safe
    return sha256(decode(replace(tenant || '/' || key, E'\\', E'\\\\'), 'escape'));

alter table execution
    add column erased boolean not null default false,
    -- The digest of the key that was erased.
    add column erased_key bytea;

update execution set erased = true where id in (select execution_id from history where type = 'execution.erased');

-- Erasure leaves an execution's entry as it is, so there is no moment at which a start could find the key free.
drop index execution_by_key;
create unique index execution_by_key on execution (tenant, coalesce(erased_key, key_digest(tenant, key)), workflow)
    where coalesce(erased_key, key_digest(tenant, key)) is not null;

-- These keys are only ever compared, so their text is not stored at all.
alter table tracked_key alter column key type bytea using key_digest(tenant, key);
alter table tracked_key rename column key to digest;

-- Whether its holder may be in groups that it does not list.
alter table api_token add column unknown_groups boolean not null default false;

-- Recognises a repeated request for a manual run.
alter table schedule_run add column key text collate "C";
create unique index schedule_run_by_key on schedule_run (schedule_id, key) where key is not null;

-- Schedules -----------------------------------------------------------------------------------------------------------

-- 0.1.0 read this range in five fields as the whole week.
update schedule set cron = regexp_replace(cron, 'SUN-SUN', '0-7', 'gi')
where cron ~* 'SUN-SUN' and cardinality(array_remove(regexp_split_to_array(cron, '[^!-~]+'), '')) = 5;

-- 0.1.0 read six fields as Quartz does, where 1 is Sunday. Spring has the same form and 1 for Monday, so numbers are now
-- refused there, and stored ones become names. Quartz also ignored a step after a name, which now counts.
do $$
declare
    stored record;
    fields text[];
begin
    for stored in select id, cron from schedule where cron is not null loop
        fields := array_remove(regexp_split_to_array(upper(stored.cron collate "C"), '[^!-~]+'), '');
        continue when cardinality(fields) < 6 or fields[5] || fields[6] !~ '[0-9]';
        fields[5] := regexp_replace(fields[5], '([A-Z]{3})/[0-9]+', '\1', 'g');
        fields[6] := regexp_replace(fields[6], '([A-Z]{3})/[0-9]+', '\1', 'g');
        fields[6] := regexp_replace(fields[6], '(?<![^,])\*?/', '1/', 'g');
        fields[6] := regexp_replace(fields[6], '(^|,)([0-9]+)/', '\1\2-7/', 'g');
        for day in 1..7 loop
            fields[6] := regexp_replace(fields[6], '(?<![#/0-9])0*' || day || '(?![0-9])',
                (array['SUN', 'MON', 'TUE', 'WED', 'THU', 'FRI', 'SAT'])[day], 'g');
        end loop;
        update schedule set cron = array_to_string(fields, ' ') where id = stored.id;
    end loop;
end $$;
