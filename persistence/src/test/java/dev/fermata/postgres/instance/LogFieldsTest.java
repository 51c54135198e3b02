package dev.fermata.postgres.instance;

import static dev.fermata.execution.ExecutionStatus.STALLED;
import static dev.fermata.postgres.fixture.Instances.eventually;
import static dev.fermata.postgres.fixture.Instances.reach;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import dev.fermata.Tenant;
import dev.fermata.event.Event;
import dev.fermata.execution.Execution;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Note;
import dev.fermata.workflow.RetryPolicy;
import dev.fermata.workflow.SimpleStep;
import dev.fermata.workflow.Workflow;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.slf4j.LoggerFactory;

class LogFieldsTest {
    private static final Logger ROOT = (Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);

    @RegisterExtension
    final Instances instances = new Instances();

    private final Map<String, Map<String, String>> fieldsByLine = new ConcurrentHashMap<>();

    @Test
    void stepsListenersAndTheEngineNameTheExecutionAndItsNode() {
        record();
        Workflow<Note> chatty = Workflow.define(
                "chatty",
                1,
                Note.class,
                flow -> flow.when("check", note -> true, taken -> taken.step("plain", saying("in plain")))
                        .step("timed", saying("in timed"))
                        .timeout(Instances.AWAIT_TIMEOUT)
                        .step("broken", note -> {
                            throw new IOException("No");
                        })
                        .retry(RetryPolicy.attempts(1))
                        .end("done"));
        Tenant acme = instances
                .start(instances
                        .builder(chatty)
                        .subscribe(
                                "audit",
                                event -> {
                                    ROOT.warn("in listener");
                                    throw new IOException("No");
                                },
                                Event.EXECUTION_STALLED))
                .tenant("acme\n");

        Execution execution = reach(acme, acme.start(chatty, Note.EMPTY), STALLED);

        Map<String, String> nodeByLine = Map.of(
                "in plain", "plain",
                "in timed", "timed",
                "{} has failed, and is not retried.", "broken",
                "in listener", "broken",
                "Listener {} failed on {}, and gets it again in {}.", "broken");
        eventually(() -> nodeByLine.forEach((line, node) -> assertThat(fieldsByLine.get(line))
                .as(line)
                .isEqualTo(Map.of(
                        "tenant",
                        "acme?",
                        "workflow",
                        "chatty",
                        "execution",
                        execution.id().toString(),
                        "workflowNode",
                        node))));
    }

    private static SimpleStep<Note> saying(String line) {
        return note -> {
            ROOT.warn(line);
            return note;
        };
    }

    private void record() {
        AppenderBase<ILoggingEvent> appender = new AppenderBase<>() {
            @Override
            protected void append(ILoggingEvent line) {
                fieldsByLine.put(line.getMessage(), Map.copyOf(line.getMDCPropertyMap()));
            }
        };
        appender.start();
        ROOT.addAppender(appender);
        instances.closeLater(() -> ROOT.detachAppender(appender));
    }
}
