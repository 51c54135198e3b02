package dev.fermata.postgres.internal.approval;

import dev.fermata.suspension.SuspensionQuery;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Row2;
import org.jooq.SortField;

/** The direction in which a list of suspensions reads its index. */
enum DeadlineOrder {
    SOONEST_FIRST,
    LATEST_FIRST;

    static DeadlineOrder of(SuspensionQuery query) {
        return query.isLatestFirst() ? LATEST_FIRST : SOONEST_FIRST;
    }

    List<SortField<?>> by(Field<Instant> deadline, Field<UUID> id) {
        return this == SOONEST_FIRST ? List.of(deadline.asc(), id.asc()) : List.of(deadline.desc(), id.desc());
    }

    Condition beyond(Row2<Instant, UUID> row, Instant deadline, UUID id) {
        return this == SOONEST_FIRST ? row.gt(deadline, id) : row.lt(deadline, id);
    }
}
