package dev.fermata.checks.docs;

import dev.fermata.postgres.PostgresStore;
import dev.fermata.testsupport.TestDatabase;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;

/** Gives each example a schema of its own. */
abstract class ExampleTest {
    static final Duration PATIENCE = Duration.ofSeconds(60);

    @AutoClose
    final TestDatabase database = TestDatabase.migrated();

    final PostgresStore store = PostgresStore.at(database.jdbcUrl()).withSchema(database.schema());
}
