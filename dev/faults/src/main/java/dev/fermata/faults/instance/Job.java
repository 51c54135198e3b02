package dev.fermata.faults.instance;

import java.util.List;
import java.util.stream.Stream;

/**
 * The state of every workflow here.
 *
 * @param name the key, the message's id or the schedule's name
 * @param trail a mark for each step's run, signal and child that went into this state
 */
public record Job(String name, List<String> trail) {
    static Job named(String name) {
        return new Job(name, List.of());
    }

    Job marked(String mark) {
        return new Job(name, Stream.concat(trail.stream(), Stream.of(mark)).toList());
    }
}
