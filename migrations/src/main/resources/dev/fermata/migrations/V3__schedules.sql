create table schedule (
    id                uuid primary key,
    tenant            text not null,
    name              text not null,

    -- What it does. There is either a cron expression, or an interval and the time that it counts from.
    cron              text,
    interval_seconds  bigint,
    aligned_to        timestamptz,
    zone              text not null,
    missed_slots      text not null,
    catch_up_limit    int  not null,
    overlap           text not null,
    workflow          text not null,
    -- Null if it is declared in code, which then makes the state.
    start             text,

    -- How far it has come. Each change raises the revision, so a node can plan its runs without holding a lock.
    revision          bigint not null,
    paused            boolean not null,
    paused_by         text,
    next_slot         timestamptz,
    last_execution_id uuid,
    failures          int  not null,
    error             text,
    -- When a node is next to look at it: at its next slot, after a back-off, or at once after an operator's change.
    due_at            timestamptz,
    -- Whether it has queued runs that wait for nothing but the end of the last execution.
    waiting           boolean not null,

    unique (tenant, name)
);

create index schedule_due on schedule (due_at);
create index schedule_waiting on schedule (id) where waiting;

create table schedule_run (
    schedule_id  uuid not null,
    slot         timestamptz not null,
    cause        text not null,
    status       text not null,
    execution_id uuid,
    error        text,
    primary key (schedule_id, slot)
);

create index schedule_run_queued on schedule_run (schedule_id, slot) where status = 'queued';
