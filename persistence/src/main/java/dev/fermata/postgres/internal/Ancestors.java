package dev.fermata.postgres.internal;

import static dev.fermata.postgres.internal.schema.Tables.EXECUTION;

import java.util.Set;
import java.util.UUID;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;

/** Looks up the tree of executions. It takes no locks, so children never wait for each other at their parent. */
final class Ancestors {
    /** A cancellation does not pass through an execution that has ended, so neither does this. */
    private static final String CLOSING = """
            with recursive line (start, parent_id, closing) as (
                select id, parent_id, closing from {0} where id = any({1}) and ended_at is null
                union all
                select line.start, above.parent_id, above.closing
                from line join {0} as above on above.id = line.parent_id
                where not line.closing and above.ended_at is null)
            select start from line where closing""";

    private Ancestors() {}

    static Set<UUID> closingOrBelowOne(DSLContext sql, Set<UUID> executions) {
        return sql.resultQuery(CLOSING, EXECUTION, DSL.val(executions.toArray(UUID[]::new)))
                .fetchSet(0, UUID.class);
    }
}
