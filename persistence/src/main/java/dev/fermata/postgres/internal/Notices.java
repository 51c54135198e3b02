package dev.fermata.postgres.internal;

import static dev.fermata.postgres.internal.Rows.isAnyOf;
import static dev.fermata.postgres.internal.schema.Tables.NOTICE;

import dev.fermata.internal.store.NoticeStore;
import dev.fermata.internal.store.Transaction;
import dev.fermata.postgres.internal.sql.Database;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import org.jooq.impl.DSL;

/** The notices that wait to be applied. */
record Notices(Database database) implements NoticeStore {
    @Override
    public List<Posted> due(int limit) {
        return database.run(sql -> sql.select(NOTICE.ID, NOTICE.TARGET_ID, NOTICE.BODY, NOTICE.FAILURES)
                .from(NOTICE)
                .where(NOTICE.DUE_AT.le(database.now()))
                .orderBy(NOTICE.DUE_AT)
                .limit(DSL.inline(limit))
                .fetch(row -> new Posted(row.value1(), row.value2(), row.value3(), row.value4())));
    }

    @Override
    public boolean delete(Transaction transaction, Collection<UUID> ids) {
        return database.within(transaction)
                        .run(sql -> sql.deleteFrom(NOTICE)
                                .where(isAnyOf(NOTICE.ID, ids))
                                .execute())
                == ids.size();
    }

    @Override
    public void postpone(Collection<UUID> ids, Duration delay, boolean failed) {
        database.run(sql -> sql.update(NOTICE)
                .set(NOTICE.DUE_AT, database.after(delay))
                .set(NOTICE.FAILURES, NOTICE.FAILURES.plus(failed ? 1 : 0))
                .where(NOTICE.ID.in(DSL.select(NOTICE.ID)
                        .from(NOTICE)
                        .where(isAnyOf(NOTICE.ID, ids))
                        .forUpdate()
                        .skipLocked()))
                .execute());
    }
}
