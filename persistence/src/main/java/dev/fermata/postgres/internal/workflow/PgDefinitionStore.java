package dev.fermata.postgres.internal.workflow;

import static dev.fermata.postgres.internal.schema.Tables.WORKFLOW_VERSION;

import dev.fermata.internal.store.DefinitionStore;
import dev.fermata.internal.workflow.definition.Definition;
import dev.fermata.internal.workflow.definition.DefinitionId;
import dev.fermata.postgres.internal.sql.Database;
import java.util.Collection;
import java.util.Map;
import org.jooq.impl.DSL;

/** The stored shapes of workflow versions. */
public record PgDefinitionStore(Database database) implements DefinitionStore {
    @Override
    public void add(Collection<Definition<?>> definitions) {
        for (Definition<?> definition : definitions) {
            database.run(sql -> sql.insertInto(WORKFLOW_VERSION)
                    .set(WORKFLOW_VERSION.WORKFLOW, definition.name())
                    .set(WORKFLOW_VERSION.VERSION, definition.version())
                    .set(WORKFLOW_VERSION.FINGERPRINT, definition.fingerprint())
                    .set(WORKFLOW_VERSION.SHAPE, definition.shape())
                    .onConflictDoNothing()
                    .execute());
        }
    }

    @Override
    public Map<DefinitionId, String> fingerprints(Collection<DefinitionId> ids) {
        return database.run(sql -> sql.select(
                        WORKFLOW_VERSION.WORKFLOW, WORKFLOW_VERSION.VERSION, WORKFLOW_VERSION.FINGERPRINT)
                .from(WORKFLOW_VERSION)
                .where(DSL.row(WORKFLOW_VERSION.WORKFLOW, WORKFLOW_VERSION.VERSION)
                        .in(ids.stream()
                                .map(id -> DSL.row(id.workflow(), id.version()))
                                .toList()))
                .fetchMap(row -> new DefinitionId(row.value1(), row.value2()), row -> row.value3()));
    }
}
