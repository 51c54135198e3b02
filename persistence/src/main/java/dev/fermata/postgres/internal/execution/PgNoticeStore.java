package dev.fermata.postgres.internal.execution;

import static dev.fermata.postgres.internal.row.RowMappers.isAnyOf;
import static dev.fermata.postgres.internal.schema.Tables.NOTICE;

import dev.fermata.internal.store.NoticeStore;
import dev.fermata.internal.store.Transaction;
import dev.fermata.internal.text.Limits;
import dev.fermata.postgres.internal.sql.Database;
import dev.fermata.postgres.internal.sql.PlannerSettings;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import org.jooq.impl.DSL;

/** The notices that wait to be applied. */
public record PgNoticeStore(Database database) implements NoticeStore {
    /**
     * Only an index scan marks dead rows so that later ones skip them. Any other plan reads them all until the next
     * vacuum.
     */
    private static final String DUE = PlannerSettings.byKey("""
            select id, target_id, body, failures from (
                select *, sum(octet_length(body)) over (rows unbounded preceding) - octet_length(body) as before
                from (select * from %s where due_at <= (select %s) order by due_at limit %s) as due) as sized
            where before < %s""");

    @Override
    public List<StoredNotice> due(int limit) {
        String sql = DUE.formatted(database.nameOf(NOTICE), database.clockCall(), limit, Limits.BATCH_BYTES);
        return database.jdbc(connection -> {
            try (PreparedStatement query = connection.prepareStatement(sql)) {
                List<StoredNotice> due = new ArrayList<>();
                for (ResultSet rows = PlannerSettings.rowsOf(query); rows.next(); ) {
                    due.add(new StoredNotice(
                            rows.getObject(1, UUID.class),
                            rows.getObject(2, UUID.class),
                            rows.getString(3),
                            rows.getInt(4)));
                }
                return due;
            }
        });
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
