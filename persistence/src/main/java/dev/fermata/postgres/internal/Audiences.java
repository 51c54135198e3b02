package dev.fermata.postgres.internal;

import static dev.fermata.postgres.internal.schema.Tables.AUDIENCE;
import static dev.fermata.postgres.internal.schema.Tables.SUSPENSION;
import static java.util.Objects.requireNonNull;

import dev.fermata.identity.Actor;
import dev.fermata.identity.Assignees;
import dev.fermata.internal.text.Words;
import dev.fermata.internal.transition.Change;
import dev.fermata.internal.transition.SuspensionRow;
import dev.fermata.postgres.internal.sql.BulkStatement;
import dev.fermata.postgres.internal.sql.Columns;
import dev.fermata.postgres.internal.sql.Database;
import dev.fermata.postgres.internal.sql.Pipeline;
import dev.fermata.suspension.SuspensionStatus;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Record1;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;

/**
 * Who may see each suspension, as a row for each user and group. A person's page is merged from the first rows of their
 * own name and of each of their groups, so its cost does not depend on how much is waiting, for them or for others.
 */
final class Audiences {
    private record Seat(String tenant, String principal, SuspensionRow suspension) {}

    private final BulkStatement<Seat> open;
    private final BulkStatement<Seat> close;

    Audiences(Database database) {
        Columns<Seat> seats = Columns.<Seat>of(database, AUDIENCE)
                .with(AUDIENCE.TENANT, Seat::tenant)
                .with(AUDIENCE.PRINCIPAL, Seat::principal)
                .with(AUDIENCE.EXPIRES_AT, seat -> seat.suspension.expiresAt())
                .with(AUDIENCE.SUSPENSION_ID, seat -> seat.suspension.id())
                .with(
                        AUDIENCE.STATUS,
                        seat -> Words.of(seat.suspension.standing().status()));
        open = seats.with(AUDIENCE.EXECUTION_ID, seat -> seat.suspension.executionId())
                .insert();
        close = seats.updateBy(4).wrappedIn("%s and stored.status = 'pending'");
    }

    Pipeline addTo(Pipeline pipeline, List<Change> changes) {
        return pipeline.add(open, seats(changes, Change::openedSuspensions))
                .add(close, seats(changes, Change::closedSuspensions));
    }

    /** The ids of the reader's soonest suspensions, of any of the statuses. */
    static Select<Record1<UUID>> soonest(
            String tenant, Actor reader, List<SuspensionStatus> statuses, Condition after, int rows) {
        Field<String> principal = DSL.field(DSL.name("who", "principal"), String.class);
        Field<String> status = DSL.field(DSL.name("how", "status"), String.class);
        Table<?> seats = DSL.select(AUDIENCE.SUSPENSION_ID, AUDIENCE.EXPIRES_AT)
                .from(AUDIENCE)
                .where(AUDIENCE.TENANT.eq(tenant), AUDIENCE.PRINCIPAL.eq(principal), AUDIENCE.STATUS.eq(status), after)
                .orderBy(AUDIENCE.EXPIRES_AT, AUDIENCE.SUSPENSION_ID)
                .limit(rows)
                .asTable("seat");
        Field<UUID> id = requireNonNull(seats.field(AUDIENCE.SUSPENSION_ID));
        return DSL.select(id)
                .from(DSL.table("unnest({0}) as who (principal)", DSL.val(principalsOf(reader))))
                .crossJoin(DSL.table(
                        "unnest({0}) as how (status)",
                        DSL.val(statuses.stream().map(Words::of).toArray(String[]::new))))
                .crossJoin(DSL.lateral(seats))
                .groupBy(seats.field(AUDIENCE.EXPIRES_AT), id)
                .orderBy(seats.field(AUDIENCE.EXPIRES_AT), id)
                .limit(rows);
    }

    /** A condition on the suspension table. */
    static Condition include(Actor reader) {
        return DSL.exists(DSL.selectOne()
                .from(AUDIENCE)
                .where(AUDIENCE.TENANT.eq(SUSPENSION.TENANT), AUDIENCE.PRINCIPAL.eq(DSL.any(principalsOf(reader))))
                .and(AUDIENCE.STATUS.eq(SUSPENSION.STATUS))
                .and(AUDIENCE.EXPIRES_AT.eq(SUSPENSION.EXPIRES_AT))
                .and(AUDIENCE.SUSPENSION_ID.eq(SUSPENSION.ID)));
    }

    private static List<Seat> seats(List<Change> changes, Function<Change, Stream<SuspensionRow>> which) {
        List<Seat> seats = new ArrayList<>();
        for (Change change : changes) {
            String tenant = change.after().execution().origin().tenant();
            which.apply(change)
                    .forEach(
                            row -> principalsOf(row).forEach(principal -> seats.add(new Seat(tenant, principal, row))));
        }
        return seats;
    }

    private static Stream<String> principalsOf(SuspensionRow row) {
        Assignees ask = row.ask();
        Stream<String> initiator = Stream.ofNullable(row.initiator());
        return ask == null
                ? principals(initiator, List.of())
                : principals(Stream.concat(initiator, ask.users().stream()), ask.groups());
    }

    private static String[] principalsOf(Actor reader) {
        return principals(Stream.of(reader.id()), reader.groups()).toArray(String[]::new);
    }

    private static Stream<String> principals(Stream<String> users, Collection<String> groups) {
        return Stream.concat(
                users.distinct().map(user -> "u:" + user), groups.stream().map(group -> "g:" + group));
    }
}
