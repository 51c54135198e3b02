package dev.fermata.migrations.internal;

import java.util.Arrays;
import org.flywaydb.core.api.configuration.Configuration;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.AutoConfigureOrder;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.flyway.FlywayMigrationStrategy;
import org.springframework.context.annotation.Bean;
import org.springframework.core.Ordered;

/**
 * Spring Boot 3 migrates the application's schema as soon as Flyway is on the class path, where Fermata puts it. That
 * would stop an application that has tables and no Flyway history. Boot 4 migrates only with its Flyway starter, and
 * skips this class.
 */
@AutoConfiguration
@AutoConfigureOrder(Ordered.LOWEST_PRECEDENCE)
@ConditionalOnClass(name = "org.springframework.boot.autoconfigure.flyway.FlywayMigrationStrategy")
final class Boot3FlywayGuard {
    private static final String DEFAULT_FOLDER = "db/migration";

    @Bean
    @ConditionalOnMissingBean
    FlywayMigrationStrategy fermataFlywayGuard() {
        return flyway -> {
            if (isInUse(flyway.getConfiguration())) {
                flyway.migrate();
            }
        };
    }

    /**
     * Whether the application has configured Flyway in any way. In doubt it has, since a skipped migration is worse
     * than a refused start. Does not connect.
     */
    private static boolean isInUse(Configuration flyway) {
        return flyway.getClassLoader().getResource(DEFAULT_FOLDER) != null
                || Arrays.stream(flyway.getLocations())
                        .anyMatch(location -> !location.toString().equals("classpath:" + DEFAULT_FOLDER))
                || flyway.getJavaMigrations().length > 0
                || flyway.getJavaMigrationClassProvider() != null
                || flyway.getResourceProvider() != null
                || flyway.getResolvers().length > 0
                || flyway.getSchemas().length > 0
                || flyway.isBaselineOnMigrate()
                || flyway.isFailOnMissingLocations();
    }
}
