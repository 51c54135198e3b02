package dev.fermata.samples.demo;

import dev.fermata.Fermata;
import dev.fermata.FermataBuilder;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/**
 * One sample's part in the demo. To show another sample, implement this and add it to the list in {@link Demo}.
 *
 * <p>Every method runs at each start, perhaps in several demos at once, so each must be safe to repeat.
 */
interface DemoSample {
    /** Something for the visitor to try: a POST to a path under {@code /api/v1}. */
    record Hint(String invitation, DemoUsers caller, String path) {}

    default void register(FermataBuilder builder) {}

    /** Not called if the demo runs with {@code --no-seed}. */
    default void declareSchedules(FermataBuilder builder) {}

    default void createTables(Connection connection) throws SQLException {}

    /** Starts example executions, unless the demo runs with {@code --no-seed}. */
    List<Hint> seed(Fermata fermata);
}
