-- Each query finds the rows that break a promise. Its heading names the promise and what such a row is.

-- Nothing acknowledged is lost: a start that has no execution of that id, key and workflow
select subject, detail from call
where verb = 'start' and outcome = 'started' and not exists (
    select from execution where (id::text, key, workflow) = (detail, subject, argument));

-- Nothing acknowledged is lost: an accepted vote that is not on record
select * from vote
where outcome in ('accepted', 'repeated') and not exists (
    select from decision as d
        where (d.suspension_id, d.actor, d.verdict) = (vote.suspension_id, vote.actor, vote.verdict));

-- Nothing acknowledged is lost: an accepted signal that is not in the state
select subject, argument from call
where verb = 'signal' and outcome in ('accepted', 'repeated') and not exists (
    select from mark where (execution_id::text, kind, value) = (subject, 'signal', argument));

-- Nothing acknowledged is lost: an accepted cancellation whose execution is not cancelled
select subject from call
where verb = 'cancel' and outcome = 'accepted' and not exists (
    select from execution where id::text = subject and status = 'cancelled');

-- Nothing acknowledged is lost: an ending that a client saw and that did not last
select subject, call.outcome, detail, status from call left join execution on id::text = subject
where verb in ('await', 'await-end') and call.outcome in ('completed', 'cancelled', 'failed')
  and (call.outcome, detail) is distinct from (status, execution.outcome);

-- Nothing acknowledged is lost: a closed suspension that a voter saw and that ended otherwise
select vote.*, suspension.status as stored from vote left join suspension on id = suspension_id
where outcome <> 'error' and vote.status <> 'pending' and vote.status is distinct from suspension.status;

-- Nothing refused takes effect: a vote on record that was refused, or never sent
select suspension_id, actor from decision
where cause <> 'timeout' and not exists (
    select from vote as v where (v.suspension_id, v.actor, v.verdict) = (decision.suspension_id, decision.actor,
        decision.verdict)
      and outcome in ('accepted', 'repeated', 'unavailable', 'died'))
union all
select suspension_id, actor from decision join vote using (suspension_id, actor)
where outcome in ('too_late', 'already_closed') and decision.at < vote.sent;

-- Nothing refused takes effect: a cancellation that was refused, or never sent
select id from execution
where status = 'cancelled' and parent_id is null and not exists (
    select from call where verb = 'cancel' and subject = id::text and outcome <> 'refused');

-- A transition commits once: a key with two executions
select key from execution where key is not null group by key having count(*) > 1;

-- A transition commits once: something that happened twice at one node
select execution_id, type, node, count(*) from history
where type in ('execution.started', 'step.completed', 'signal.received', 'signal.consumed', 'children.started',
    'children.ended', 'sleep.started', 'sleep.ended', 'condition.evaluated',
    'execution.completed', 'execution.cancelled')
group by 1, 2, 3 having count(*) > 1;

-- A transition commits once: a history with a gap, or that does not lead from the start to the stored ending
select id, status, last_seq, types from execution
left join (
    select execution_id as id, max(seq) as last, array_agg(type order by seq) as types from history
        group by 1) as h using (id)
where ended_at is not null and (last, cardinality(types), types[1], types[last])
    is distinct from (last_seq, last_seq, 'execution.started', 'execution.' || status);

-- A transition commits once: a step's result that is in the state or in the history, but not once in both
select * from (select execution_id, step, count(*) as in_state from kept_run group by 1, 2) as state
full join (
    select execution_id, node as step, count(*) as in_history from history
        where type = 'step.completed' group by 1, 2) as h
    using (execution_id, step)
where (in_state, in_history) is distinct from (1, 1);

-- A transition commits once: a result that was kept although a later attempt had taken over
select execution_id, step, kept.attempt, later.attempt as later from kept_run as kept
join run as later using (execution_id, step) join execution on id = execution_id
where later.attempt > kept.attempt;

-- A transition commits once: a completed execution whose state lacks a mark or has one too many
select id, workflow, outcome, kinds from execution
left join (select execution_id as id, string_agg(kind, ' ' order by kind) as kinds from mark
    group by 1) as marks using (id)
where status = 'completed' and kinds is distinct from case
    when workflow = 'family' then rtrim(repeat('child ', 8))
    when workflow = 'invoice' then 'run run signal'
    when workflow in ('order', 'tick') or outcome in ('rejected', 'done') then 'run'
    else 'run run' end;

-- A step keeps its idempotency key: a step with two keys
select execution_id, step from run group by 1, 2 having min(idempotency_key) <> max(idempotency_key);

-- A step keeps its idempotency key: a key of two steps
select idempotency_key from run group by 1 having min(execution_id || step) <> max(execution_id || step);

-- Transactional effects commit once: an execution with two bookings
select execution_id from booking group by 1 having count(*) > 1;

-- Transactional effects commit once: a booking without its step's result, or a result without its booking
select execution_id, run, booking.run is not null as booked
from booking full join (select execution_id, run from kept_run where step = 'book') as kept using (execution_id, run)
where booking.run is null or kept.run is null;

-- Each suspension is closed once: one whose closing events are not exactly the one of its status
select id, status, closings from suspension
left join (select suspension_id as id, array_agg(status) as closings from closing group by 1) as c using (id)
where status <> 'pending' and closings is distinct from array[status];

-- Each suspension is closed once: a level that was opened twice
select execution_id, node, level from suspension group by 1, 2, 3 having count(*) > 1;

