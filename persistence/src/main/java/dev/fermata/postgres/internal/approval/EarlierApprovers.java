package dev.fermata.postgres.internal.approval;

import static dev.fermata.postgres.internal.schema.Tables.CHILD_APPROVER;
import static dev.fermata.postgres.internal.schema.Tables.DECISION;
import static dev.fermata.postgres.internal.schema.Tables.EXECUTION;
import static dev.fermata.postgres.internal.schema.Tables.HISTORY;
import static dev.fermata.postgres.internal.schema.Tables.SUSPENSION;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Multimap;
import dev.fermata.event.Event;
import dev.fermata.internal.execution.transition.ApprovalTrail;
import dev.fermata.internal.execution.transition.Effect;
import dev.fermata.internal.execution.transition.Lineage;
import dev.fermata.internal.execution.transition.Origin;
import dev.fermata.internal.execution.transition.SuspensionRow;
import dev.fermata.internal.text.Limits;
import dev.fermata.postgres.internal.row.RowMappers;
import dev.fermata.postgres.internal.sql.BulkStatement;
import dev.fermata.postgres.internal.sql.Database;
import dev.fermata.postgres.internal.sql.PlannerSettings;
import dev.fermata.suspension.Cause;
import dev.fermata.suspension.Decision;
import dev.fermata.suspension.Verdict;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;

/** Finds the approvals that an execution, its ancestors and their earlier children have had. */
public final class EarlierApprovers {
    /** The execution and its ancestors, each with the pass that leads down to the execution. */
    private static final String ANCESTRY = """
            ancestry (id, parent_id, parent_node, parent_pass, position, via) as (
                select id, parent_id, parent_node, parent_pass, position, 2147483647 from {0} where id = {1}
                union all
                select above.*, ancestry.parent_pass from ancestry, lateral (
                    select id, parent_id, parent_node, parent_pass, position from {0}
                    where id = ancestry.parent_id offset 0) as above)""";

    /**
     * The passes in which a member of {@code family} had children, found without reading more than one child of each.
     */
    private static final String PASSES = """
            with recursive pass (number, node, branch) as (
                (select parent_pass, parent_node, branch from {0} where parent_id = family.id
                 order by parent_pass limit 1)
                union all
                select following.* from pass, lateral (
                    select parent_pass, parent_node, branch from {0}
                    where parent_id = family.id and parent_pass > pass.number
                    order by parent_pass limit 1) as following)""";

    /**
     * The approvers in the execution and its ancestors, and in the children of their earlier passes. {@code below} is a
     * loose index scan, which reads each person once.
     */
    private static final String APPROVERS = """
            with recursive %s,
            below (id, via, pass, person) as (
                select id, via, -1, ''::text collate "C" from ancestry
                union all
                select below.id, below.via, following.* from below, lateral (
                    select pass, person from {4}
                    where ancestor_id = below.id and (pass, person) > (below.pass, below.person) and pass < below.via
                        and suspension_id <> all({5})
                    order by pass, person limit 1) as following)
            select person from below where pass >= 0
            union
            select person
            from ancestry,
                lateral (select id from {2} where execution_id = ancestry.id and id <> all({5}) offset 0) as asked,
                lateral (
                    select actor, on_behalf_of from {3}
                    where suspension_id = asked.id and verdict = 'approved' and cause <> 'votersChanged' offset 0) as vote,
                unnest(array[vote.actor, vote.on_behalf_of]) as person
            where person is not null""".formatted(ANCESTRY);

    /** The execution, its ancestors, and their children of all other passes. An item of a large batch leaves out its
     * parent's other children, which may be as many. */
    private static final String FAMILY = """
            {0}.id = any(array(
                with recursive %s,
                family (id, via, wide) as (
                    select id, via, (
                        select id from {0} where parent_id = ancestry.id and parent_pass = via and position = {2}
                        limit 1) is not null
                    from ancestry
                    union all
                    select child.id, -1, false
                    from family, lateral (
                        %s
                        select id from pass, lateral (
                            select id from {0}
                            where parent_id = family.id and parent_pass = pass.number and position < {2}
                            offset 0) as sibling
                        where pass.number <> family.via) as child
                    where not family.wide)
                select id from family))""".formatted(ANCESTRY, PASSES);

    /**
     * Every execution that runs the same workflow in the same place. It goes down from the root through all branches,
     * and through the other children only at a node and position that the ancestors have.
     */
    private static final String SAME_PLACE = """
            with recursive %s,
            family (id) as (
                select id from ancestry where parent_id is null
                union
                select child.id from family, lateral (
                    %s,
                    place (number, first, last) as (
                        select number, 0, 2147483647 from pass where branch
                        union
                        select number, position, position from pass join ancestry on ancestry.parent_node = pass.node
                        where not branch)
                    select id from place, lateral (
                        select id from {0}
                        where parent_id = family.id and parent_pass = place.number and position between first and last
                        offset 0) as sibling) as child)""".formatted(ANCESTRY, PASSES);

    private static final String ASKED_BEFORE = """
            %s
            select 1 from family, lateral (
                select from {2} where execution_id = family.id and node = {3} and ask is not null offset 0) as asked
            limit 1""".formatted(SAME_PLACE);

