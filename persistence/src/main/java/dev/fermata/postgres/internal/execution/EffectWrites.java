package dev.fermata.postgres.internal.execution;

import static dev.fermata.postgres.internal.schema.Tables.CHILD_UNDO;
import static dev.fermata.postgres.internal.schema.Tables.DECISION;
import static dev.fermata.postgres.internal.schema.Tables.EXECUTION;
import static dev.fermata.postgres.internal.schema.Tables.ITEM;
import static dev.fermata.postgres.internal.schema.Tables.NOTICE;
import static dev.fermata.postgres.internal.schema.Tables.SIGNAL;

import dev.fermata.internal.execution.transition.Change;
import dev.fermata.internal.execution.transition.Effect;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.postgres.internal.sql.BulkStatement;
import dev.fermata.postgres.internal.sql.Columns;
import dev.fermata.postgres.internal.sql.Database;
import dev.fermata.postgres.internal.sql.Pipeline;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.ToIntFunction;
import org.jooq.DSLContext;

/** The statements for a batch's effects: moves, signals, notices, children's undos, and the items of batch nodes. */
final class EffectWrites {
    /** An effect, with the execution that had it. */
    private record Owned<E extends Effect>(UUID execution, E effect) {}

    private final BulkStatement<Owned<Effect.StoreSignal>> storeSignals;
    private final BulkStatement<Owned<Effect.ConsumeSignal>> consumeSignals;
    private final BulkStatement<Owned<Effect.SendNotice>> sendNotices;
    private final BulkStatement<Owned<Effect.NotifyChildren>> notifyChildren;
    private final BulkStatement<Owned<Effect.StoreUndos>> storeUndos;
    private final BulkStatement<Owned<Effect.AddItem>> addItems;
    private final BulkStatement<Owned<Effect.MarkItem>> markItems;
    private final BulkStatement<Owned<Effect.DeleteItem>> deleteItems;
    private final BulkStatement<Owned<Effect.RequeueFailedItems>> requeueFailedItems;
    private final BulkStatement<Owned<Effect.DeleteItems>> deleteItemsByStatus;
    private final BulkStatement<Change> moveExecutions;
    private final BulkStatement<Owned<Effect.Refreshed>> preserveDecidedContent;

    EffectWrites(Database database) {
        DSLContext names = database.renderer();
        moveExecutions = Columns.<Change>of(database, EXECUTION)
                .with(EXECUTION.ID, Change::executionId)
                .with(
                        EXECUTION.VERSION,
                        it -> it.after().execution().origin().definition().version())
                .update();
        preserveDecidedContent = new BulkStatement<>(
                """
                update %s as decision
                set title = coalesce(decision.title, given.title), payload = coalesce(decision.payload, given.payload)
                from unnest(?::text::uuid[], ?::text::text[], ?::text::text[]) as given (id, title, payload)
                where decision.suspension_id = given.id""".formatted(names.render(DECISION)),
                List.of(
                        it -> it.effect.suspensionId(),
                        it -> it.effect.before().title(),
                        it -> it.effect.before().payload()));
        storeSignals = Columns.<Owned<Effect.StoreSignal>>of(database, SIGNAL)
                .with(SIGNAL.EXECUTION_ID, Owned::execution)
                .with(SIGNAL.SEQ, it -> it.effect.signal().seq())
                .with(SIGNAL.NAME, it -> it.effect.signal().name())
                .with(SIGNAL.KEY, it -> it.effect.signal().key())
                .with(SIGNAL.PAYLOAD, it -> it.effect.signal().payload())
                .insert();
        consumeSignals = Columns.<Owned<Effect.ConsumeSignal>>of(database, SIGNAL)
                .with(SIGNAL.EXECUTION_ID, Owned::execution)
                .with(SIGNAL.SEQ, it -> it.effect.seq())
                .with(SIGNAL.CONSUMED, it -> true)
                .with(SIGNAL.PAYLOAD, it -> null)
                .updateBy(2);
        sendNotices = Columns.<Owned<Effect.SendNotice>>of(database, NOTICE)
                .with(NOTICE.EXECUTION_ID, Owned::execution)
                .with(NOTICE.TARGET_ID, it -> it.effect.target())
                .with(NOTICE.BODY, it -> JsonBinding.write(it.effect.notice()))
                .insert();
        notifyChildren = new BulkStatement<>(
                """
                insert into %s (execution_id, target_id, body)
                select given.id, child.id, given.body
                from unnest(?::text::uuid[], ?::text::int[], ?::text::boolean[], ?::text::text[])
                    as given (id, pass, only_stalled, body)
                join %s as child on parent_id = given.id and parent_pass = given.pass
                where ended_at is null and (stalled or not only_stalled)""".formatted(names.render(NOTICE), names.render(EXECUTION)),
                List.of(
                        Owned::execution,
                        it -> it.effect.pass(),
                        it -> it.effect.onlyStalled(),
                        it -> JsonBinding.write(it.effect.notice())));
        storeUndos = Columns.<Owned<Effect.StoreUndos>>of(database, CHILD_UNDO)
                .with(CHILD_UNDO.EXECUTION_ID, Owned::execution)
                .with(CHILD_UNDO.SEQ, it -> it.effect.seq())
                .with(CHILD_UNDO.STEPS, it -> JsonBinding.write(it.effect.steps()))
                .insert();
        addItems = EffectWrites.<Effect.AddItem>items(database, it -> it.item().pass())
                .with(ITEM.POSITION, it -> it.effect.item().position())
                .with(ITEM.STATUS, it -> EnumNames.of(Effect.ItemStatus.QUEUED))
                .with(ITEM.STATE, it -> it.effect.item().state())
                .insert();
        markItems = items(database, Effect.MarkItem::pass)
                .with(ITEM.POSITION, it -> it.effect.position())
                .with(ITEM.STATUS, it -> EnumNames.of(it.effect.status()))
                .updateBy(3);
        deleteItems = items(database, Effect.DeleteItem::pass)
                .with(ITEM.POSITION, it -> it.effect.position())
                .delete();
        requeueFailedItems = items(database, Effect.RequeueFailedItems::pass)
                .with(ITEM.RERUN, it -> true)
                .with(ITEM.STATUS, it -> EnumNames.of(Effect.ItemStatus.QUEUED))
                .updateBy(2)
                .wrappedIn("%s and stored.status = 'failed'");
        deleteItemsByStatus = items(database, Effect.DeleteItems::pass)
                .with(ITEM.STATUS, it -> EnumNames.of(it.effect.status()))
                .delete();
    }

