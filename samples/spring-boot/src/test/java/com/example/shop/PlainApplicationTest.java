package com.example.shop;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.example.plain.PlainApplication;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** Boot configures itself from the class path, so this needs a JVM whose class path lacks the shop's choices. */
class PlainApplicationTest {
    private static final Pattern THE_SHOPS_OWN = Pattern.compile(
            "classes|spring-context-support-.*|spring-boot-(flyway|quartz|tomcat|servlet|web).*|spring-web.*|tomcat-.*");

    @Test
    void fermatasJarsNeitherStopItNorTouchItsSchema(@TempDir Path folder) throws Exception {
        String url = Databases.newUrl();
        JdbcTemplate jdbc = new JdbcTemplate(new DriverManagerDataSource(url));
        jdbc.execute("create table customer (name text)");
        Path log = folder.resolve("log");
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        PlainApplication.class.getName())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().put("CLASSPATH", plainClassPath());
        builder.environment().put("SPRING_DATASOURCE_URL", url);

        Process application = builder.start();
        try {
            assertThat(application.waitFor(2, TimeUnit.MINUTES)).isTrue();
        } finally {
            application.destroyForcibly();
        }

        assertThat(Files.readString(log))
                .contains("outcome done", "org.jooq.no-logo null")
                .doesNotContain("Thank you for using jOOQ", "tip of the day");
        assertThat(jdbc.queryForList("select tablename from pg_tables where schemaname = 'public'", String.class))
                .containsExactly("customer");
    }

    private static String plainClassPath() {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry ->
                        !THE_SHOPS_OWN.matcher(new File(entry).getName()).matches())
                .collect(joining(File.pathSeparator));
    }
}
