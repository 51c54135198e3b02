package dev.fermata.samples.expense;

import dev.fermata.workflow.TransactionContext;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** The application's own table of what it owes, in the same database as the engine. */
public final class Ledger {
    // "If not exists" alone fails when two instances start at the same moment.
    private static final String CREATE = """
            do $$ begin
              perform pg_advisory_xact_lock(hashtext('expense_ledger'));
              create table if not exists expense_ledger (
                entry        bigint generated always as identity primary key,
                execution_id uuid not null,
                tenant       text not null,
                payee        text not null,
                description  text not null,
                amount       numeric(12, 2) not null);
            end $$""";

    private static final String INSERT = """
            insert into expense_ledger (execution_id, tenant, payee, description, amount)
            values (?, ?, ?, ?, ?)
            returning entry""";

    private Ledger() {}

    /** Takes the place of the application's own migrations. */
    public static void createTable(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(CREATE);
        }
    }

    /** Needs no guard against booking twice: the row commits together with the step, or not at all. */
    static Expense book(Expense expense, TransactionContext context) throws SQLException {
        try (PreparedStatement insert = context.connection().prepareStatement(INSERT)) {
            insert.setObject(1, context.executionId());
            insert.setString(2, context.tenant());
            insert.setString(3, expense.submitter());
            insert.setString(4, expense.claim().description());
            insert.setBigDecimal(5, expense.claim().amount());
            try (ResultSet inserted = insert.executeQuery()) {
                inserted.next();
                return expense.withLedgerEntry(inserted.getLong("entry"));
            }
        }
    }
}
