package dev.fermata.postgres.internal.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.ResultQuery;
import org.jooq.Select;
import org.jooq.impl.DSL;

/**
 * Has the server add up the bytes of a query's rows, in every column, and send nulls for the rows past a limit. The
 * driver reads a row whole, so counting it afterwards would be too late.
 *
 * @param query has a limit, which keeps the planner from evaluating its columns twice
 * @param mayEndEarly whether the caller takes the rows that fit as a page. The first then fits whatever its size.
 */
record BoundedQuery(Select<?> query, int bytes, boolean mayEndEarly) {
    private static final Field<Boolean> FITS = DSL.field(DSL.name("fits"), Boolean.class);

    /** For an id, a number or a time, as an object. */
    private static final int BYTES_OF_A_SCALAR = 8;

    static boolean fits(Record row) {
        return row.get(row.size() - 1, boolean.class);
    }

    ResultQuery<Record> in(DSLContext sql) {
        List<Field<?>> fields = new ArrayList<>(query.getSelect());
        StringJoiner names = new StringJoiner(", ");
        StringJoiner sent = new StringJoiner(", ");
        StringJoiner size = new StringJoiner(" + ").add(String.valueOf(BYTES_OF_A_SCALAR * fields.size()));
        for (int i = 0; i < fields.size(); i++) {
            String name = "c" + i;
            Class<?> type = fields.get(i).getType();
            boolean isText = type == String.class || type == byte[].class;
            boolean isNested =
                    !isText && (type.isArray() || fields.get(i).getDataType().isMultiset());
            names.add(name);
            sent.add(isText || isNested ? "case when fits then " + name + " end" : name);
            if (isText || isNested) {
                size.add("coalesce(octet_length(" + name + (isNested ? "::text" : "") + "), 0)");
            }
        }
        fields.add(FITS);
        String template =
                """
                select %s, fits from (
                    select *, sum(%s) over so_far <= %s%s as fits
                    from ({0}) as page (%s) window so_far as (rows unbounded preceding)) as sized""".formatted(sent, size, bytes, mayEndEarly ? " or row_number() over so_far = 1" : "", names);
        return sql.resultQuery(template, query).coerce(fields);
    }
}
