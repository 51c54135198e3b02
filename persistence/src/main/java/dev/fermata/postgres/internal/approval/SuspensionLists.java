package dev.fermata.postgres.internal.approval;

import static dev.fermata.postgres.internal.schema.Tables.AUDIENCE;
import static dev.fermata.postgres.internal.schema.Tables.SUSPENSION;
import static org.jooq.impl.DSL.noCondition;

import dev.fermata.internal.approval.ballot.Audience;
import dev.fermata.internal.execution.transition.SuspensionRow;
import dev.fermata.internal.store.ResultPage;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.page.PageRequest;
import dev.fermata.postgres.internal.row.RowMappers;
import dev.fermata.postgres.internal.sql.Database;
import dev.fermata.postgres.internal.sql.Paging;
import dev.fermata.suspension.InboxQuery;
import dev.fermata.suspension.SuspensionQuery;
import dev.fermata.suspension.SuspensionStatus;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.function.IntFunction;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Record1;
import org.jooq.Select;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Pages of suspensions, in order of deadline. The ids come from an index, and only those rows are read. */
public record SuspensionLists(Database database) {
    private static final Paging<SuspensionRow> SUSPENSIONS = new Paging<>(
            "suspensions",
            RowMappers::suspension,
            row -> row.get(SUSPENSION.EXPIRES_AT) + " " + row.get(SUSPENSION.ID));

    /** If principals are given, only suspensions whose audience has one of them. */
    public ResultPage<SuspensionRow> matching(
            String tenant, SuspensionQuery query, @Nullable List<String> principals, PageRequest page) {
        return suspensions(page, DeadlineOrder.of(query), rows -> firstOf(tenant, query, principals, page, rows));
    }

    public ResultPage<SuspensionRow> inbox(
            String tenant, InboxQuery query, List<Audience.Section> sections, PageRequest page) {
        Condition after = after(page, DeadlineOrder.SOONEST_FIRST, AUDIENCE.EXPIRES_AT, AUDIENCE.SUSPENSION_ID);
        return suspensions(
                page, DeadlineOrder.SOONEST_FIRST, rows -> AudienceIndex.inbox(tenant, query, sections, after, rows));
    }

    private ResultPage<SuspensionRow> suspensions(
            PageRequest page, DeadlineOrder order, IntFunction<Select<Record1<UUID>>> ids) {
        return SUSPENSIONS.read(
                database,
                page,
                rows -> DSL.select(RowMappers.SUSPENSION_FIELDS)
                        .from(SUSPENSION)
                        .where(SUSPENSION.ID.eq(DSL.any(DSL.array(ids.apply(rows)))))
                        .orderBy(order.by(SUSPENSION.EXPIRES_AT, SUSPENSION.ID))
                        .limit(rows));
    }

    private static Select<Record1<UUID>> firstOf(
            String tenant, SuspensionQuery query, @Nullable List<String> principals, PageRequest page, int rows) {
        List<SuspensionStatus> statuses = query.status().map(List::of).orElse(List.of(SuspensionStatus.values()));
        DeadlineOrder order = DeadlineOrder.of(query);
        if (principals != null && query.executionId().isEmpty()) {
            Condition matching = DSL.and(
                    after(page, order, AUDIENCE.EXPIRES_AT, AUDIENCE.SUSPENSION_ID),
                    query.isForPeople() ? AudienceIndex.suspensionMatches(SUSPENSION.ASK.isNotNull()) : noCondition());
            return AudienceIndex.first(tenant, principals, statuses, matching, order, rows);
        }
        Condition matching = DSL.and(
                SUSPENSION.TENANT.eq(tenant),
                query.executionId().map(SUSPENSION.EXECUTION_ID::eq).orElse(noCondition()),
                principals == null ? noCondition() : AudienceIndex.includeAnyOf(principals),
                query.isForPeople() ? SUSPENSION.ASK.isNotNull() : noCondition(),
                after(page, order, SUSPENSION.EXPIRES_AT, SUSPENSION.ID));
        return firstOfEach(statuses, matching, order, rows);
    }

    /** The index has each status in order of deadline, so a page of all statuses is merged from a page of each. */
    private static Select<Record1<UUID>> firstOfEach(
            List<SuspensionStatus> statuses, Condition matching, DeadlineOrder order, int rows) {
        return statuses.stream()
                .<Select<Record1<UUID>>>map(status -> DSL.select(SUSPENSION.ID)
                        .from(SUSPENSION)
                        .where(matching, SUSPENSION.STATUS.eq(EnumNames.of(status)))
                        .orderBy(order.by(SUSPENSION.EXPIRES_AT, SUSPENSION.ID))
                        .limit(rows))
                .reduce(Select::unionAll)
                .orElseThrow();
    }

    private static Condition after(PageRequest page, DeadlineOrder order, Field<Instant> deadline, Field<UUID> id) {
        return SUSPENSIONS.after(page, position -> {
            int space = position.indexOf(' ');
            return order.beyond(
                    DSL.row(deadline, id),
                    Checks.instant("cursor", Instant.parse(position.substring(0, space))),
                    UUID.fromString(position.substring(space + 1)));
        });
    }
}
