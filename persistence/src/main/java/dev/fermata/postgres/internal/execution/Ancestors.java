package dev.fermata.postgres.internal.execution;

import static dev.fermata.postgres.internal.schema.Tables.EXECUTION;

import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;

/** Queries an execution's ancestors. It takes no locks, so children never wait for each other at their parent. */
public final class Ancestors {
    /** A cancellation does not pass through an execution that has ended, so neither does this. */
    private static final String CLOSING = """
            with recursive ancestry (start, parent_id, closing) as (
                select id, parent_id, closing from {0} where id = any({1}) and ended_at is null
                union all
                select ancestry.start, above.parent_id, above.closing
                from ancestry, lateral (select parent_id, closing, ended_at from {0} where id = ancestry.parent_id offset 0) as above
                where not ancestry.closing and above.ended_at is null)
            select start from ancestry where closing""";

    /** Goes up to the root, and down again through every execution that has the same place under its parent. */
    private static final String EARLIER_RUN = """
            with recursive ancestry (id, parent_id, parent_pass, position, height) as (
                select id, parent_id, parent_pass, position, 0 from {0} where id = {1}
                union all
                select above.id, above.parent_id, above.parent_pass, above.position, ancestry.height + 1
                from ancestry join {0} as above on above.id = ancestry.parent_id),
            run (id, passes, created_at, height) as (
                select id, 0, null::timestamptz, height from ancestry where parent_id is null
                union all
                select child.id, child.passes, child.created_at, ancestry.height
                from run join ancestry on ancestry.height = run.height - 1
                join {0} as child
                  on child.parent_id = run.id and child.parent_pass = ancestry.parent_pass and child.position = ancestry.position)
            select id from run where height = 0 and id <> {1} and passes > {2} order by created_at, id limit 1""";

    private Ancestors() {}

    public static Optional<UUID> earlierRunBeyond(DSLContext sql, UUID execution, int passes) {
        return sql.resultQuery(EARLIER_RUN, EXECUTION, DSL.val(execution), DSL.val(passes))
                .fetchOptional(0, UUID.class);
    }

    static Set<UUID> closingOrWithClosingAncestor(DSLContext sql, Set<UUID> executions) {
        return sql.resultQuery(CLOSING, EXECUTION, DSL.val(executions.toArray(UUID[]::new)))
                .fetchSet(0, UUID.class);
    }
}
