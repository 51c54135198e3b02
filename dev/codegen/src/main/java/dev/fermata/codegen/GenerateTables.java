package dev.fermata.codegen;

import dev.fermata.embedded.LocalPostgres;
import dev.fermata.migrations.internal.Migrator;
import org.jooq.codegen.GenerationTool;
import org.jooq.meta.jaxb.Configuration;
import org.jooq.meta.jaxb.Database;
import org.jooq.meta.jaxb.ForcedType;
import org.jooq.meta.jaxb.Generate;
import org.jooq.meta.jaxb.Generator;
import org.jooq.meta.jaxb.Logging;
import org.jooq.meta.jaxb.Target;

/** Runs the real migrations on a real PostgreSQL, and writes a class for each table into the given folder. */
public final class GenerateTables {
    private static final String SCHEMA = "fermata";

    private GenerateTables() {}

    public static void main(String[] args) throws Exception {
        try (LocalPostgres postgres = LocalPostgres.startTemporary()) {
            new Migrator(postgres.dataSource(), SCHEMA).migrate();
            GenerationTool tool = new GenerationTool();
            tool.setDataSource(postgres.dataSource());
            tool.run(configuration(args[0]));
        }
    }

    private static Configuration configuration(String folder) {
        Database tables = new Database()
                .withInputSchema(SCHEMA)
                .withExcludes(Migrator.HISTORY_TABLE)
                .withIncludeRoutines(false)
                .withForcedTypes(new ForcedType().withName("INSTANT").withIncludeTypes("(?i:timestamp.*)"));
        return new Configuration()
                .withLogging(Logging.WARN)
                .withGenerator(new Generator()
                        .withDatabase(tables)
                        .withGenerate(new Generate()
                                .withRecords(false)
                                .withIndexes(false)
                                .withKeys(false)
                                .withRelations(false)
                                // They would not link under jOOQ 3.21.
                                .withWhereMethodOverrides(false))
                        .withTarget(new Target()
                                .withPackageName("dev.fermata.postgres.internal.schema")
                                .withDirectory(folder)));
    }
}
