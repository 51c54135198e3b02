package dev.fermata.postgres.internal;

import static dev.fermata.postgres.internal.schema.Tables.DECISION;
import static dev.fermata.postgres.internal.schema.Tables.EXECUTION;
import static dev.fermata.postgres.internal.schema.Tables.HISTORY;
import static dev.fermata.postgres.internal.schema.Tables.SUSPENSION;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Multimap;
import dev.fermata.event.Event;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.transition.ApprovalTrail;
import dev.fermata.internal.transition.Origin;
import dev.fermata.internal.transition.SuspensionRow;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;

/** Finds the approvals on an execution's way. */
final class Precedents {
    /**
     * {@code line} is the execution and its ancestors, each with the pass that leads down to the execution. {@code family}
     * adds their children of earlier passes, and all below those.
     */
    private static final String APPROVERS = """
            with recursive line (id, parent_id, parent_pass, before) as (
                select id, parent_id, parent_pass, 2147483647 from {0} where id = {3}
                union all
                select above.id, above.parent_id, above.parent_pass, line.parent_pass
                from line join {0} as above on above.id = line.parent_id),
            family (id, before) as (
                select id, before from line
                union all
                select child.id, 2147483647
                from family join {0} as child on child.parent_id = family.id and child.parent_pass < family.before)
            select distinct person
            from family
            join {1} as asked on asked.execution_id = family.id and asked.id <> all({4})
            join {2} as made
              on made.suspension_id = asked.id and made.verdict = 'approved' and made.cause <> 'votersChanged',
            unnest(array[made.actor, made.on_behalf_of]) as person
            where person is not null""";

    /** Has later passes too. An item of a large batch does not look at its parent's other children, of which there may be as many. */
    private static final String FAMILY = """
            {0}.id = any(array(
                with recursive line (id, parent_id, parent_pass, via, wide) as (
                    select id, parent_id, parent_pass, -1, false from {0} where id = {1}
                    union all
                    select above.id, above.parent_id, above.parent_pass, line.parent_pass, (
                        select id from {0}
                        where parent_id = above.id and parent_pass = line.parent_pass and position = {2}
                        limit 1) is not null
                    from line join {0} as above on above.id = line.parent_id),
                family (id, via, wide) as (
                    select id, via, wide from line
                    union all
                    select child.id, -1, false
                    from family, lateral (
                        select id from {0}
                        where parent_id = family.id and parent_pass <> family.via and position < {2}
                        offset 0) as child
                    where not family.wide)
                select id from family))""";

    private Precedents() {}

    static Set<String> approvers(DSLContext sql, UUID execution, Set<UUID> except) {
        return sql.resultQuery(
                        APPROVERS,
                        EXECUTION,
                        SUSPENSION,
                        DECISION,
                        DSL.val(execution),
                        DSL.val(except.toArray(UUID[]::new)))
                .fetchSet(0, String.class);
    }

    static ApprovalTrail trail(DSLContext sql, UUID execution) {
        Map<UUID, Origin> family = sql.select(Rows.ORIGIN_FIELDS)
                .from(EXECUTION)
                .where(FAMILY, EXECUTION, DSL.val(execution), DSL.inline(Limits.FAN_OUT))
                .fetchMap(EXECUTION.ID, Rows::origin);
        List<SuspensionRow> suspensions = sql.select(Rows.SUSPENSION_WITHOUT_PAYLOAD)
                .from(SUSPENSION)
                .where(Rows.isAnyOf(SUSPENSION.EXECUTION_ID, family.keySet()), SUSPENSION.ASK.isNotNull())
                .orderBy(SUSPENSION.CREATED_AT, SUSPENSION.ID)
                .fetch(Rows::suspension);
        Multimap<UUID, UUID> voidedIn = HashMultimap.create();
        if (!suspensions.isEmpty()) {
            sql.select(HISTORY.SUSPENSION_ID, HISTORY.EXECUTION_ID)
                    .from(HISTORY)
                    .where(Rows.isAnyOf(HISTORY.EXECUTION_ID, family.keySet()), HISTORY.TYPE.eq(Event.APPROVAL_VOIDED))
                    .forEach(row -> voidedIn.put(row.value1(), row.value2()));
        }
        return new ApprovalTrail(execution, family, suspensions, voidedIn);
    }
}