-- Each suspension is closed once: one whose votes do not add up to its status
select id, level, status, approvals, rejections from (
    select id, level, status, count(*) filter (where verdict = 'approved') as approvals,
        count(*) filter (where verdict = 'rejected') as rejections, count(actor) - count(distinct actor) as repeats,
        case level when 0 then 2 else 1 end as quorum
    from suspension left join decision on suspension_id = id and cause <> 'timeout'
    group by id) as votes
where repeats > 0 or approvals > quorum or rejections <> (status = 'rejected')::int
   or (status = 'approved') <> (approvals = quorum);

-- Each suspension is closed once: an execution that did not go the way of its last suspension
select e.id, e.status, outcome, s.status as suspension from execution as e
left join suspension as s on execution_id = e.id and successor_id is null
where e.workflow = 'approval' and e.status = 'completed' and outcome is distinct from case
    when s.status = 'approved' then 'booked'
    when s.status = 'rejected' or (s.status, level) = ('expired', 1) then 'rejected' end;

-- One event for each expiry: a suspension with another number of them
select id, status, expiries from suspension
left join (select suspension_id as id, count(*) as expiries from closing
    where status = 'expired' group by 1) as c using (id)
where coalesce(expiries, 0) <> (status = 'expired')::int;

-- One event for each expiry: an expiry that neither escalated nor rejected, once
select s.id, s.level from suspension as s
left join suspension as next on (next.id, next.level) = (s.successor_id, 1)
left join (select suspension_id, count(*) as verdicts from decision where cause = 'timeout' group by 1) as d
    on suspension_id = s.id
where s.status = 'expired' and (next.id is not null, coalesce(verdicts, 0)) <> (s.level = 0, s.level);

-- The database's clock judges deadlines: a vote that was taken after the deadline
select suspension_id, actor, at, expires_at from decision join suspension on id = suspension_id
where cause <> 'timeout' and at > expires_at
union all
select suspension_id, actor, sent, expires_at from vote join suspension on id = suspension_id
where outcome = 'accepted' and sent > expires_at;

-- The database's clock judges deadlines: an expiry before the deadline
select id, at, expires_at from closing join suspension on id = suspension_id
where closing.status = 'expired' and at < expires_at
union all
select id, answered, expires_at from vote join suspension on id = suspension_id
where outcome = 'too_late' and answered < expires_at - interval '1 millisecond';

-- The database's clock judges deadlines: a deadline that is not its level's time after the opening
select id, created_at, expires_at from suspension
where node = 'review' and expires_at - created_at <> case level when 0 then 800 else 400 end * interval '1 millisecond';

-- The database's clock judges deadlines: an event that bears a skewed instance's time
select execution_id, seq, history.at from history
join first_delivery as delivered using (execution_id, seq)
where history.at > delivered.at + interval '1 second'
union all
select id, 1, created_at from execution join (select subject as key, min(sent) as sent from call
    where verb = 'start' group by 1) as c using (key)
where created_at < sent - interval '1 second'
union all
select execution_id, seq, at from (
    select *, lag(at) over (partition by execution_id order by seq) as before from history) as h
where at < before - interval '1 second';

-- Children report once: a completed parent that has not merged exactly its completed children
select * from (select execution_id as parent_id, value as child from mark where kind = 'child') as merged
full join (
    select child.parent_id, child.id::text as child, child.status from execution as child
    join execution as parent on parent.id = child.parent_id and parent.status = 'completed') as born using (parent_id,
        child)
where (merged.child is null or born.status is distinct from 'completed')
  and parent_id in (select id from execution where status = 'completed');

-- Children report once: a child that outlived its parent, or was made twice
select child.parent_id, child.position from execution as child left
    join execution as parent on parent.id = child.parent_id
where child.parent_id is not null
group by 1, 2 having count(*) > 1 or bool_or(parent.id is null or child.ended_at > parent.ended_at);

-- Each message starts one execution: a message with another number of them
select * from message
full join (select state::json ->> 'name' as id, count(*) as executions from execution
    where workflow = 'order' group by 1) as e
    using (id)
where executions is distinct from 1 or queue is null;

-- Each slot starts one execution: a slot with another number of them
select name, slot, executions from (
    select name, generate_series(
        date_trunc('second', (select min(sent) from call)) + interval '1 second', (select load_stopped from finish), '1 second')
            as slot
    from schedule) as due
full join (select state::json ->> 'name' as name, slot, count(*) as executions from execution
    where workflow = 'tick' group by 1, 2) as e
    using (name, slot)
where executions is distinct from 1;

-- Events arrive at least once and in order: an event that was not delivered, or delivered and not committed
select execution_id, seq, type, delivered.at is not null as delivered
from history full join first_delivery as delivered using (execution_id, seq, type)
where history.at is null or delivered.at is null;

-- Events arrive at least once and in order: an event that first came ahead of the one before it
select * from (
    select execution_id, seq, at, lag(at) over (partition by execution_id order by seq) as before from first_delivery)
        as d
where at < before;

-- Everything finishes without an operator: something that is left
select * from unfinished;

-- Everything finishes without an operator: an execution that failed or stalled on the way
select execution_id, type, node, data from history where type in ('execution.failed', 'execution.stalled');

-- Everything finishes without an operator: messages that are still in a queue
select left_in_queues from finish where left_in_queues > 0;

-- Everything finishes without an operator: an instance that is not ready at the end
select * from (
    select distinct on (process) process, outcome, detail from call
        where verb = 'health' order by process, sent desc) as last
where outcome <> 'ready';

-- Everything finishes without an operator: an instance that died by itself
select * from death where not killed;

-- A call gets an answer or UnavailableException: a call that hung or threw something else
select process, verb, subject, outcome, detail, sent from call where outcome in ('hung', 'error');
