package dev.fermata.internal.retention;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.fermata.internal.execution.write.BisectingRetry;
import dev.fermata.internal.store.RetentionStore;
import dev.fermata.internal.store.RetentionStore.TreeMember;
import dev.fermata.internal.store.Storage;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One pass of the purge. It first reads a whole tree, to see that all of it is purgeable, and then deletes it from the
 * leaves up. A pass that stops halfway therefore leaves a smaller tree, which the next one finds by its root. Any
 * number may run at once.
 */
public final class Retention {
    private static final Logger LOG = LoggerFactory.getLogger(Retention.class);

    /** The most executions that one statement reads, or one transaction deletes. */
    private static final int BATCH_SIZE = 200;

    private final Storage storage;
    private final RetentionStore store;
    private final BooleanSupplier shouldContinue;
    private final Instant cutoff;
    private long purged;

    private Retention(Storage storage, Duration retention, BooleanSupplier shouldContinue) {
        this.storage = storage;
        this.store = storage.retention();
        this.shouldContinue = shouldContinue;
        this.cutoff = store.ago(retention);
    }

    /** Returns how many executions it deleted. */
    public static long purge(Storage storage, Duration retention, BooleanSupplier shouldContinue) {
        return new Retention(storage, retention, shouldContinue).run();
    }

    private long run() {
        // Nobody will deliver these, and they would keep their executions for ever.
        storage.outbox().deleteUnsubscribed();
        UUID after = null;
        do {
            RetentionStore.IdRange idRange = store.roots(cutoff, after, BATCH_SIZE);
            purgeTrees(idRange.roots());
            after = idRange.last();
        } while (after != null && shouldContinue.getAsBoolean());
        drain(() -> store.deleteSubstitutions(cutoff, BATCH_SIZE) == BATCH_SIZE);
        // Instances with a binding do this too, but the last binding may have been removed.
        drain(() -> storage.tracking().purge(BATCH_SIZE) == BATCH_SIZE);
        return purged;
    }

    private void drain(BooleanSupplier fullBatch) {
        boolean more = true;
        while (more) {
            more = shouldContinue.getAsBoolean() && fullBatch.getAsBoolean();
        }
    }

    private void purgeTrees(List<TreeMember> roots) {
        Map<UUID, UUID> rootOf = new HashMap<>();
        roots.forEach(root -> rootOf.put(root.id(), root.id()));
        Set<UUID> kept = new HashSet<>();
        findKept(roots, rootOf, kept);
        delete(roots.stream().filter(root -> !kept.contains(root.id())).toList());
    }

    /** Adds the roots of the trees that have a member which is not purgeable. */
    private void findKept(List<TreeMember> parents, Map<UUID, UUID> rootOfParent, Set<UUID> kept) {
        forChildrenOf(parents, children -> {
            Map<UUID, UUID> rootOf = new HashMap<>();
            for (TreeMember child : children) {
                UUID root = requireNonNull(rootOfParent.get(child.parentId()));
                rootOf.put(child.id(), root);
                if (!child.isPurgeable()) {
                    kept.add(root);
                }
            }
            findKept(children, rootOf, kept);
        });
    }

    /** A retry may have restarted part of a tree since it was read, so each member is checked again. */
    private void delete(List<TreeMember> members) {
        List<TreeMember> purgeable =
                members.stream().filter(TreeMember::isPurgeable).toList();
        forChildrenOf(purgeable, this::delete);
        if (!purgeable.isEmpty() && shouldContinue.getAsBoolean()) {
            BisectingRetry.commit(
                    purgeable.stream().map(TreeMember::id).toList(),
                    some -> purged += store.delete(some, cutoff),
                    (id, failure) ->
                            LOG.error("Execution {} cannot be purged. The next pass tries again.", id, failure));
        }
    }

    private void forChildrenOf(List<TreeMember> members, Consumer<List<TreeMember>> page) {
        List<UUID> parents = members.stream()
                .filter(TreeMember::hasChildren)
                .map(TreeMember::id)
                .toList();
        TreeMember after = null;
        while (!parents.isEmpty() && shouldContinue.getAsBoolean()) {
            List<TreeMember> children = store.children(parents, cutoff, after, BATCH_SIZE);
            page.accept(children);
            if (children.size() < BATCH_SIZE) {
                return;
            }
            after = Iterables.getLast(children);
        }
    }
}
