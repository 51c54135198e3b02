package dev.fermata.postgres.internal.sql;

import com.google.common.collect.Comparators;
import com.google.common.primitives.Ints;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.Localizable;
import dev.fermata.internal.store.Transaction;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Name;
import org.jooq.SQLDialect;
import org.jooq.Table;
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

    /** The version of the schema that this release is built for. Each reading of the clock checks that it may work. */
    private static final int SCHEMA_VERSION = 2;

    /** A busy instance that is alive can be idle for longer than the shortest lease. */
    private static final Duration SHORTEST_IDLE_LIMIT = Duration.ofSeconds(5);

    /** Plain JDBC, for statements whose text is constant. */
    @FunctionalInterface
    public interface Jdbc<T> {
        T on(Connection connection) throws SQLException;
    }

    private final DataSource dataSource;
    private final Duration fallbackTimeout;
    private final String schema;
    private final DSLContext renderer;
    private final int idleLimitMillis;
    private final @Nullable Transaction transaction;

    private Database(
            DataSource dataSource,
            Duration fallbackTimeout,
            String schema,
            DSLContext renderer,
            int idleLimitMillis,
            @Nullable Transaction transaction) {
        this.dataSource = dataSource;
        this.fallbackTimeout = fallbackTimeout;
        this.schema = schema;
        this.renderer = renderer;
        this.idleLimitMillis = idleLimitMillis;
        this.transaction = transaction;
    }

    public static Database on(DataSource dataSource, String schema, Duration lease) {
        return on(dataSource, schema, lease, BorrowedConnection.DEFAULT_TIMEOUT);
    }

    /** Connections that have no socket timeout get the fallback, unless it is zero. */
    public static Database on(DataSource dataSource, String schema, Duration lease, Duration fallbackTimeout) {
        Settings settings = new Settings()
                // jOOQ would log bind values, which are users' data.
                .withExecuteLogging(false)
                .withFetchWarnings(false)
                .withRenderMapping(new RenderMapping()
                        .withSchemata(
                                new MappedSchema().withInput(GENERATED_SCHEMA).withOutput(schema)));
        int idleLimit =
                Ints.saturatedCast(Comparators.max(lease, SHORTEST_IDLE_LIMIT).toMillis());
        return new Database(
                dataSource, fallbackTimeout, schema, DSL.using(SQLDialect.POSTGRES, settings), idleLimit, null);
    }

    /** At a stricter level, a read after a lock would not see what the lock's last holder committed. */
    public static void requireReadCommitted(Connection connection, Localizable refusal) throws SQLException {
        if (connection.getTransactionIsolation() > Connection.TRANSACTION_READ_COMMITTED) {
            throw new InvalidInputException(refusal);
        }
    }

    public Database within(Transaction open) {
        return new Database(dataSource, fallbackTimeout, schema, renderer, idleLimitMillis, open);
    }

    /** How long one of the engine's transactions may be idle. Without a limit, a frozen instance keeps its locks. */
    public int idleLimitMillis() {
        return idleLimitMillis;
    }

    public Transaction begin() {
        return limitIdling(beginWithoutIdleLimit());
    }

    /** Saves a round trip, for a transaction that locks no row or sets the limit along with something else. */
    public Transaction beginWithoutIdleLimit() {
        return new OwnTransaction(borrow(false));
    }

    /** A connection for the caller to hold and close. */
    public BorrowedConnection borrow() {
        return borrow(true);
    }

    BorrowedConnection borrow(boolean autoCommit) {
        return BorrowedConnection.from(dataSource, autoCommit, fallbackTimeout);
    }

    /** Outside a transaction, each statement commits by itself. */
    public <T> T run(Function<DSLContext, T> statements) {
        return jdbc(connection ->
                statements.apply(renderer.configuration().derive(connection).dsl()));
    }

    /** Runs the work in the current transaction, or else in a new one that is then committed. */
    public <T> T inTransaction(Function<Database, T> work) {
        return transaction != null ? work.apply(this) : commit(begin(), work);
    }

    /** Runs the statements in the current transaction, or else in a new one. */
    public <T> T atomically(Function<DSLContext, T> statements) {
        return inTransaction(within -> within.run(statements));
    }

    /** Like {@link #atomically}, for statements that lock no row. */
    public <T> T reading(Function<DSLContext, T> statements) {
        return transaction != null
                ? run(statements)
                : commit(beginWithoutIdleLimit(), within -> within.run(statements));
    }

    public <T> T jdbc(Jdbc<T> statements) {
        if (transaction != null) {
            return translating(
                    statements,
                    transaction.connection(),
                    transaction instanceof OwnTransaction own ? own.borrowed() : null);
        }
        try (BorrowedConnection borrowed = borrow()) {
            return translating(statements, borrowed.connection(), borrowed);
        }
    }

    /** The database's time. As a subquery it is read once for a statement, and an index can be searched for it. */
    public Field<Instant> now() {
        return DSL.field("(select {0})", SQLDataType.INSTANT, clock());
    }

    /** The database's time at the moment when each row is produced. */
    public Field<Instant> clock() {
        return DSL.field("{0}({1})", SQLDataType.INSTANT, function("clock"), DSL.inline(SCHEMA_VERSION));
    }

    public Field<Instant> after(Duration delay) {
        return DSL.field(
                "({0} + {1} * interval '1 millisecond')", SQLDataType.INSTANT, now(), DSL.val(delay.toMillis()));
    }

    /** The name of one of the schema's functions. */
    public Name function(String name) {
        return DSL.name(schema, name);
    }

    /** A table's name for a statement that is written by hand. */
    public String nameOf(Table<?> table) {
        return nameOf(table.getName());
    }

    /** {@link #clock} for a statement that is written by hand. */
    public String clockCall() {
        return nameOf("clock") + "(" + SCHEMA_VERSION + ")";
    }

    private String nameOf(String object) {
        return '"' + schema.replace("\"", "\"\"") + "\".\"" + object + '"';
    }

    /** Renders names for statements that are built once. */
    public DSLContext renderer() {
        return renderer;
    }

    private <T> T commit(Transaction own, Function<Database, T> work) {
        try (own) {
            T result = work.apply(within(own));
            own.commit();
            return result;
        }
    }

    private Transaction limitIdling(Transaction own) {
        try {
            within(own).run(sql -> sql.execute("set local idle_in_transaction_session_timeout = " + idleLimitMillis));
            return own;
        } catch (RuntimeException e) {
            own.close();
            throw e;
        }
    }

    private static <T> T translating(Jdbc<T> statements, Connection connection, @Nullable BorrowedConnection borrowed) {
        try {
            return statements.on(connection);
        } catch (SQLException | DataAccessException e) {
            if (Errors.stateOf(e).equals(Errors.READ_ONLY)) {
                if (borrowed == null) {
                    JoinedTransaction.requireWritable(connection);
                } else {
                    // After a failover a connection can stay read-only for good, and pools do not notice.
                    borrowed.discard();
                }
            }
            throw Errors.translate(e);
        }
    }
}
