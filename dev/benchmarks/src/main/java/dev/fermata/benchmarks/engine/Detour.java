package dev.fermata.benchmarks.engine;

import dev.fermata.benchmarks.database.Database;

/** Fermata, reached in another way than through the Java API of the node that runs the steps. */
public enum Detour implements Engine.Starter {
    /** A second node, which runs no steps, takes the decisions. */
    SECOND_NODE,
    /** Starts and decisions go over HTTP. */
    REST;

    @Override
    public Engine start(Database database, Trips trips) {
        return new FermataEngine(database, trips, (node, workflow) -> switch (this) {
            case SECOND_NODE ->
                new JavaClient(
                        node, workflow, FermataEngine.node(database).workers(0).start());
            case REST -> new RestClient(node, workflow);
        });
    }
}
