-- What several checks need, worked out once.

create unlogged table vote as
select subject::uuid as suspension_id, argument as actor, outcome, detail as status, sent, answered,
    case verb when 'approve' then 'approved' else 'rejected' end as verdict
from call where verb in ('approve', 'reject');

-- The marks that steps, signals and children left in the committed states.
create unlogged table mark as
select id as execution_id, split_part(mark, ':', 1) as kind, split_part(mark, ':', 2) as value
from execution, json_array_elements_text(state::json -> 'trail') as mark;

create unlogged table kept_run as
select run.* from run join mark on (mark.kind, mark.value, mark.execution_id) = ('run', run.run, run.execution_id);

-- Each event that says that a suspension is over, with the status that it implies.
create unlogged table closing as
select suspension_id, at,
    case type when 'suspension.expired' then 'expired' when 'suspension.cancelled' then 'cancelled'
        when 'signal.consumed' then 'signalled' else data::json ->> 'status' end as status
from history
where suspension_id is not null and (type in ('suspension.expired', 'suspension.cancelled', 'signal.consumed')
    or (type = 'suspension.decided' and data::json ->> 'status' <> 'pending'));

create unlogged table first_delivery as
select execution_id, seq, type, min(at) as at, count(*) as times from delivery group by 1, 2, 3;

create index on call (process, sent);
create index on run (process, began);
analyze;
