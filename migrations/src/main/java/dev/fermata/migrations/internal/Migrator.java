package dev.fermata.migrations.internal;

import java.util.Arrays;
import java.util.List;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.MigrationInfo;

/** Migrates one schema. The scripts' location and the history table are Fermata's own, so they never meet a host's. */
public final class Migrator {
    public static final String HISTORY_TABLE = "fermata_migration";

    private final Flyway flyway;

    public Migrator(DataSource dataSource, String schema) {
        flyway = Flyway.configure(Migrator.class.getClassLoader())
                .dataSource(dataSource)
                .schemas(schema)
                .table(HISTORY_TABLE)
                .locations("classpath:dev/fermata/migrations")
                .failOnMissingLocations(true)
                .placeholderReplacement(false)
                .load();
    }

    public void migrate() {
        flyway.migrate();
    }

    /** The versions that this release has and the schema lacks. A newer schema lacks none, as in a rolling upgrade. */
    public List<String> pending() {
        return Arrays.stream(flyway.info().pending())
                .map(MigrationInfo::getVersion)
                .map(Object::toString)
                .toList();
    }
}
