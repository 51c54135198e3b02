package dev.fermata.testkit;

import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;

/** What happened in a test, for whoever has to find out why it failed. Read by SQL, so that it spans all tenants. */
final class History {
    private static final int MAX_EXECUTIONS = 20;
    private static final int MAX_EVENTS = 100;
    private static final int MAX_ERRORS = 20;

    /** Failed and stalled ones come first, so that they are not lost among a batch's items. */
    private static final String HEADINGS = """
            select id, count(*) over (), last_seq,
                   concat_ws(' ', workflow, 'v' || version, '"' || key || '"', id, 'is', status, 'at "' || node || '"',
                             '(' || error_code || ': ' || error_message || ')')
                       || E'\\n  state ' || left(state, 500)
            from execution
            order by status not in ('failed', 'stalled'), parent_id is not null, id
            limit ?""";

    private static final String LINES = """
            select at, concat_ws(' ', rpad(type, 21), node, 'by ' || actor, nullif(left(data, 500), '{}'))
            from history where execution_id = ? and seq > ? order by seq""";

    /** Errors that are in no execution's history, and may explain a missing execution or effect. */
    private static final String ERRORS = """
            select format('The message %s from "%s" is %s: %s', id, source, status, error)
            from tracked_message where error is not null
            union all
            select format('The schedule "%s" fails: %s', name, error) from schedule where error is not null
            union all
            select format('The subscription "%s" fails on execution %s: %s', subscription, execution_id, error)
            from outbox where error is not null
            limit ?""";

    private record Heading(UUID id, int executions, int events, String text) {}

    private History() {}

    static String of(String test, Schema schema) {
        List<Heading> headings = schema.query(
                HEADINGS,
                row -> new Heading(row.getObject(1, UUID.class), row.getInt(2), row.getInt(3), row.getString(4)),
                MAX_EXECUTIONS);
        int executions = headings.isEmpty() ? 0 : headings.get(0).executions();

        StringJoiner text = new StringJoiner("\n");
        text.add(test + " failed with the clock at " + schema.now() + ". Executions: " + executions + ".");
        schema.query(ERRORS, row -> row.getString(1), MAX_ERRORS).forEach(text::add);
        for (Heading heading : headings) {
            int skipped = Math.max(0, heading.events() - MAX_EVENTS);
            text.add("\n" + heading.text());
            if (skipped > 0) {
                text.add("  (" + skipped + " earlier events)");
            }
            schema.query(LINES, row -> "  " + Schema.instant(row, 1) + " " + row.getString(2), heading.id(), skipped)
                    .forEach(text::add);
        }
        if (executions > MAX_EXECUTIONS) {
            text.add("\n(" + (executions - MAX_EXECUTIONS) + " more executions)");
        }
        return text.toString();
    }
}
