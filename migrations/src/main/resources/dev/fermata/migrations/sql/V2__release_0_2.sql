-- From the schema of 0.1.0 to that of 0.2.0. The conventions are those of the first script.

-- Approvals -----------------------------------------------------------------------------------------------------------

-- The unbroken periods in which each instance could take votes. An automatic approval gets back the time
-- that none covers.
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

-- What a completed sub-workflow or item has left for an ancestor to undo. The parent numbers its children in the
-- order in which it learns of their ends. Its pending cleanup holds only ranges of those numbers, so its row stays small
-- for a batch of any size.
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

-- Attempts that have lost their lease and still run. Their instance renews the rows, and undos wait for them to go.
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

-- The outbox ----------------------------------------------------------------------------------------------------------

-- From now on, what waits behind a failed event or a long delivery has a due_at of 'infinity' until it is its
-- execution's earliest row, and only the earliest has an error.
update outbox set error = null where failures = 0 and error is not null;

-- Erasure finds an execution's messages, and their duplicates, which name no execution ---------------------------------

create index tracked_message_by_execution on tracked_message (execution_id) where execution_id is not null;
create index tracked_message_duplicate_by_body on tracked_message (sha256(body), tenant, source)
    where status = 'duplicate';

-- Earlier approvers ---------------------------------------------------------------------------------------------------

-- Who has approved in a child execution, with a row for each ancestor and the pass that leads down to it. A later
-- stage reads each person once, however many children there were. The rows belong to the child.
create table child_approver (
    ancestor_id   uuid not null,
    pass          int  not null,
    person        text collate "C" not null,
    suspension_id uuid not null,
    primary key (ancestor_id, pass, person, suspension_id)
);

create index child_approver_by_suspension on child_approver (suspension_id);

with recursive filed (ancestor_id, pass, person, suspension_id) as (
    select parent_id, parent_pass, person, made.suspension_id
    from decision as made join execution on execution.id = made.execution_id,
        unnest(array[actor, on_behalf_of]) as person
    where parent_id is not null and not erased and verdict = 'approved' and cause <> 'votersChanged'
        and person is not null
    union
    select parent_id, parent_pass, person, filed.suspension_id
    from filed join execution on execution.id = filed.ancestor_id
    where parent_id is not null)
insert into child_approver select * from filed;

-- Mail ----------------------------------------------------------------------------------------------------------------

-- What all instances share about the SMTP server, whose limits count for the whole account. It has one row.
create table mail_server (
    id           boolean primary key default true check (id),
    -- The instance that sent last. It has priority for the next send, so that only one has connections open.
    sender       uuid,
    next_turn_at timestamptz not null default 'epoch',
    paused_until timestamptz not null default 'epoch',
    -- The pauses since the server last took a mail.
    failures     int not null default 0,
    -- What has been wrong with the server or the settings since then.
    error        text
);

insert into mail_server default values;

-- A page of undelivered mail may end within one event's rows, which share their time.
drop index mail_failing_by_age;
create index mail_failing_by_age on mail (tenant, created_at, execution_id, seq, recipient) where error is not null;

-- Which instances may work on this schema -----------------------------------------------------------------------------

-- An instance names the schema version that it was built for. A later script that older instances must not work
-- after replaces this function with a higher number, and they stop with its commit.
create function require_schema_version(known int) returns boolean language plpgsql stable as $$
begin
    if known < 2 then
        raise exception 'This schema needs Fermata 0.2.0 or later.' using errcode = 'FM001';
    end if;
    return true;
end $$;

-- The engine reads the time through this, so the check costs no round trip, and works behind a pooler and in a caller's
-- transaction. clock() remains the source of time, for tests to replace.
create function clock(known int) returns timestamptz language sql volatile
    return case when require_schema_version(known) then clock() end;

-- An instance of 0.1.0 names no version. It reads this column with every execution, so one that was left running fails.
alter table execution rename column traceparent to trace_parent;