    /**
     * Adds the statements in the order of {@link Effect.Kind}, since later ones may change the rows of earlier ones, as
     * when a signal is stored and consumed in one transition.
     */
    Pipeline addTo(Pipeline pipeline, List<Change> changes) {
        Set<Effect.Kind> kinds = EnumSet.noneOf(Effect.Kind.class);
        changes.forEach(change -> change.effects().forEach(effect -> kinds.add(effect.kind())));
        kinds.forEach(kind -> add(pipeline, kind, changes));
        return pipeline;
    }

    private Pipeline add(Pipeline pipeline, Effect.Kind kind, List<Change> changes) {
        return switch (kind) {
            // A spawned child is a change of its own, and SuspensionWrites writes decisions.
            case SPAWN, DECIDED -> pipeline;
            case MOVED ->
                pipeline.add(
                        moveExecutions,
                        changes.stream()
                                .filter(change -> change.effects(Effect.Moved.class)
                                        .findAny()
                                        .isPresent())
                                .toList());
            case REFRESHED -> pipeline.add(preserveDecidedContent, all(changes, Effect.Refreshed.class));
            case STORE_SIGNAL -> pipeline.add(storeSignals, all(changes, Effect.StoreSignal.class));
            case CONSUME_SIGNAL -> pipeline.add(consumeSignals, all(changes, Effect.ConsumeSignal.class));
            case SEND_NOTICE -> pipeline.add(sendNotices, all(changes, Effect.SendNotice.class));
            case NOTIFY_CHILDREN -> pipeline.add(notifyChildren, all(changes, Effect.NotifyChildren.class));
            case STORE_UNDOS -> pipeline.add(storeUndos, all(changes, Effect.StoreUndos.class));
            case ADD_ITEM -> pipeline.add(addItems, all(changes, Effect.AddItem.class));
            case MARK_ITEM -> pipeline.add(markItems, all(changes, Effect.MarkItem.class));
            case DELETE_ITEM -> pipeline.add(deleteItems, all(changes, Effect.DeleteItem.class));
            case REQUEUE_FAILED_ITEMS ->
                pipeline.add(requeueFailedItems, all(changes, Effect.RequeueFailedItems.class));
            case DELETE_ITEMS -> pipeline.add(deleteItemsByStatus, all(changes, Effect.DeleteItems.class));
        };
    }

    private static <E extends Effect> Columns<Owned<E>> items(Database database, ToIntFunction<E> pass) {
        return Columns.<Owned<E>>of(database, ITEM)
                .with(ITEM.EXECUTION_ID, Owned::execution)
                .with(ITEM.PASS, it -> pass.applyAsInt(it.effect));
    }

    private static <E extends Effect> List<Owned<E>> all(List<Change> changes, Class<E> type) {
        return changes.stream()
                .flatMap(change -> change.effects(type).map(effect -> new Owned<>(change.executionId(), effect)))
                .toList();
    }
}
