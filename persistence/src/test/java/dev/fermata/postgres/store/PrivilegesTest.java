package dev.fermata.postgres.store;

import static dev.fermata.execution.ExecutionStatus.COMPLETED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.Fermata;
import dev.fermata.execution.Execution;
import dev.fermata.postgres.PostgresStore;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Note;
import dev.fermata.postgres.fixture.Reviews;
import dev.fermata.workflow.Workflow;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** An application whose database user may not create a schema. */
class PrivilegesTest {
    @RegisterExtension
    final Instances instances = Instances.withoutSchema();

    private final String schema = instances.database.schema();
    private final String user = schema + "_user";
    private final PostgresStore asUser =
            PostgresStore.at(instances.database.jdbcUrl(), user, "secret").withSchema(schema);

    @BeforeEach
    void createUser() {
        instances.database.execute("create user " + user + " password 'secret'");
        instances.closeLater(() -> instances.database.execute("drop owned by " + user + " cascade; drop user " + user));
    }

    @Test
    void anEmptySchemaThatTheUserOwnsIsEnough() {
        assertThatThrownBy(asUser::migrate).hasMessageContainingAll("own it", "permission denied");

        instances.database.execute("create schema " + schema + " authorization " + user);

        runsAnApproval(asUser);
    }

    @Test
    void afterAnotherUserHasMigratedReadingAndWritingRowsIsEnough() {
        PostgresStore store = asUser.withoutMigration();
        instances.store().migrate();
        assertThatThrownBy(() -> instances.start(instances.builder(store))).hasMessageContaining("needs USAGE");

        instances.database.execute("grant usage on schema " + schema + " to " + user);
        assertThatThrownBy(() -> instances.start(instances.builder(store))).hasMessageContaining("SELECT");

        instances.database.execute(
                "grant select, insert, update, delete on all tables in schema " + schema + " to " + user);
        runsAnApproval(store);
    }

    private void runsAnApproval(PostgresStore store) {
        Workflow<Note> review = Reviews.autoRejecting();
        Fermata fermata = instances.start(instances.builder(store).register(review));
        Execution execution = fermata.start(review, Note.EMPTY);

        fermata.suspensions().approve(Instances.suspensionOf(fermata, execution).id(), Reviews.MANAGER);

        Instances.reach(fermata, execution, COMPLETED);
        assertThat(fermata.health().problems()).isEmpty();
    }
}
