package dev.fermata.postgres.internal.sql;

import org.jooq.Field;
import org.jooq.Record;

/** One row of a result, from jOOQ or from a {@link Selection}. As with jOOQ, a nullable column gives null. */
public interface ResultRow {
    <T> T get(Field<T> column);

    static ResultRow of(Record record) {
        return record::get;
    }
}
