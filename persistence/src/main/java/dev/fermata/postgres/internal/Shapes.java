package dev.fermata.postgres.internal;

import static dev.fermata.postgres.internal.schema.Tables.DEFINITION;

import dev.fermata.internal.definition.Definition;
import dev.fermata.internal.definition.DefinitionId;
import dev.fermata.internal.store.DefinitionStore;
import dev.fermata.postgres.internal.sql.Database;
import java.util.Collection;
import java.util.Map;
import org.jooq.impl.DSL;

/** The stored shapes of workflow versions. */
record Shapes(Database database) implements DefinitionStore {
    @Override
    public void add(Collection<Definition<?>> definitions) {
        for (Definition<?> definition : definitions) {
            database.run(sql -> sql.insertInto(DEFINITION)
                    .set(DEFINITION.WORKFLOW, definition.name())
                    .set(DEFINITION.VERSION, definition.version())
                    .set(DEFINITION.FINGERPRINT, definition.fingerprint())
                    .set(DEFINITION.SHAPE, definition.shape())
                    .onConflictDoNothing()
                    .execute());
        }
    }

    @Override
    public Map<DefinitionId, String> fingerprints(Collection<DefinitionId> ids) {
        return database.run(sql -> sql.select(DEFINITION.WORKFLOW, DEFINITION.VERSION, DEFINITION.FINGERPRINT)
                .from(DEFINITION)
                .where(DSL.row(DEFINITION.WORKFLOW, DEFINITION.VERSION)
                        .in(ids.stream()
                                .map(id -> DSL.row(id.workflow(), id.version()))
                                .toList()))
                .fetchMap(row -> new DefinitionId(row.value1(), row.value2()), row -> row.value3()));
    }
}
