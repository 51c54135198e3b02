package dev.fermata.postgres.internal.sql;

import org.jooq.Condition;
import org.jooq.Select;
import org.jooq.impl.DSL;

/** Replaces {@code DSL.exists}, which does not link under jOOQ 3.21, the version that Spring Boot 4 brings. */
public final class Exists {
    private Exists() {}

    public static Condition rowIn(Select<?> query) {
        return DSL.condition("exists ({0})", query);
    }
}
