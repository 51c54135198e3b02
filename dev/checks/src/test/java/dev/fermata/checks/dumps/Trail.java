package dev.fermata.checks.dumps;

import java.util.List;
import java.util.stream.Stream;

/** The state of the cases' workflows: how it is to behave, and what has happened to it. */
record Trail(String plan, List<String> marks) {
    static Trail of(String plan) {
        return new Trail(plan, List.of());
    }

    boolean is(String other) {
        return plan.equals(other);
    }

    Trail mark(String mark) {
        return new Trail(plan, Stream.concat(marks.stream(), Stream.of(mark)).toList());
    }

    Trail markAll(Trail other) {
        return mark(String.join("+", other.marks));
    }
}
