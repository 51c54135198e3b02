package dev.fermata.postgres.internal.sql;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.store.Transaction;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.SQLDialect;
import org.jooq.conf.MappedSchema;
import org.jooq.conf.RenderMapping;
import org.jooq.conf.Settings;
import org.jooq.exception.DataAccessException;
import org.jooq.impl.DSL;
import org.jooq.impl.SQLDataType;
import org.jspecify.annotations.Nullable;

/** Runs statements on one schema, on the pool or within a given transaction, and translates their errors. */
public final class Database {
    /** The schema that the classes were generated from. */
    private static final String GENERATED_SCHEMA = "fermata";

    /** Plain JDBC, for statements whose text is constant. */
    @FunctionalInterface
    public interface Jdbc<T> {
        T on(Connection connection) throws SQLException;
    }

    private final DataSource dataSource;
    private final String schema;
    private final DSLContext renderer;
    private final @Nullable Transaction transaction;

    private Database(DataSource dataSource, String schema, DSLContext renderer, @Nullable Transaction transaction) {
        this.dataSource = dataSource;
        this.schema = schema;
        this.renderer = renderer;
        this.transaction = transaction;
    }

    public static Database on(DataSource dataSource, String schema) {
        Settings settings = new Settings()
                // jOOQ would log bind values, which are users' data.
                .withExecuteLogging(false)
                .withFetchWarnings(false)
                .withRenderMapping(new RenderMapping()
                        .withSchemata(
                                new MappedSchema().withInput(GENERATED_SCHEMA).withOutput(schema)));
        return new Database(dataSource, schema, DSL.using(SQLDialect.POSTGRES, settings), null);
    }

    /** At a stricter level, a read after a lock would not see what the lock's last holder committed. */
    public static void requireReadCommitted(Connection connection, String what) throws SQLException {
        if (connection.getTransactionIsolation() > Connection.TRANSACTION_READ_COMMITTED) {
            throw new InvalidInputException(what + " must be at the isolation level READ COMMITTED.");
        }
    }

    public Database within(Transaction open) {
        return new Database(dataSource, schema, renderer, open);
    }

    public Transaction begin() {
        return new OwnTransaction(Loan.from(dataSource, false));
    }

    public Transaction beginWithoutTimeout() {
        Loan loan = Loan.from(dataSource, false);
        try {
            loan.liftTimeout();
        } catch (SQLException e) {
            loan.close();
            throw Errors.unavailable(e);
        }
        return new OwnTransaction(loan);
    }

    /** A connection to keep. */
    public Loan borrow() {
        return Loan.from(dataSource, true);
    }

    /** Outside a transaction, each statement commits by itself. */
    public <T> T run(Function<DSLContext, T> statements) {
        return jdbc(connection ->
                statements.apply(renderer.configuration().derive(connection).dsl()));
    }

    /** Runs the statements in the given transaction, or else in a new one. */
    public <T> T atomically(Function<DSLContext, T> statements) {
        if (transaction != null) {
            return run(statements);
        }
        try (Transaction own = begin()) {
            T result = within(own).run(statements);
            own.commit();
            return result;
        }
    }

    public <T> T jdbc(Jdbc<T> statements) {
        if (transaction != null) {
            return translating(
                    statements,
                    transaction.connection(),
                    transaction instanceof OwnTransaction own ? own.loan() : null);
        }
        try (Loan loan = borrow()) {
            return translating(statements, loan.connection(), loan);
        }
    }

    /** The database's time. As a subquery it is read once for a statement, and an index can be searched for it. */
    public Field<Instant> now() {
        return DSL.field("(select {0}())", SQLDataType.INSTANT, DSL.name(schema, "clock"));
    }

    /** The database's time at the moment when each row is produced. */
    public Field<Instant> clock() {
        return DSL.field("{0}()", SQLDataType.INSTANT, DSL.name(schema, "clock"));
    }

    public Field<Instant> after(Duration delay) {
        return DSL.field(
                "({0} + {1} * interval '1 millisecond')", SQLDataType.INSTANT, now(), DSL.val(delay.toMillis()));
    }

    /** Renders names for statements that are built once. */
    public DSLContext renderer() {
        return renderer;
    }

    private static <T> T translating(Jdbc<T> statements, Connection connection, @Nullable Loan loan) {
        try {
            return statements.on(connection);
        } catch (SQLException | DataAccessException e) {
            // After a failover a connection can stay read-only for good, and pools do not notice.
            if (loan != null && Errors.stateOf(e).equals(Errors.READ_ONLY)) {
                loan.discard();
            }
            throw Errors.translate(e);
        }
    }
}
