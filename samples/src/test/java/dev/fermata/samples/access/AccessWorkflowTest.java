package dev.fermata.samples.access;

import static dev.fermata.execution.ExecutionStatus.CANCELLED;
import static dev.fermata.execution.ExecutionStatus.STALLED;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.execution.Execution;
import dev.fermata.execution.Failure;
import dev.fermata.execution.StartRequest;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.json.Json;
import dev.fermata.testkit.FermataTestKit;
import dev.fermata.testkit.Person;
import dev.fermata.workflow.Workflow;
import java.io.IOException;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class AccessWorkflowTest {
    private static final Actor ENGINEER = Actor.of("eve").withRole(Role.STARTER);

    private static final class Doors implements Production {
        final Map<UUID, String> open = new ConcurrentHashMap<>();
        volatile boolean stuck;

        @Override
        public void grant(UUID ticket, String engineer, String system) {
            open.put(ticket, engineer + " on " + system);
        }

        @Override
        public void revoke(UUID ticket) throws IOException {
            if (stuck) {
                throw new IOException("Production does not answer.");
            }
            open.remove(ticket);
        }
    }

    private final Doors doors = new Doors();
    private final Workflow<Access> workflow = AccessWorkflow.define(doors, engineer -> "mia");

    @RegisterExtension
    final FermataTestKit kit = FermataTestKit.of(workflow);

    private final Person mia = kit.as("mia");

    @Test
    void accessLastsExactlyAsLongAsWasApproved() {
        Execution access = request(60);
        kit.advance(ofMinutes(10));
        assertThat(doors.open).isEmpty();

        mia.about("eve asks for 60 minutes on orders-db").approve();
        kit.advance(ofHours(1).minusSeconds(1));
        assertThat(doors.open).containsValue("eve on orders-db");

        kit.advance(ofSeconds(1));
        assertThat(doors.open).isEmpty();
        assertThat(kit.current(access).outcome()).contains("revoked");
    }

    @Test
    void aRejectionOrSilenceGrantsNothing() {
        Execution ignored = request(60);
        assertThat(mia.about(request(30)).reject().outcome()).contains("denied");

        kit.advance(ofHours(4));

        assertThat(kit.current(ignored).outcome()).contains("denied");
        assertThat(doors.open).isEmpty();
    }

    @Test
    void cancellingRevokesAtOnceAndLeavesTheEngineersOtherAccess() {
        Execution other = granted();
        Execution access = granted();

        kit.fermata().executions().cancel(access.id(), ENGINEER, "Done early");

        assertThat(kit.current(access).status()).isEqualTo(CANCELLED);
        assertThat(doors.open).containsOnlyKeys(other.id());
    }

    @Test
    void accessThatRanOutInAnOutageIsRevokedWhenTheEngineIsBack() {
        Execution access = granted();

        kit.downFor(ofDays(2));

        assertThat(doors.open).isEmpty();
        assertThat(kit.current(access).endedAt()).contains(kit.now());
    }

    @Test
    void anOutageDoesNotLengthenAccess() {
        granted();

        kit.downFor(ofMinutes(40));
        assertThat(doors.open).hasSize(1);
        kit.advance(ofMinutes(20));

        assertThat(doors.open).isEmpty();
    }

    @Test
    void aGrantWhoseAnswerIsLostIsTakenBack() {
        kit.replaceStep(workflow, "grant", (access, step) -> {
            doors.grant(step.executionId(), access.engineer(), "orders-db");
            throw new IOException("Connection reset");
        });
        Execution access = granted();

        kit.advance(ofMinutes(30));

        assertThat(doors.open).isEmpty();
        assertThat(kit.current(access).error().map(Failure::code)).contains("not-granted");
    }

    @Test
    void aRevocationThatKeepsFailingStallsUntilAnOperatorRetries() {
        Execution access = granted();
        doors.stuck = true;
        kit.advance(ofHours(2));
        assertThat(kit.current(access).status()).isEqualTo(STALLED);

        doors.stuck = false;
        kit.fermata().executions().retry(access.id());

        assertThat(kit.current(access).outcome()).contains("revoked");
        assertThat(doors.open).isEmpty();
    }

    @Test
    void aWrongRequestIsRefusedWithTheRuleThatItBroke() {
        assertThatThrownBy(() -> request(481)).hasMessageContaining("minutes must be from 1 to 480");
        assertThatThrownBy(() -> request(Map.of("system", "*", "minutes", 5, "reason", "All")))
                .hasMessageContaining("system must be");
        assertThatThrownBy(() -> request(Map.of("system", "db", "minutes", 5))).hasMessageContaining("reason must");
        assertThatThrownBy(() -> request(Map.of("system", "db", "minutes", 5, "reason", "Mine", "approver", "eve")))
                .hasMessageContaining("\"approver\" is not known");
    }

    private Execution granted() {
        Execution access = mia.about(request(60)).approve();
        assertThat(doors.open).containsKey(access.id());
        return access;
    }

    private Execution request(int minutes) {
        return request(Map.of("system", "orders-db", "minutes", minutes, "reason", "Look into order 8841"));
    }

    private Execution request(Map<String, Object> input) {
        return kit.fermata()
                .executions()
                .start(StartRequest.fromInput(workflow.name(), Json.of(input), ENGINEER))
                .value();
    }
}
