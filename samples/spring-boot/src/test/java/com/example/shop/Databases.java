package com.example.shop;

import dev.fermata.embedded.LocalPostgres;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.jdbc.core.JdbcTemplate;

/** Empty databases on one real PostgreSQL, which stops with the JVM. */
final class Databases {
    private static final LocalPostgres POSTGRES = LocalPostgres.startTemporary();
    private static final AtomicInteger MADE = new AtomicInteger();

    private Databases() {}

    static String newUrl() {
        String name = "shop_" + MADE.incrementAndGet();
        new JdbcTemplate(POSTGRES.dataSource()).execute("create database " + name);
        return POSTGRES.jdbcUrl().replace("/postgres?", "/" + name + "?");
    }
}
