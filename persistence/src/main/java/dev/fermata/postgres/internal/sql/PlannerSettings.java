package dev.fermata.postgres.internal.sql;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jooq.DSLContext;
import org.jooq.QueryPart;
import org.jooq.Record;
import org.jooq.Result;

/**
 * Keeps the busiest statements on their indexes. The server keeps a prepared statement's plan, and one that was made
 * while a table was nearly empty would otherwise go on scanning it when it is large.
 */
public final class PlannerSettings {
    /** Begins a statement whose settings last until the end of the transaction. More can be added to its list. */
    public static final String BY_KEY = """
            select set_config('plan_cache_mode', 'force_generic_plan', true), set_config('jit', 'off', true),
                set_config('enable_seqscan', 'off', true), set_config('enable_bitmapscan', 'off', true),
                set_config('enable_hashjoin', 'off', true), set_config('enable_mergejoin', 'off', true)""";

    private PlannerSettings() {}

    /** Puts the settings before a query. Even in auto-commit mode the two share a round trip and a transaction. */
    public static String byKey(String query) {
        return BY_KEY + ";\n" + query;
    }

    /** Runs one of jOOQ's templates with the settings before it. */
    public static Result<Record> fetchByKey(DSLContext sql, String query, QueryPart... parts) {
        return sql.fetchMany(byKey(query), parts).get(1);
    }

    /** Runs a query that has settings before it. */
    public static ResultSet rowsOf(PreparedStatement statement) throws SQLException {
        statement.execute();
        statement.getMoreResults();
        return statement.getResultSet();
    }
}
