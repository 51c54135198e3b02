package dev.fermata.metrics;

import com.google.common.collect.Table;
import dev.fermata.internal.addon.store.BacklogStore.Backlog;
import dev.fermata.internal.addon.store.BacklogStore.Kind;
import dev.fermata.internal.background.JobHealth;
import dev.fermata.metrics.Meters.Name;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gauges for the backlogs, which are the same from every instance, and the health of this instance's jobs. */
final class Gauges {
    private static final Name DATABASE = new Name("fermata.database.up", "1 if the backlogs could be read, or else 0");
    private static final Name JOB = new Name("fermata.job.up", "1 if the background job works, or else 0");

    private static final Pattern QUEUE_JOB = Pattern.compile("^(queue \\S+) .*", Pattern.DOTALL);

    /** The gauges of one kind of backlog. The label is null if the kind has only one. */
    private record Family(@Nullable String label, String name, String what) {}

    private final Meters meters;
    private final BacklogReader backlogReader;
    private final JobHealth jobHealth;

    Gauges(Meters meters, BacklogReader backlogReader, JobHealth jobHealth) {
        this.meters = meters;
        this.backlogReader = backlogReader;
        this.jobHealth = jobHealth;
    }

    void register() {
        for (Kind kind : Kind.values()) {
            if (familyOf(kind).label() == null) {
                register(kind, "");
            }
        }
        discover();
        meters.gauge(DATABASE, () -> discover() ? 1 : 0);
    }

    /** Registers the names that are new, which the next scrape then shows. Returns whether the database answered. */
    private boolean discover() {
        Optional<Table<Kind, String, Backlog>> reading = backlogReader.current();
        reading.ifPresent(backlogs -> backlogs.values().forEach(backlog -> register(backlog.kind(), backlog.name())));
        for (String job : jobHealth.jobs()) {
            String label = labelOf(job);
            meters.gauge(JOB, () -> isFailing(label) ? 0 : 1, "name", label);
        }
        return reading.isPresent();
    }

    private boolean isFailing(String label) {
        return jobHealth.problems().keySet().stream().map(Gauges::labelOf).anyMatch(label::equals);
    }

    /** A queue's jobs are labelled with the queue's name alone, since the rest of the job's name may be a tenant. */
    private static String labelOf(String job) {
        return QUEUE_JOB.matcher(job).replaceFirst("$1");
    }

    private void register(Kind kind, String name) {
        Family family = familyOf(kind);
        String[] tags = family.label() == null ? new String[0] : new String[] {family.label(), name};
        meters.gauge(new Name("fermata." + family.name(), family.what()), () -> value(kind, name, Backlog::size), tags);
        // Nothing records when an execution stalled.
        if (kind != Kind.STALLED_EXECUTIONS && kind != Kind.BLOCKED_SCHEDULES) {
            meters.age(
                    new Name("fermata." + family.name() + ".age", family.what() + ": how long the oldest has waited"),
                    () -> value(kind, name, backlog -> backlog.age().toMillis() / 1000.0),
                    tags);
        }
    }

    /** NaN during an outage, since zero would look healthy. */
    private double value(Kind kind, String name, ToDoubleFunction<Backlog> part) {
        return backlogReader
                .current()
                .map(backlogs -> {
                    Backlog backlog = backlogs.get(kind, name);
                    return backlog == null ? 0 : part.applyAsDouble(backlog);
                })
                .orElse(Double.NaN);
    }

    private static Family familyOf(Kind kind) {
        return switch (kind) {
            case READY_WORK -> new Family("workflow", "work.ready", "Executions that wait for a worker");
            case OVERDUE_SUSPENSIONS ->
                new Family(null, "suspensions.overdue", "Pending suspensions past their deadline");
            case STALLED_EXECUTIONS -> new Family(null, "executions.stalled", "Executions that need an operator");
            case DUE_NOTICES -> new Family(null, "notices.due", "Notices between parents and children that are due");
            case DUE_SCHEDULES -> new Family(null, "schedules.due", "Schedules that are due");
            case BLOCKED_SCHEDULES -> new Family(null, "schedules.blocked", "Schedules that a stalled run holds up");
            case UNDELIVERED_EVENTS -> new Family("subscription", "events.undelivered", "Undelivered events");
            case FAILING_EVENTS -> new Family("subscription", "events.failing", "Events whose delivery has failed");
            case UNSENT_MAIL -> new Family(null, "mail.unsent", "Unsent mail");
            case PENDING_MESSAGES -> new Family("source", "messages.pending", "Pending tracked messages");
            case HELD_MESSAGES -> new Family("source", "messages.held", "Tracked messages behind a parked one");
            case PARKED_MESSAGES -> new Family("source", "messages.parked", "Parked tracked messages");
        };
    }
}
