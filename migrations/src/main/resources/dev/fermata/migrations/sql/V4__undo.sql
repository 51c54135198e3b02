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
