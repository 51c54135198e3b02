package dev.fermata.postgres;

import dev.fermata.suspension.Decision;
import java.util.List;
import java.util.stream.Stream;

/** The state of the tests' workflows: what has happened to it, and the last decision. */
record Note(List<String> marks, Decision decision) {
    static final Note EMPTY = new Note(List.of(), null);

    Note mark(String mark) {
        return new Note(Stream.concat(marks.stream(), Stream.of(mark)).toList(), decision);
    }

    Note decided(Decision latest) {
        return new Note(marks, latest);
    }
}
