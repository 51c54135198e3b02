package dev.fermata.postgres.internal.sql;

import static dev.fermata.error.Localizable.text;

import dev.fermata.error.FermataException;
import dev.fermata.error.UnavailableException;
import dev.fermata.internal.store.ContentionException;
import dev.fermata.internal.store.StoreException;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Translates PostgreSQL's errors into the engine's exceptions. */
public final class Errors {
    static final String READ_ONLY = "25006";

    /**
     * Connection errors, lack of resources, a server that is stopping or starting, one that refuses writes, and a
     * transaction that was ended for being idle.
     */
    private static final List<String> OUTAGES = List.of("08", "53", "57P", READ_ONLY, "25P03");

    /** Serialization failures and deadlocks, and lock timeouts. */
    private static final List<String> CONTENTION = List.of("40", "55P03");

    /** Raised by the schema's function {@code require_schema_version}. */
    private static final String SCHEMA_TOO_NEW = "FM001";

    private Errors() {}

    public static FermataException translate(Exception failure) {
        String state = stateOf(failure);
        if (state.equals(SCHEMA_TOO_NEW)) {
            // Like an outage, it is no fault of any execution or message, and another instance can serve the call.
            return new UnavailableException(text("store.schemaTooNew"), driverCause(failure));
        } else if (OUTAGES.stream().anyMatch(state::startsWith)) {
            return unavailable(failure);
        } else if (CONTENTION.stream().anyMatch(state::startsWith)) {
            return new ContentionException(failure);
        }
        return new StoreException("The database refused a statement (SQLSTATE " + state + ").", driverCause(failure));
    }

    static UnavailableException unavailable(Exception failure) {
        boolean readOnly = stateOf(failure).equals(READ_ONLY);
        return new UnavailableException(
                readOnly ? text("store.readOnly") : text("store.unavailable"), driverCause(failure));
    }

    static String stateOf(Throwable failure) {
        return driverCause(failure) instanceof SQLException sql && sql.getSQLState() != null
                ? sql.getSQLState()
                : "unknown";
    }

    private static Throwable driverCause(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(20)
                .filter(SQLException.class::isInstance)
                .findFirst()
                .orElse(failure);
    }
}
