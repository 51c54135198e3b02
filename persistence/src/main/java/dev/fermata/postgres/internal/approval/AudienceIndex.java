package dev.fermata.postgres.internal.approval;

import static dev.fermata.postgres.internal.schema.Tables.AUDIENCE;
import static dev.fermata.postgres.internal.schema.Tables.SUSPENSION;
import static java.util.Objects.requireNonNull;
import static org.jooq.impl.DSL.noCondition;

import dev.fermata.internal.approval.ballot.Audience;
import dev.fermata.internal.execution.transition.SuspensionRow;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.postgres.internal.approval.SuspensionWrites.Revision;
import dev.fermata.postgres.internal.sql.BulkStatement;
import dev.fermata.postgres.internal.sql.CaseFolding;
import dev.fermata.postgres.internal.sql.Columns;
import dev.fermata.postgres.internal.sql.Database;
import dev.fermata.postgres.internal.sql.Exists;
import dev.fermata.postgres.internal.sql.Pipeline;
import dev.fermata.suspension.InboxQuery;
import dev.fermata.suspension.SuspensionStatus;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Record1;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;

/**
 * Who may see each suspension, as a row for each of its {@linkplain Audience principals}. A person's page is merged
 * from the first rows of each of their principals, so its cost does not depend on how much is waiting, for them or for
 * others.
 */
public final class AudienceIndex {
    private static final Field<String> PRINCIPAL = DSL.field(DSL.name("who", "principal"), String.class);

    private record AudienceRow(String tenant, String principal, SuspensionRow suspension) {}

    private final BulkStatement<AudienceRow> add;
    private final BulkStatement<AudienceRow> close;
    private final BulkStatement<AudienceRow> remove;

    AudienceIndex(Database database) {
        Columns<AudienceRow> columns = Columns.<AudienceRow>of(database, AUDIENCE)
                .with(AUDIENCE.TENANT, AudienceRow::tenant)
                .with(AUDIENCE.PRINCIPAL, AudienceRow::principal)
                .with(AUDIENCE.EXPIRES_AT, it -> it.suspension.expiresAt())
                .with(AUDIENCE.SUSPENSION_ID, it -> it.suspension.id())
                .with(AUDIENCE.STATUS, it -> EnumNames.of(it.suspension.state().status()));
        add = columns.with(AUDIENCE.EXECUTION_ID, it -> it.suspension.executionId())
                .insert();
        close = columns.updateBy(4).wrappedIn("%s and stored.status = 'pending'");
        remove = columns.delete();
    }

    Pipeline addTo(Pipeline pipeline, List<Revision> revisions) {
        List<AudienceRow> added = new ArrayList<>();
        List<AudienceRow> closed = new ArrayList<>();
        List<AudienceRow> removed = new ArrayList<>();
        for (Revision revision : revisions) {
            SuspensionRow row = revision.row();
            SuspensionRow stored = revision.stored();
            Set<String> kept = new HashSet<>();
            Set<String> principals = principalsOf(row);
            if (stored != null) {
                for (String principal : principalsOf(stored)) {
                    if (principals.contains(principal) && stored.expiresAt().equals(row.expiresAt())) {
                        kept.add(principal);
                    } else {
                        removed.add(new AudienceRow(revision.tenant(), principal, stored));
                    }
                }
            }
            for (String principal : principals) {
                if (!kept.contains(principal)) {
                    added.add(new AudienceRow(revision.tenant(), principal, row));
                } else if (!row.isPending()) {
                    closed.add(new AudienceRow(revision.tenant(), principal, row));
                }
            }
        }
        return pipeline.add(remove, removed).add(close, closed).add(add, added);
    }

    /** The ids of the first suspensions that have one of the principals and one of the statuses. */
    static Select<Record1<UUID>> first(
            String tenant,
            List<String> principals,
            List<SuspensionStatus> statuses,
            Condition matching,
            DeadlineOrder order,
            int rows) {
        Table<?> wanted = DSL.table(
                "unnest({0}) as who (principal) cross join unnest({1}) as how (status)",
                DSL.val(principals.toArray(String[]::new)),
                DSL.val(statuses.stream().map(EnumNames::of).toArray(String[]::new)));
        Field<String> status = DSL.field(DSL.name("how", "status"), String.class);
        return merged(tenant, wanted, matching.and(AUDIENCE.STATUS.eq(status)), order, rows);
    }

