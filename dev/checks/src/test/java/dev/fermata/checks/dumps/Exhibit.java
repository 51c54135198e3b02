package dev.fermata.checks.dumps;

import dev.fermata.FermataBuilder;
import java.util.List;

/** Some things of one kind: how they get into a dump, and what must become of them when it is opened. */
interface Exhibit {
    /** New ones, in the order in which they take each turn. */
    static List<Exhibit> all() {
        return List.of(
                new Steps(),
                new Waits(),
                new Children(),
                new Undos(),
                new Timeouts(),
                new Votes(),
                new Approvers(),
                new Queues(),
                new Timetables(),
                new Server());
    }

    /** What dumps know it by. */
    String name();

    /** Adds its workflows and the like, both for making a dump and for opening one. */
    default void configure(FermataBuilder builder, Stage stage) {}

    /** Makes what comes to rest by itself, and waits until it has. */
    void prepare(Stage stage) throws Exception;

    /** Makes what would pass in a moment, had the only worker not hung and were notices not held back. */
    default void interrupt(Stage stage) throws Exception {}

    /** Reads what the dump holds, and does what people would do next. Only minutes have passed. */
    void resume(Stage stage) throws Exception;

    /** Checks how it all ended. Months have passed. */
    void verify(Stage stage) throws Exception;
}
