package dev.fermata.postgres.internal.connection;

import java.util.List;
import java.util.stream.Stream;
import org.jooq.SQLDialect;
import org.jooq.impl.DSL;

/** The logo and the tip of the day that jOOQ logs when it renders its first SQL. */
public final class JooqBanner {
    private JooqBanner() {}

    /** jOOQ reads its two switches once, so they are set only for that moment, and only if the application has not. */
    public static synchronized void skip() {
        List<String> unset = Stream.of("org.jooq.no-logo", "org.jooq.no-tips")
                .filter(name -> System.getProperty(name) == null)
                .toList();
        unset.forEach(name -> System.setProperty(name, "true"));
        try {
            DSL.using(SQLDialect.POSTGRES).render(DSL.one());
        } finally {
            unset.forEach(System::clearProperty);
        }
    }
}