    /** The ids of the soonest pending suspensions in any of the sections. */
    public static Select<Record1<UUID>> inbox(
            String tenant, InboxQuery query, List<Audience.Section> sections, Condition after, int rows) {
        Table<?> wanted = DSL.table(
                "(select section ->> 'principal', array(select jsonb_array_elements_text(section -> 'unlessMarked'))"
                        + " from jsonb_array_elements({0}::jsonb) as section offset 0) as who (principal, marks)",
                DSL.val(JsonBinding.write(sections)));
        Condition matches = DSL.and(
                DSL.condition("({0} is null or not jsonb_exists_any({0}::jsonb, who.marks))", SUSPENSION.INBOX_MARKS),
                query.workflow().map(SUSPENSION.WORKFLOW::eq).orElse(noCondition()),
                query.text()
                        .map(text -> CaseFolding.contains(SUSPENSION.TITLE, text))
                        .orElse(noCondition()));

        return merged(
                tenant,
                wanted,
                DSL.and(
                        AUDIENCE.STATUS.eq(EnumNames.of(SuspensionStatus.PENDING)),
                        query.dueBefore().map(AUDIENCE.EXPIRES_AT::lt).orElse(noCondition()),
                        query.suspensionId().map(AUDIENCE.SUSPENSION_ID::eq).orElse(noCondition()),
                        after,
                        suspensionMatches(matches)),
                DeadlineOrder.SOONEST_FIRST,
                rows);
    }

    /**
     * Selects audience rows by their suspension. As a scalar subquery it stays a look-up by key, and a scan can stop
     * early.
     */
    static Condition suspensionMatches(Condition matches) {
        return DSL.condition(DSL.field(
                DSL.select(DSL.field(matches)).from(SUSPENSION).where(SUSPENSION.ID.eq(AUDIENCE.SUSPENSION_ID))));
    }

    /** A condition on the suspension table. */
    static Condition includeAnyOf(List<String> principals) {
        return Exists.rowIn(DSL.selectOne()
                .from(AUDIENCE)
                .where(AUDIENCE.TENANT.eq(SUSPENSION.TENANT))
                .and(AUDIENCE.PRINCIPAL.eq(DSL.any(principals.toArray(String[]::new))))
                .and(AUDIENCE.STATUS.eq(SUSPENSION.STATUS))
                .and(AUDIENCE.EXPIRES_AT.eq(SUSPENSION.EXPIRES_AT))
                .and(AUDIENCE.SUSPENSION_ID.eq(SUSPENSION.ID)));
    }

    private static Select<Record1<UUID>> merged(
            String tenant, Table<?> principals, Condition matching, DeadlineOrder order, int rows) {
        Table<?> heads = DSL.select(AUDIENCE.SUSPENSION_ID, AUDIENCE.EXPIRES_AT)
                .from(AUDIENCE)
                .where(AUDIENCE.TENANT.eq(tenant), AUDIENCE.PRINCIPAL.eq(PRINCIPAL), matching)
                .orderBy(order.by(AUDIENCE.EXPIRES_AT, AUDIENCE.SUSPENSION_ID))
                .limit(rows)
                .asTable("head");
        Field<UUID> id = requireNonNull(heads.field(AUDIENCE.SUSPENSION_ID));
        return DSL.select(id)
                .from(principals, DSL.lateral(heads))
                .groupBy(heads.field(AUDIENCE.EXPIRES_AT), id)
                .orderBy(order.by(requireNonNull(heads.field(AUDIENCE.EXPIRES_AT)), id))
                .limit(rows);
    }

    private static Set<String> principalsOf(SuspensionRow row) {
        return Audience.principals(row.levelVoters().orElse(null), row.readers());
    }
}
