package dev.fermata.samples.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.Fermata;
import dev.fermata.approval.Approval;
import dev.fermata.approval.ApprovalRequest;
import dev.fermata.identity.Assignees;
import dev.fermata.postgres.PostgresStore;
import dev.fermata.testsupport.TestDatabase;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class TerminalTest {
    @Test
    void aKeyCannotBreakTheLineOrSteerTheTerminal() {
        StringWriter screen = new StringWriter();
        try (TestDatabase database = TestDatabase.migrated();
                Fermata fermata = Fermata.builder(
                                PostgresStore.at(database.jdbcUrl()).withSchema(database.schema()))
                        .start()) {
            ApprovalRequest request = ApprovalRequest.of("Refund", Assignees.user("mia"), Duration.ofDays(1));
            Approval approval = fermata.approvals()
                    .request(request.withKey("one\n\u001b[2Jtwo"))
                    .value();

            new Terminal(new PrintWriter(screen))
                    .show(fermata.executions().history(approval.id()).get(0));
        }

        assertThat(screen.toString()).hasLineCount(1).contains("one??[2Jtwo", "execution.started");
    }
}
