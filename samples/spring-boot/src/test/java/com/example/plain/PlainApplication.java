package com.example.plain;

import dev.fermata.Fermata;
import dev.fermata.postgres.PostgresStore;
import dev.fermata.workflow.Workflow;
import java.time.Duration;
import java.util.UUID;
import javax.sql.DataSource;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;

/** An application that uses no Flyway, Quartz or jOOQ itself. It runs one execution, and prints the outcome. */
@EnableAutoConfiguration
public class PlainApplication {
    public static void main(String[] args) {
        Workflow<String> echo = Workflow.define(
                "echo", 1, String.class, flow -> flow.step("echo", text -> text).end("done"));
        try (ConfigurableApplicationContext context = SpringApplication.run(PlainApplication.class, args);
                Fermata fermata = Fermata.builder(PostgresStore.on(context.getBean(DataSource.class)))
                        .register(echo)
                        .start()) {
            UUID id = fermata.start(echo, "").id();
            System.out.println("outcome "
                    + fermata.executions()
                            .await(id, Duration.ofSeconds(60))
                            .outcome()
                            .orElseThrow());
            System.out.println("org.jooq.no-logo " + System.getProperty("org.jooq.no-logo"));
        }
    }
}
