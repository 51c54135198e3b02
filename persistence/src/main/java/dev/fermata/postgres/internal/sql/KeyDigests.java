package dev.fermata.postgres.internal.sql;

import static dev.fermata.postgres.internal.schema.Tables.EXECUTION;

import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.impl.DSL;
import org.jooq.impl.SQLDataType;

/** Keys are indexed by their digests, which outlive an erasure. */
public record KeyDigests(Database database) {
    public Field<byte[]> digest(Field<String> tenant, Field<String> key) {
        return DSL.field("{0}({1}, {2})", SQLDataType.BLOB, database.function("key_digest"), tenant, key);
    }

    /** The digest of an execution's key, whether or not it is erased. It must match the index execution_by_key. */
    public Field<byte[]> ofExecution() {
        return DSL.coalesce(EXECUTION.ERASED_KEY, digest(EXECUTION.TENANT, EXECUTION.KEY));
    }

    /** The executions that have the key, or had it when they were erased. */
    public Condition takenBy(String tenant, String key) {
        Field<byte[]> wanted = digest(DSL.val(tenant), DSL.val(key));
        return DSL.and(
                EXECUTION.TENANT.eq(tenant),
                ofExecution().eq(wanted),
                // Tells the planner how few rows match, since it has no statistics for a partial index's expression.
                EXECUTION.KEY.eq(key).or(EXECUTION.ERASED_KEY.eq(wanted)));
    }
}
