-- Mail that has yet to be sent, with a row for each person, so that each is retried alone.
create table mail (
    execution_id  uuid not null,
    seq           int  not null,
    recipient     text collate "C" not null,
    tenant        text collate "C" not null,
    suspension_id uuid not null,
    -- What the sender needs to know of the event, as JSON.
    note          text not null,
    created_at    timestamptz not null,
    -- A lease moves it to the lease's end.
    due_at        timestamptz not null,
    attempts      int  not null default 0,
    -- Why the last attempt failed. A dropped mail stays until due_at, only so that the console can show it.
    error         text,
    dropped       boolean not null default false,
    primary key (execution_id, seq, recipient)
);

create index mail_due on mail (due_at);
create index mail_failed on mail (tenant, created_at) where error is not null;
