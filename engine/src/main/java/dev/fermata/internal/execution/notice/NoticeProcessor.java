package dev.fermata.internal.execution.notice;

import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.Iterables;
import dev.fermata.internal.background.Backoff;
import dev.fermata.internal.background.EngineSettings;
import dev.fermata.internal.background.JobHealth;
import dev.fermata.internal.background.PollingLoop;
import dev.fermata.internal.background.Service;
import dev.fermata.internal.execution.transition.Command;
import dev.fermata.internal.execution.transition.Effect;
import dev.fermata.internal.execution.transition.Notice;
import dev.fermata.internal.execution.transition.Reply;
import dev.fermata.internal.execution.write.BisectingRetry;
import dev.fermata.internal.execution.write.CommitObserver;
import dev.fermata.internal.execution.write.Committed;
import dev.fermata.internal.execution.write.StaleReadException;
import dev.fermata.internal.execution.write.WritePath;
import dev.fermata.internal.instance.monitor.LogFields;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.store.ContentionException;
import dev.fermata.internal.store.NoticeStore;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.text.Limits;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** Applies notices to their targets, in batches. It runs no user code, so any instance can do it for any workflow. */
@Singleton
public final class NoticeProcessor implements Service, CommitObserver {
    private static final Logger LOG = LoggerFactory.getLogger(NoticeProcessor.class);
    private static final int BATCH_SIZE = 256;

    /** Each target's state is read. A batch whose states are too large together is halved. */
    private static final int TARGETS_IN_A_BATCH = 32;

    private static final Duration RETRY_WHEN_LOCKED = Duration.ofMillis(5);

    private final NoticeStore store;
    private final WritePath writePath;
    private final PollingLoop loop;

    @Inject
    NoticeProcessor(Storage storage, WritePath writePath, EngineSettings engineSettings, JobHealth jobHealth) {
        this.store = storage.notices();
        this.writePath = writePath;
        this.loop = new PollingLoop("notices", engineSettings.pollInterval(), jobHealth, this::processDue);
    }

    @Override
    public void start() {
        loop.start();
    }

    @Override
    public void stop() {
        loop.stop();
    }

    @Override
    public void committed(Committed commit) {
        if (commit.changes().stream()
                .flatMap(change -> change.effects().stream())
                .map(Effect::kind)
                .anyMatch(kind -> kind == Effect.Kind.SEND_NOTICE || kind == Effect.Kind.NOTIFY_CHILDREN)) {
            loop.wake();
        }
    }

    @Override
    public void mayCommitSoon() {
        loop.expectSoon();
    }

    private void processDue() {
        List<NoticeStore.StoredNotice> due = store.due(BATCH_SIZE);
        Map<UUID, List<NoticeStore.StoredNotice>> byTarget = due.stream()
                .collect(groupingBy(NoticeStore.StoredNotice::target, LinkedHashMap::new, Collectors.toList()));
        for (List<List<NoticeStore.StoredNotice>> some : Iterables.partition(byTarget.values(), TARGETS_IN_A_BATCH)) {
            BisectingRetry.commit(some.stream().flatMap(List::stream).toList(), this::deliver, this::backOff);
        }
        // The batch may have been cut short by its size in bytes. A character takes at most three.
        if (due.size() == BATCH_SIZE
                || 3 * due.stream().mapToLong(notice -> notice.body().length()).sum() >= Limits.BATCH_BYTES) {
            loop.wake();
        }
    }

    private void deliver(List<NoticeStore.StoredNotice> notices) {
        List<Command.ApplyNotice> commands = notices.stream()
                .map(notice -> new Command.ApplyNotice(notice.target(), JsonBinding.read(notice.body(), Notice.class)))
                .toList();
        List<UUID> locked = new ArrayList<>();
        try {
            writePath.commit(commands, (transaction, results) -> {
                List<UUID> applied = new ArrayList<>();
                for (int i = 0; i < notices.size(); i++) {
                    (results.get(i).reply() == Reply.BUSY ? locked : applied)
                            .add(notices.get(i).id());
                }
                if (!store.delete(transaction, applied)) {
                    throw new StaleReadException();
                }
            });
        } catch (StaleReadException | ContentionException e) {
            loop.wakeIn(RETRY_WHEN_LOCKED);
            return;
        }
        if (!locked.isEmpty()) {
            store.postpone(locked, RETRY_WHEN_LOCKED, false);
            loop.wakeIn(RETRY_WHEN_LOCKED);
        }
    }

    private void backOff(NoticeStore.StoredNotice notice, RuntimeException failure) {
        Duration delay = Backoff.FOR_ITEMS.after(notice.failures());
        try (MDC.MDCCloseable ignored = LogFields.ofExecutionId(notice.target())) {
            LOG.error(
                    "A notice for execution {} could not be applied, and is tried again in {}.",
                    notice.target(),
                    delay,
                    failure);
        }
        store.postpone(List.of(notice.id()), delay, true);
    }
}
