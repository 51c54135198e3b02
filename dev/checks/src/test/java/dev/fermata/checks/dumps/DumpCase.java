package dev.fermata.checks.dumps;

import dev.fermata.FermataBuilder;
import java.util.List;

/** Stored data of one subject: how it gets into a dump, and how it must behave after the dump is opened. */
interface DumpCase {
    /** New instances of all cases, in the order in which each phase calls them. */
    static List<DumpCase> all() {
        return List.of(
                new Steps(),
                new Waits(),
                new Children(),
                new Undos(),
                new Timeouts(),
                new Votes(),
                new Approvers(),
                new Queues(),
                new StoredSchedules(),
                new Server());
    }

    /** The name that dumps record. */
    String name();

    /** Adds its workflows and the like, both for making a dump and for opening one. */
    default void configure(FermataBuilder builder, DumpInstance instance) {}

    /** Creates the executions that reach a stable state by themselves, and waits until they have. */
    void prepare(DumpInstance instance) throws Exception;

    /** Creates short-lived states. They last because the only worker is blocked and notices are held back. */
    default void interrupt(DumpInstance instance) throws Exception {}

    /** Reads what the dump holds, and does what people would do next. Only minutes have passed. */
    void resume(DumpInstance instance) throws Exception;

    /** Checks how it all ended. Months have passed. */
    void verify(DumpInstance instance) throws Exception;
}
