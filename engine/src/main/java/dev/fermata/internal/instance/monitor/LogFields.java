package dev.fermata.internal.instance.monitor;

import com.google.common.base.CharMatcher;
import dev.fermata.internal.execution.transition.Origin;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/** Puts an execution into the MDC of one of the engine's own threads, until it is closed. */
public final class LogFields implements AutoCloseable {
    private static final String TENANT = "tenant";
    private static final String WORKFLOW = "workflow";
    private static final String EXECUTION = "execution";
    private static final String NODE = "workflowNode";

    private static final LogFields OPEN = new LogFields();

    private LogFields() {}

    public static LogFields of(Origin origin, @Nullable String node) {
        // A tenant's name may come from outside, and must not be able to forge a log line.
        MDC.put(TENANT, CharMatcher.javaIsoControl().replaceFrom(origin.tenant(), '?'));
        MDC.put(WORKFLOW, origin.definition().workflow());
        MDC.put(EXECUTION, origin.id().toString());
        if (node != null) {
            at(node);
        }
        return OPEN;
    }

    /** For a job that knows no more than the id. */
    public static MDC.MDCCloseable ofExecutionId(UUID execution) {
        return MDC.putCloseable(EXECUTION, execution.toString());
    }

    /** The execution has moved on to this node. */
    public static void at(String node) {
        MDC.put(NODE, node);
    }

    @Override
    public void close() {
        MDC.remove(TENANT);
        MDC.remove(WORKFLOW);
        MDC.remove(EXECUTION);
        MDC.remove(NODE);
    }
}
