package dev.fermata.postgres.instance;

import static dev.fermata.postgres.fixture.Reviews.TIMEOUT;
import static dev.fermata.postgres.fixture.Reviews.request;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.fermata.Fermata;
import dev.fermata.postgres.schedule.ScheduleFixture;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

/** The health route gives only the names of warnings, so the log is where an operator finds their texts. */
class HealthLogTest extends ScheduleFixture {
    private final Logger log = (Logger) LoggerFactory.getLogger("dev.fermata.internal.instance.assembly.HealthCheck");
    private final ListAppender<ILoggingEvent> appender = new ListAppender<>();

    @BeforeEach
    void captureLog() {
        appender.start();
        log.addAppender(appender);
    }

    @AfterEach
    void releaseLog() {
        log.detachAppender(appender);
    }

    @Test
    void aWarningIsLoggedWhenItAppearsOrChangesAndNotAtEachCheck() {
        instances
                .start(instances.builder().subscribe("unserved-a", event -> {}).subscribe("unserved-b", event -> {}))
                .close();
        Fermata fermata = instances.start(instances.builder());
        fermata.approvals().request(request(TIMEOUT));
        fermata.health();
        assertThat(logged()).isEmpty();

        instances.database.advanceClock(ofMinutes(7));
        String both = fermata.health().warnings().get("subscriptions");
        fermata.health();
        assertThat(logged()).singleElement().asString().contains("subscriptions", both, "unserved-a, unserved-b");

        fermata.unsubscribe("unserved-a");
        fermata.health();
        assertThat(logged()).hasSize(2).last().asString().contains(": unserved-b.");
    }

    /** Other tests' instances write to the same logger. */
    private List<String> logged() {
        synchronized (appender) {
            return appender.list.stream()
                    .filter(event -> event.getLevel().equals(Level.WARN))
                    .map(ILoggingEvent::getFormattedMessage)
                    .filter(message -> message.contains("unserved-"))
                    .toList();
        }
    }
}
