package dev.fermata.postgres.internal;

import static dev.fermata.postgres.internal.schema.Tables.DECISION;
import static dev.fermata.postgres.internal.schema.Tables.EXECUTION;
import static dev.fermata.postgres.internal.schema.Tables.SUSPENSION;

import java.util.Set;
import java.util.UUID;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;

/** Finds who approved earlier on an execution's way. */
final class Precedents {
    /**
     * {@code line} is the execution and its ancestors, each with the pass that leads down to the execution. {@code family}
     * adds their children of earlier passes, and all below those. {@code own} marks the executions that walk the same
     * graph, where the node's name means the same node.
     */
    private static final String APPROVERS = """
            with recursive line (id, parent_id, parent_pass, branch, before, own) as (
                select id, parent_id, parent_pass, branch, 2147483647, true from {0} where id = {3}
                union all
                select above.id, above.parent_id, above.parent_pass, above.branch, line.parent_pass,
                    line.own and line.branch
                from line join {0} as above on above.id = line.parent_id),
            family (id, before, own) as (
                select id, before, own from line
                union all
                select child.id, 2147483647, family.own and child.branch
                from family join {0} as child on child.parent_id = family.id and child.parent_pass < family.before)
            select distinct person
            from family
            join {1} as asked on asked.execution_id = family.id and not (family.own and asked.node = {4})
            join {2} as made on made.suspension_id = asked.id and made.verdict = 'approved' and made.cause <> 'votersChanged',
            unnest(array[made.actor, made.on_behalf_of]) as person
            where person is not null""";

    private Precedents() {}

    static Set<String> approvers(DSLContext sql, UUID execution, String node) {
        return sql.resultQuery(APPROVERS, EXECUTION, SUSPENSION, DECISION, DSL.val(execution), DSL.val(node))
                .fetchSet(0, String.class);
    }
}
