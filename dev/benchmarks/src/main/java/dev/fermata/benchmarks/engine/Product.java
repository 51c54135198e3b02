package dev.fermata.benchmarks.engine;

import dev.fermata.benchmarks.database.Database;

/** The engines that can be compared. */
public enum Product implements Engine.Starter {
    FERMATA("Fermata"),
    DBOS("DBOS"),
    FLOWABLE("Flowable"),
    DB_SCHEDULER("db-scheduler");

    private final String label;

    Product(String label) {
        this.label = label;
    }

    @Override
    public Engine start(Database database, Trips trips) {
        return switch (this) {
            case FERMATA -> new FermataEngine(database, trips, JavaClient::new);
            case DBOS -> new DbosEngine(database, trips);
            case FLOWABLE -> new FlowableEngine(database, trips);
            case DB_SCHEDULER -> new DbSchedulerEngine(database, trips);
        };
    }

    @Override
    public String toString() {
        return label;
    }
}
