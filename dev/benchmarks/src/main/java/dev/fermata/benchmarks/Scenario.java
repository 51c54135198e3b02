package dev.fermata.benchmarks;

import dev.fermata.benchmarks.Variant.Jvm;
import dev.fermata.benchmarks.engine.Engine;
import dev.fermata.benchmarks.engine.IndirectFermata;
import dev.fermata.benchmarks.engine.Product;
import dev.fermata.benchmarks.workload.BareIntake;
import dev.fermata.benchmarks.workload.Batch;
import dev.fermata.benchmarks.workload.DeadlineLatency;
import dev.fermata.benchmarks.workload.DecisionLatency;
import dev.fermata.benchmarks.workload.LargeStates;
import dev.fermata.benchmarks.workload.LargeTables;
import dev.fermata.benchmarks.workload.Parked;
import dev.fermata.benchmarks.workload.QueueIntake;
import dev.fermata.benchmarks.workload.RoundTrips;
import dev.fermata.benchmarks.workload.SqsDelete;
import dev.fermata.benchmarks.workload.StateCheck;
import dev.fermata.benchmarks.workload.SteadyLoad;
import dev.fermata.benchmarks.workload.Storm;
import dev.fermata.benchmarks.workload.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** One table of the report. */
enum Scenario {
    ROUND_TRIPS("Round trips", 5),
    STORM("Timeout storm", 5),
    DECISION("Decision to next step, idle", 5),
    DEADLINE("Deadline to next step, idle", 5),
    REMOTE_DECISION("Decision on another instance", 5),
    REST("Round trips through REST", 5),
    PARKED("Suspended and idle, in a 256 MB heap", 1),
    LARGE_TABLES("Large tables", 5),
    STEADY("Steady load", 1),
    QUEUE_INTAKE("Queue intake", 5),
    SQS_DELETE("SQS delete beside 60 long polls", 5),
    BATCH("A batch, in a 256 MB heap", 3),
    STATE_CHECK("The check of states", 3),
    MEMORY("Mixed load at the limits, in a 256 MB heap", 1);

    /** A full storm would take Flowable over a minute, a smaller one gives its rate as well. Warm-ups are small too. */
    private static final int SMALLER = 5;

    final String title;
    private final int repetitions;

    Scenario(String title, int repetitions) {
        this.title = title;
        this.repetitions = repetitions;
    }

    int repetitions(Options options) {
        return options.repetitions == null ? repetitions : options.repetitions;
    }

    List<Variant> variants(Options options) {
        return switch (this) {
            case ROUND_TRIPS -> compare(options, engine -> roundTrips(engine, options));
            case STORM -> compare(options, engine -> storm(engine, options.storm));
            case DECISION -> compare(options, engine -> new DecisionLatency(engine, options.samples));
            case DEADLINE -> compare(options, engine -> new DeadlineLatency(engine, options.samples));
            case REMOTE_DECISION ->
                List.of(
                        fermata(
                                "Another instance",
                                new DecisionLatency(IndirectFermata.SECOND_INSTANCE, options.samples),
                                options),
                        fermata("The same instance", new DecisionLatency(Product.FERMATA, options.samples), options));
            case REST ->
                List.of(
                        new Variant(
                                "REST",
                                Jvm.FERMATA,
                                roundTrips(IndirectFermata.REST, options),
                                warmUp(IndirectFermata.REST, options)),
                        fermata("Java API", roundTrips(Product.FERMATA, options), options));
            case PARKED ->
                List.of(new Variant(
                        "Fermata",
                        Jvm.SMALL,
                        new Parked(options.rows, options.time().multipliedBy(4))));
            case LARGE_TABLES -> List.of(largeTables(options.rows, options), largeTables(options.rows / 10, options));
            case STEADY ->
                List.of(fermata(
                        "Fermata",
                        new SteadyLoad(options.inFlight, Duration.ofSeconds(options.steadySeconds)),
                        options));
            case QUEUE_INTAKE ->
                List.of(
                        selfWarmed("Fermata", new QueueIntake(options.messages, options.pollers)),
                        selfWarmed("Bare loop", new BareIntake(options.messages, options.pollers)));
            case SQS_DELETE ->
                List.of(new Variant(
                        "Fermata",
                        Jvm.FERMATA,
                        new SqsDelete(options.samples),
                        new QueueIntake(options.messages, options.pollers)));
            case MEMORY ->
                List.of(new Variant("Fermata", Jvm.SMALL, new LargeStates(Duration.ofSeconds(options.steadySeconds))));
            case BATCH -> List.of(batch(options.items, options), batch(options.items / 4, options));
            case STATE_CHECK ->
                List.of(fermata("Fermata", new StateCheck(roundTrips(Product.FERMATA, options)), options));
        };
    }

    private List<Variant> compare(Options options, Function<Product, Workload> workload) {
        List<Variant> variants = new ArrayList<>();
        for (Product engine : new LinkedHashSet<>(options.engines)) {
            List<Workload> warmUps = new ArrayList<>();
            if (engine != Product.DB_SCHEDULER) {
                warmUps.add(warmUp(engine, options));
            } else if (this != STORM) {
                continue;
            }
            if (this == STORM || this == DEADLINE) {
                warmUps.add(storm(engine, options.storm / SMALLER));
            }
            variants.add(new Variant(engine.toString(), Jvm.of(engine), workload.apply(engine), warmUps));
        }
        return variants;
    }

    private static Variant fermata(String label, Workload workload, Options options) {
        return new Variant(label, Jvm.FERMATA, workload, warmUp(Product.FERMATA, options));
    }

    private static Variant selfWarmed(String label, Workload workload) {
        return new Variant(label, Jvm.FERMATA, workload, workload);
    }

    private static Variant largeTables(int each, Options options) {
        return fermata(
                String.format(Locale.ROOT, "%,d of each", each),
                new LargeTables(each, options.rows / 10, roundTrips(Product.FERMATA, options)),
                options);
    }

    private static Variant batch(int items, Options options) {
        return new Variant(
                String.format(Locale.ROOT, "%,d items", items),
                Jvm.SMALL,
                new Batch(items),
                new Batch(options.items / 10));
    }

    private static Storm storm(Product engine, int size) {
        return new Storm(engine, engine == Product.FLOWABLE ? size / SMALLER : size);
    }

    private static RoundTrips roundTrips(Engine.Starter engine, Options options) {
        return new RoundTrips(engine, options.inFlight, options.time());
    }

    private static RoundTrips warmUp(Engine.Starter engine, Options options) {
        return new RoundTrips(engine, options.inFlight, options.time().multipliedBy(2));
    }

    /** The name on the command line. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