    /**
     * Finds another visit to the node, which has exactly one level without a successor, or an event that voids this
     * one.
     */
    private static final String ASKED_AGAIN_OR_VOIDED = """
            %s
            select 1 from family, lateral (
                select from {2}
                where execution_id = family.id and node = {3} and id <> {4} and ask is not null and successor_id is null
                union all
                select from {5} where execution_id = family.id and type = {6} and suspension_id = {4}
                offset 0) as found
            limit 1""".formatted(SAME_PLACE);

    private static final String INDEX_APPROVERS = """
            with recursive indexed (ancestor_id, pass, person, suspension_id) as (
                select * from unnest(?::text::uuid[], ?::text::int[], ?::text::text[], ?::text::uuid[])
                union all
                select parent_id, parent_pass, person, indexed.suspension_id from indexed, lateral (
                    select parent_id, parent_pass from %s where id = indexed.ancestor_id offset 0) as above
                where parent_id is not null)
            insert into %s (ancestor_id, pass, person, suspension_id) select * from indexed on conflict do nothing""";

    /** Someone who has approved in a child execution, in person or through a substitute. */
    record ChildApprover(Lineage place, String person, UUID suspensionId) {
        static Stream<ChildApprover> of(Origin origin, Effect.Decided decided) {
            Lineage place = origin.lineage();
            Decision vote = decided.decision();
            return place == null || vote.verdict() != Verdict.APPROVED || vote.cause() == Cause.VOTERS_CHANGED
                    ? Stream.empty()
                    : Stream.concat(vote.actor().stream(), vote.onBehalfOf().stream())
                            .map(person -> new ChildApprover(place, person, decided.suspensionId()));
        }
    }

    private EarlierApprovers() {}

    /** Indexes each approver under all ancestors of their execution. */
    static BulkStatement<ChildApprover> indexApprovers(Database database) {
        return new BulkStatement<>(
                INDEX_APPROVERS.formatted(database.nameOf(EXECUTION), database.nameOf(CHILD_APPROVER)),
                List.of(
                        it -> it.place.parentId(),
                        it -> it.place.pass(),
                        ChildApprover::person,
                        ChildApprover::suspensionId));
    }

    public static int forgetApprovers(DSLContext sql, List<UUID> suspensions) {
        return sql.deleteFrom(CHILD_APPROVER)
                .where(RowMappers.isAnyOf(CHILD_APPROVER.SUSPENSION_ID, suspensions))
                .execute();
    }

    public static Set<String> approvers(DSLContext sql, UUID execution, Set<UUID> except) {
        return PlannerSettings.fetchByKey(
                        sql,
                        APPROVERS,
                        EXECUTION,
                        DSL.val(execution),
                        SUSPENSION,
                        DECISION,
                        CHILD_APPROVER,
                        DSL.val(except.toArray(UUID[]::new)))
                .intoSet(0, String.class);
    }

    public static boolean mayHaveAsked(DSLContext sql, UUID execution, String node) {
        return PlannerSettings.fetchByKey(sql, ASKED_BEFORE, EXECUTION, DSL.val(execution), SUSPENSION, DSL.val(node))
                .isNotEmpty();
    }

    public static boolean mayBeVoid(DSLContext sql, SuspensionRow approval) {
        return PlannerSettings.fetchByKey(
                        sql,
                        ASKED_AGAIN_OR_VOIDED,
                        EXECUTION,
                        DSL.val(approval.executionId()),
                        SUSPENSION,
                        DSL.val(approval.node()),
                        DSL.val(approval.id()),
                        HISTORY,
                        DSL.val(Event.APPROVAL_VOIDED))
                .isNotEmpty();
    }

    public static ApprovalTrail trail(DSLContext sql, UUID execution) {
        Map<UUID, Origin> family = sql.select(RowMappers.ORIGIN_FIELDS)
                .from(EXECUTION)
                .where(FAMILY, EXECUTION, DSL.val(execution), DSL.inline(Limits.FAN_OUT))
                .fetchMap(EXECUTION.ID, RowMappers::origin);
        List<SuspensionRow> suspensions = sql.select(RowMappers.SUSPENSION_WITHOUT_PAYLOAD)
                .from(SUSPENSION)
                .where(RowMappers.isAnyOf(SUSPENSION.EXECUTION_ID, family.keySet()), SUSPENSION.ASK.isNotNull())
                .orderBy(SUSPENSION.CREATED_AT, SUSPENSION.ID)
                .fetch(RowMappers::suspension);
        Multimap<UUID, UUID> voidedIn = HashMultimap.create();
        if (!suspensions.isEmpty()) {
            sql.select(HISTORY.SUSPENSION_ID, HISTORY.EXECUTION_ID)
                    .from(HISTORY)
                    .where(
                            RowMappers.isAnyOf(HISTORY.EXECUTION_ID, family.keySet()),
                            HISTORY.TYPE.eq(Event.APPROVAL_VOIDED))
                    .forEach(row -> voidedIn.put(row.value1(), row.value2()));
        }
        return new ApprovalTrail(execution, family, suspensions, voidedIn);
    }
}
