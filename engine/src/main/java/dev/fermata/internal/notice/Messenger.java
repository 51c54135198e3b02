package dev.fermata.internal.notice;

import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.Iterables;
import dev.fermata.internal.background.Backoff;
import dev.fermata.internal.background.Loop;
import dev.fermata.internal.background.Service;
import dev.fermata.internal.background.Settings;
import dev.fermata.internal.background.Vitals;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.monitor.LogFields;
import dev.fermata.internal.store.ContentionException;
import dev.fermata.internal.store.NoticeStore;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.transition.Effect;
import dev.fermata.internal.transition.Notice;
import dev.fermata.internal.transition.Reply;
import dev.fermata.internal.transition.Stimulus;
import dev.fermata.internal.write.CommitObserver;
import dev.fermata.internal.write.Committed;
import dev.fermata.internal.write.Halving;
import dev.fermata.internal.write.OvertakenException;
import dev.fermata.internal.write.WritePath;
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

/** Applies notices to their targets, in batches. It runs no user code, so any node can do it for any workflow. */
@Singleton
public final class Messenger implements Service, CommitObserver {
    private static final Logger LOG = LoggerFactory.getLogger(Messenger.class);
    private static final int BATCH_SIZE = 256;

    /** Each target's state is read. A batch whose states are too large together is halved. */
    private static final int TARGETS_IN_A_BATCH = 32;

    private static final Duration WHEN_LOCKED = Duration.ofMillis(5);

    private final NoticeStore store;
    private final WritePath writePath;
    private final Loop loop;

    @Inject
    Messenger(Storage storage, WritePath writePath, Settings settings, Vitals vitals) {
        this.store = storage.notices();
        this.writePath = writePath;
        this.loop = new Loop("notices", settings.pollInterval(), vitals, this::round);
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
                .anyMatch(effect -> effect instanceof Effect.Tell || effect instanceof Effect.TellChildren)) {
            loop.wake();
        }
    }

    @Override
    public void mayCommitSoon() {
        loop.expectSoon();
    }

    private void round() {
        List<NoticeStore.Posted> due = store.due(BATCH_SIZE);
        Map<UUID, List<NoticeStore.Posted>> byTarget =
                due.stream().collect(groupingBy(NoticeStore.Posted::target, LinkedHashMap::new, Collectors.toList()));
        for (List<List<NoticeStore.Posted>> some : Iterables.partition(byTarget.values(), TARGETS_IN_A_BATCH)) {
            Halving.commit(some.stream().flatMap(List::stream).toList(), this::deliver, this::backOff);
        }
        // Large notices cut a batch short. A character is at most three bytes.
        if (due.size() == BATCH_SIZE
                || 3 * due.stream().mapToLong(posted -> posted.body().length()).sum() >= Limits.BATCH_BYTES) {
            loop.wake();
        }
    }

    private void deliver(List<NoticeStore.Posted> notices) {
        List<Stimulus.Told> stimuli = notices.stream()
                .map(posted -> new Stimulus.Told(posted.target(), JsonBinding.read(posted.body(), Notice.class)))
                .toList();
        List<UUID> locked = new ArrayList<>();
        try {
            writePath.commit(stimuli, (transaction, results) -> {
                List<UUID> applied = new ArrayList<>();
                for (int i = 0; i < notices.size(); i++) {
                    (results.get(i).reply() == Reply.BUSY ? locked : applied)
                            .add(notices.get(i).id());
                }
                if (!store.delete(transaction, applied)) {
                    throw new OvertakenException();
                }
            });
        } catch (OvertakenException | ContentionException e) {
            loop.wakeIn(WHEN_LOCKED);
            return;
        }
        if (!locked.isEmpty()) {
            store.postpone(locked, WHEN_LOCKED, false);
            loop.wakeIn(WHEN_LOCKED);
        }
    }

    private void backOff(NoticeStore.Posted notice, RuntimeException failure) {
        Duration delay = Backoff.FOR_ITEMS.after(notice.failures());
        try (MDC.MDCCloseable ignored = LogFields.naming(notice.target())) {
            LOG.error(
                    "A notice for execution {} could not be applied, and is tried again in {}.",
                    notice.target(),
                    delay,
                    failure);
        }
        store.postpone(List.of(notice.id()), delay, true);
    }
}
