-- The outbox ----------------------------------------------------------------------------------------------------------

-- From now on, what waits behind a failed event or a long delivery has a due_at of 'infinity' until it is its
-- execution's earliest row, and only the earliest has an error.
update outbox set error = null where failures = 0 and error is not null;

-- Erasure finds an execution's messages, and their duplicates, which name no execution ---------------------------------

create index tracked_message_by_execution on tracked_message (execution_id) where execution_id is not null;
create index tracked_message_duplicate_by_body on tracked_message (sha256(body), tenant, source)
    where status = 'duplicate';

-- Earlier approvers ---------------------------------------------------------------------------------------------------

-- Who has approved in a child execution, filed under each of its ancestors and the pass that leads down to it. A later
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
