package dev.fermata.postgres.internal.execution;

import static dev.fermata.postgres.internal.schema.Tables.ITEM;
import static dev.fermata.postgres.internal.schema.Tables.SIGNAL;

import dev.fermata.internal.execution.transition.BatchRules;
import dev.fermata.internal.execution.transition.ItemRow;
import dev.fermata.internal.execution.transition.SignalRow;
import dev.fermata.postgres.internal.row.RowMappers;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.impl.DSL;

/** Reads, under an execution's lock, the parts of it that only some transitions need. */
final class SignalAndItemReads {
    private SignalAndItemReads() {}

    /** Of the payloads, only the one that a wait could consume is read. */
    static Map<UUID, List<SignalRow>> signals(
            DSLContext sql, Set<UUID> executions, Set<String> keys, Set<String> awaited) {
        Field<Integer> rank = DSL.rowNumber()
                .over(DSL.partitionBy(SIGNAL.EXECUTION_ID, SIGNAL.NAME, SIGNAL.CONSUMED)
                        .orderBy(SIGNAL.SEQ));
        Field<String> payload = DSL.when(
                        rank.eq(DSL.inline(1)).and(SIGNAL.NAME.eq(DSL.any(awaited.toArray(String[]::new)))),
                        SIGNAL.PAYLOAD)
                .as("payload");
        return sql.select(SIGNAL.EXECUTION_ID, SIGNAL.SEQ, SIGNAL.NAME, SIGNAL.KEY, payload, SIGNAL.CONSUMED)
                .from(SIGNAL)
                .where(RowMappers.isAnyOf(SIGNAL.EXECUTION_ID, executions))
                .and(SIGNAL.CONSUMED.isFalse().or(SIGNAL.KEY.eq(DSL.any(keys.toArray(String[]::new)))))
                .orderBy(SIGNAL.SEQ)
                .fetchGroups(
                        SIGNAL.EXECUTION_ID,
                        row -> new SignalRow(row.value2(), row.value3(), row.value4(), row.value5(), row.value6()));
    }

    static Map<UUID, List<ItemRow>> queuedItems(DSLContext sql, List<BatchRules.FreeSlots> freeSlots) {
        return sql.resultQuery(
                        """
                        select free.id, free.pass, item.position, item.state, item.rerun
                        from unnest({1}, {2}, {3}) as free (id, pass, items) cross join lateral (
                            select position, state, rerun from {0}
                            where execution_id = free.id and pass = free.pass and status = 'queued'
                            order by position limit free.items) as item""",
                        ITEM,
                        DSL.val(freeSlots.stream()
                                .map(BatchRules.FreeSlots::executionId)
                                .toArray(UUID[]::new)),
                        DSL.val(freeSlots.stream()
                                .map(BatchRules.FreeSlots::pass)
                                .toArray(Integer[]::new)),
                        DSL.val(freeSlots.stream()
                                .map(BatchRules.FreeSlots::items)
                                .toArray(Integer[]::new)))
                .fetchGroups(row -> row.get(0, UUID.class), SignalAndItemReads::item);
    }

    private static ItemRow item(Record row) {
        return new ItemRow(
                row.get(1, int.class), row.get(2, int.class), row.get(3, String.class), row.get(4, boolean.class));
    }
}
