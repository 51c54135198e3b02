package dev.fermata.testkit;

import static java.util.stream.Collectors.joining;

import dev.fermata.internal.text.EnumNames;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * All that the engine has yet to do, except schedules. It is read in one statement, so that work which passes from one
 * table to another cannot be missed.
 */
record PendingWork(Instant now, List<Item> items) {
    enum Kind {
        NODE,
        SUSPENSION,
        NOTICE,
        EVENT,
        MESSAGE,
        PURGE
    }

    /**
     * The earliest item of one kind.
     *
     * @param events how many events there have been in all, so that two readings differ if anything happened between
     *     them
     */
    record Item(Kind kind, String subject, Instant dueAt, long events) {}

    /**
     * What is leased is due now. An event behind one that is backed off is not, whatever its own time says, and nor is
     * a suspension that the sweep has backed off beyond its deadline.
     */
    private static final String QUERY = """
            select distinct on (kind) kind, subject, due_at, (select count(*) from history)
            from (
                select 'node' as kind, format('"%s" of %s', execution.node, execution.workflow) as subject,
                       case when token is null then due_at else clock() end as due_at
                from work join execution on execution.id = work.execution_id
                union all
                select 'suspension', format('"%s"', title),
                       greatest(retry_at, least(wake_at, expires_at))
                from suspension where status = 'pending'
                union all
                select 'notice', format('to execution %s', target_id), due_at from notice
                union all
                (select distinct on (subscription, execution_id) 'event', format('for "%s"', subscription),
                        case when token is null then due_at else clock() end
                 from outbox order by subscription, execution_id, seq)
                union all
                select 'message', format('from "%s"', source), case when token is null then due_at else clock() end
                from tracked_message where due_at is not null
                union all
                select 'purge', format('of "%s"', source), purge_at + interval '1 microsecond'
                from tracked_message where purge_at is not null) as item
            order by kind, due_at, subject""";

    static PendingWork of(Schema schema) {
        return new PendingWork(
                schema.now(),
                schema.query(
                        QUERY,
                        row -> new Item(
                                Kind.valueOf(row.getString(1).toUpperCase(Locale.ROOT)),
                                row.getString(2),
                                Schema.instant(row, 3),
                                row.getLong(4))));
    }

    boolean isBusy() {
        return due().findAny().isPresent();
    }

    boolean isDue(Kind kind) {
        return due().anyMatch(item -> item.kind() == kind);
    }

    Optional<Instant> nextTimer(Optional<Instant> nextSlot) {
        return Stream.concat(items.stream().map(Item::dueAt), nextSlot.stream()).min(Comparator.naturalOrder());
    }

    /** What keeps the engine from being idle. */
    String describeDue() {
        return isBusy()
                ? due().map(item -> EnumNames.of(item.kind()) + " " + item.subject())
                        .collect(joining(", "))
                : "a schedule, or a step that has lost its lease";
    }

    private Stream<Item> due() {
        return items.stream().filter(item -> !item.dueAt().isAfter(now));
    }
}
