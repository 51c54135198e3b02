package dev.fermata.benchmarks.engine;

import dev.fermata.benchmarks.database.Database;

/** Fermata, reached in another way than through the Java API of the instance that runs the steps. */
public enum IndirectFermata implements Engine.Starter {
    /** A second instance, which runs no steps, takes the decisions. */
    SECOND_INSTANCE,
    /** Starts and decisions go over HTTP. */
    REST;

    @Override
    public Engine start(Database database, Trips trips) {
        return new FermataEngine(database, trips, (instance, workflow) -> switch (this) {
            case SECOND_INSTANCE ->
                new JavaClient(
                        instance,
                        workflow,
                        FermataEngine.builder(database).workers(0).start());
            case REST -> new RestClient(instance, workflow);
        });
    }
}
