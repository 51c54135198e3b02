package dev.fermata.postgres.internal.approval;

import static dev.fermata.postgres.internal.schema.Tables.SUBSTITUTION;

import com.google.common.collect.Comparators;
import dev.fermata.internal.approval.ballot.RepresentedUser;
import dev.fermata.internal.approval.substitution.SubstitutionRow;
import dev.fermata.internal.store.ResultPage;
import dev.fermata.internal.store.SubstitutionStore;
import dev.fermata.internal.text.Limits;
import dev.fermata.page.PageRequest;
import dev.fermata.postgres.internal.sql.Database;
import dev.fermata.postgres.internal.sql.Paging;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.SQLDialect;
import org.jooq.SelectConditionStep;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Stores substitutions. */
public record PgSubstitutionStore(Database database) implements SubstitutionStore {
    private static final Field<Instant> NOW = DSL.field(DSL.name("now"), SUBSTITUTION.VALID_UNTIL.getDataType());
    private static final Paging<SubstitutionRow> PAGES = new Paging<>(
            "substitutions",
            PgSubstitutionStore::row,
            row -> row.get(SUBSTITUTION.ID).toString());

    /** "offset 0" keeps each step a search of the index for one person, whatever the planner expects. */
    private static final String REPRESENTED_USERS = """
            with recursive moment as materialized (select {0} as now),
            link (absent, substitute, named_by, valid_until, distance) as (
                select cast({1} as text) collate "C", null::text collate "C", null::text, null::timestamptz, 0
              union all
                select held.*, link.distance + 1
                from link, moment, lateral (
                    select s.absent, s.substitute, s.named_by, s.valid_until from {2} s
                    where s.tenant = {3} and s.substitute = link.absent and s.ended_at is null
                      and s.valid_until > moment.now and s.valid_from <= moment.now
                    offset 0) held
                where link.distance < {4})
            select absent, substitute, named_by, valid_until from link where distance > 0 order by distance, absent""";

    @Override
    public List<RepresentedUser> representedBy(String tenant, String user) {
        Map<String, RepresentedUser> found = new LinkedHashMap<>();
        database.run(sql -> sql.resultQuery(
                                REPRESENTED_USERS,
                                database.clock(),
                                DSL.val(user),
                                SUBSTITUTION,
                                DSL.val(tenant),
                                DSL.inline(Limits.SUBSTITUTE_CHAIN))
                        .coerce(
                                SUBSTITUTION.ABSENT,
                                SUBSTITUTION.SUBSTITUTE,
                                SUBSTITUTION.NAMED_BY,
                                SUBSTITUTION.VALID_UNTIL)
                        .fetch())
                .forEach(row -> found.put(
                        row.value1(),
                        extended(
                                found.get(row.value2()),
                                new RepresentedUser.Link(row.value1(), row.value3()),
                                row.value4())));
        return List.copyOf(found.values());
    }

    @Override
    public Instant lock(String tenant) {
        // A cycle can close between people who share no row, so the lock is the tenant's.
        String table = database.renderer().render(SUBSTITUTION);
        return database.run(sql -> {
            sql.fetch("select pg_advisory_xact_lock(hashtextextended({0}, 0))", DSL.val(table + tenant));
            return sql.fetchValue(database.clock());
        });
    }

    @Override
    public List<SubstitutionRow> givenBy(String tenant, Set<String> people, Instant now) {
        return open(tenant, SUBSTITUTION.ABSENT, people, now);
    }

    @Override
    public List<SubstitutionRow> heldBy(String tenant, Set<String> people, Instant now) {
        return open(tenant, SUBSTITUTION.SUBSTITUTE, people, now);
    }

    @Override
    public void insert(String tenant, SubstitutionRow row) {
        database.run(sql -> sql.insertInto(SUBSTITUTION)
                .set(SUBSTITUTION.ID, row.id())
                .set(SUBSTITUTION.TENANT, tenant)
                .set(SUBSTITUTION.ABSENT, row.absent())
                .set(SUBSTITUTION.SUBSTITUTE, row.substitute())
                .set(SUBSTITUTION.VALID_FROM, row.from())
                .set(SUBSTITUTION.VALID_UNTIL, row.until())
                .set(SUBSTITUTION.NAMED_BY, row.namedBy())
                .set(SUBSTITUTION.NAMED_AT, row.namedAt())
                .execute());
    }

    @Override
    public void end(String tenant, UUID id, String endedBy) {
        database.run(sql -> sql.update(SUBSTITUTION)
                .set(SUBSTITUTION.ENDED_BY, endedBy)
                .set(SUBSTITUTION.ENDED_AT, database.now())
                .where(SUBSTITUTION.TENANT.eq(tenant), SUBSTITUTION.ID.eq(id), isOpen(database.now()))
                .execute());
    }

    @Override
    public Optional<SubstitutionRow> find(String tenant, UUID id) {
        return database.run(
                sql -> select(sql, tenant).and(SUBSTITUTION.ID.eq(id)).fetchOptional(PgSubstitutionStore::row));
    }

    @Override
    public ResultPage<SubstitutionRow> list(String tenant, @Nullable String person, PageRequest page) {
        Condition older = PAGES.after(page, id -> SUBSTITUTION.ID.lt(UUID.fromString(id)));
        Condition involved = person == null
                ? DSL.noCondition()
                : SUBSTITUTION.ABSENT.eq(person).or(SUBSTITUTION.SUBSTITUTE.eq(person));
        return PAGES.read(
                database,
                page,
                rows -> select(DSL.using(SQLDialect.POSTGRES), tenant)
                        .and(involved)
                        .and(older)
                        .orderBy(SUBSTITUTION.ID.desc())
                        .limit(rows));
    }

    private List<SubstitutionRow> open(String tenant, Field<String> side, Set<String> people, Instant now) {
        return database.run(sql -> select(sql, tenant)
                .and(side.eq(DSL.any(people.toArray(String[]::new))))
                .and(isOpen(DSL.val(now, NOW)))
                .fetch(PgSubstitutionStore::row));
    }

    private SelectConditionStep<Record> select(DSLContext sql, String tenant) {
        return sql.select(SUBSTITUTION.fields())
                .select(database.now().as(NOW))
                .from(SUBSTITUTION)
                .where(SUBSTITUTION.TENANT.eq(tenant));
    }

    private static Condition isOpen(Field<Instant> now) {
        return SUBSTITUTION.ENDED_AT.isNull().and(SUBSTITUTION.VALID_UNTIL.gt(now));
    }

    private static RepresentedUser extended(
            @Nullable RepresentedUser nearer, RepresentedUser.Link link, Instant until) {
        if (nearer == null) {
            return new RepresentedUser(link.absent(), List.of(link), until);
        }
        List<RepresentedUser.Link> chain = new ArrayList<>(nearer.chain());
        chain.add(link);
        return new RepresentedUser(link.absent(), List.copyOf(chain), Comparators.min(nearer.until(), until));
    }

    private static SubstitutionRow row(Record row) {
        return new SubstitutionRow(
                row.get(SUBSTITUTION.ID),
                row.get(SUBSTITUTION.ABSENT),
                row.get(SUBSTITUTION.SUBSTITUTE),
                row.get(SUBSTITUTION.VALID_FROM),
                row.get(SUBSTITUTION.VALID_UNTIL),
                row.get(SUBSTITUTION.NAMED_BY),
                row.get(SUBSTITUTION.NAMED_AT),
                Optional.ofNullable(row.get(SUBSTITUTION.ENDED_BY)),
                Optional.ofNullable(row.get(SUBSTITUTION.ENDED_AT)),
                row.get(NOW));
    }
}
