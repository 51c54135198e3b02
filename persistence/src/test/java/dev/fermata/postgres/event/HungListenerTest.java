package dev.fermata.postgres.event;

import static dev.fermata.postgres.fixture.Instances.eventually;
import static dev.fermata.postgres.fixture.Reviews.TIMEOUT;
import static dev.fermata.postgres.fixture.Reviews.request;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.Fermata;
import dev.fermata.event.Event;
import dev.fermata.event.Listener;
import dev.fermata.postgres.fixture.Gate;
import dev.fermata.postgres.fixture.Instances;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class HungListenerTest {
    @RegisterExtension
    final Instances instances = new Instances();

    private final Gate gate = new Gate();
    private final List<Event> heard = new CopyOnWriteArrayList<>();

    @Test
    void hungCallsHoldUpOnlyTheirOwnExecutionsAndCountAsFailing() throws Exception {
        Listener hanging = event -> {
            if (event.key().isPresent() && event.seq() == 1) {
                gate.pass();
            }
            heard.add(event);
        };
        Fermata fermata =
                instances.start(instances.builder().lease(ofSeconds(1)).subscribe("audit", hanging));
        List<UUID> hung = Stream.generate(() -> fermata.approvals()
                        .request(request(TIMEOUT).withKey(UUID.randomUUID().toString()))
                        .value()
                        .id())
                .limit(8)
                .toList();
        gate.awaitArrivals(8);

        UUID healthy = fermata.approvals().request(request(TIMEOUT)).value().id();

        eventually(() -> assertThat(heard).extracting(Event::executionId).containsExactly(healthy, healthy));
        eventually(() -> assertThat(instances.database.column(
                        UUID.class,
                        "select execution_id from outbox where failures > 0 and error like '%not returned%'"))
                .containsExactlyInAnyOrderElementsOf(hung));
        assertThat(fermata.health().isReady()).isTrue();

        gate.open();

        eventually(() -> assertThat(instances.database.count("select count(*) from outbox"))
                .isZero());
        for (UUID id : hung) {
            assertThat(heard)
                    .filteredOn(event -> event.executionId().equals(id))
                    .extracting(Event::seq)
                    .containsExactly(1, 2);
        }
    }
}
