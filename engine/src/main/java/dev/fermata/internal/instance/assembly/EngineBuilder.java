package dev.fermata.internal.instance.assembly;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.Module;
import com.google.inject.Guice;
import com.google.inject.Injector;
import dev.fermata.Fermata;
import dev.fermata.FermataBuilder;
import dev.fermata.Store;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.InvalidWorkflowException;
import dev.fermata.event.Listener;
import dev.fermata.identity.Directory;
import dev.fermata.internal.approval.directory.DirectoryLookup;
import dev.fermata.internal.background.EngineSettings;
import dev.fermata.internal.event.data.EventRecords;
import dev.fermata.internal.event.relay.Subscription;
import dev.fermata.internal.json.UserJson;
import dev.fermata.internal.queue.binding.BindingDefinition;
import dev.fermata.internal.queue.sending.DestinationSenders;
import dev.fermata.internal.queue.sending.ForwardSubscription;
import dev.fermata.internal.schedule.DeclaredSchedules;
import dev.fermata.internal.schedule.timetable.ScheduleDefinition;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.store.StorageFactory;
import dev.fermata.internal.store.TrackingStore;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.workflow.definition.Definition;
import dev.fermata.internal.workflow.definition.DefinitionId;
import dev.fermata.internal.workflow.registry.WorkflowRegistry;
import dev.fermata.queue.Binding;
import dev.fermata.queue.adapter.QueueDestination;
import dev.fermata.schedule.ScheduleSpec;
import dev.fermata.suspension.SweepSettings;
import dev.fermata.workflow.Workflow;
import io.opentelemetry.api.OpenTelemetry;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link FermataBuilder}. */
public final class EngineBuilder implements FermataBuilder {
    private static final Duration SHORTEST_LEASE = Duration.ofSeconds(1);

    /** A call whose commit reply was lost is retried, and must still find the rows that it wrote. */
    private static final Duration SHORTEST_RETENTION = Duration.ofMinutes(1);

    private final StorageFactory store;
    private final Map<DefinitionId, Definition<?>> definitions = new LinkedHashMap<>();
    private final Map<String, Subscription> subscriptions = new LinkedHashMap<>();
    private final Map<TrackingStore.Source, BindingDefinition> bindings = new LinkedHashMap<>();
    private final Map<String, ForwardSubscription> forwards = new LinkedHashMap<>();
    private DeclaredSchedules schedules = DeclaredSchedules.NONE;
    private @Nullable Directory directory;
    private OpenTelemetry openTelemetry = OpenTelemetry.noop();
    private int workers = 64;
    private Duration lease = Duration.ofSeconds(30);
    private Duration pollInterval = Duration.ofSeconds(1);
    private Duration shutdownGrace = Duration.ofSeconds(30);
    private SweepSettings sweep = SweepSettings.every(Duration.ofSeconds(1));
    private @Nullable Duration retention;

    public EngineBuilder(Store store) {
        if (!(store instanceof StorageFactory factory)) {
            throw new InvalidInputException(text("instance.foreignStore"));
        }
        this.store = factory;
    }

    @Override
    public FermataBuilder register(Workflow<?>... workflows) {
        for (Workflow<?> workflow : workflows) {
            Definition<?> definition = Definition.of(workflow);
            Definition<?> earlier = definitions.putIfAbsent(definition.id(), definition);
            if (earlier != null && !earlier.equals(definition)) {
                throw new InvalidInputException(text("instance.registeredTwice", definition));
            }
        }
        return this;
    }

    @Override
    public FermataBuilder subscribe(String name, Listener listener, String... types) {
        requireNewSubscription(name);
        Subscription subscription =
                new Subscription(name, requireNonNull(listener, "listener"), checkedEventTypes(List.of(types)));
        subscriptions.put(name, subscription);
        return this;
    }

    @Override
    public FermataBuilder forward(String name, QueueDestination destination, String... types) {
        requireNewSubscription(name);
        forwards.put(
                name,
                new ForwardSubscription(
                        name, requireNonNull(destination, "destination"), checkedEventTypes(List.of(types))));
        return this;
    }

    @Override
    public FermataBuilder bind(Binding binding) {
        BindingDefinition definition = BindingDefinition.of(binding);
        if (bindings.putIfAbsent(definition.source(), definition) != null) {
            throw new InvalidInputException(text("instance.boundTwice", definition));
        }
        return this;
    }

    @Override
    public FermataBuilder schedule(String tenant, ScheduleSpec spec) {
        schedules = schedules.with(tenant, ScheduleDefinition.of(spec));
        return this;
    }

    @Override
    public FermataBuilder directory(Directory directory) {
        this.directory = requireNonNull(directory, "directory");
        return this;
    }

    @Override
    public FermataBuilder jacksonModules(Module... modules) {
        UserJson.addModules(List.of(modules));
        return this;
    }

    @Override
    public FermataBuilder openTelemetry(OpenTelemetry telemetry) {
        openTelemetry = requireNonNull(telemetry, "openTelemetry");
        return this;
    }

    @Override
    public FermataBuilder workers(int count) {
        workers = Checks.range("workers", count, 0, 10_000);
        return this;
    }

    @Override
    public FermataBuilder lease(Duration duration) {
        if (Checks.duration("lease", duration).compareTo(SHORTEST_LEASE) < 0) {
            throw new InvalidInputException(text("instance.leaseTooShort", duration));
        }
        lease = duration;
        return this;
    }

    @Override
    public FermataBuilder pollInterval(Duration interval) {
        pollInterval = Checks.duration("pollInterval", interval);
        return this;
    }

    @Override
    public FermataBuilder shutdownGrace(Duration grace) {
        shutdownGrace = grace.isZero() ? grace : Checks.duration("shutdownGrace", grace);
        return this;
    }

    @Override
    public FermataBuilder sweep(SweepSettings settings) {
        sweep = requireNonNull(settings, "settings");
        return this;
    }

    @Override
    public FermataBuilder retention(Duration duration) {
        if (Checks.duration("retention", duration).compareTo(SHORTEST_RETENTION) < 0) {
            throw new InvalidInputException(text("instance.retentionTooShort", duration));
        }
        retention = duration;
        return this;
    }

    @Override
    public Fermata start() {
        return start(Guice.createInjector());
    }

    public boolean hasDirectory() {
        return directory != null;
    }

    /** Replaces each workflow that is registered so far, and each of their children. */
    public void rewrite(UnaryOperator<Definition<?>> rewriter) {
        List.copyOf(definitions.values()).forEach(this::registerChildrenOf);
        definitions.replaceAll((id, definition) -> rewriter.apply(definition));
    }

    /** Starts an instance whose step classes come from the given injector. */
    public Fermata start(Injector steps) {
        List.copyOf(definitions.values()).forEach(this::registerChildrenOf);
        requireReadableTypes();
        DestinationSenders.check(forwards.values(), definitions.values());
        Storage storage = store.open(lease);
        Engine engine;
        try {
            engine = Guice.createInjector(
                            new EngineModule(
                                    storage,
                                    new EngineSettings(workers, lease, pollInterval, shutdownGrace, sweep, retention),
                                    WorkflowRegistry.of(definitions, storage, steps),
                                    List.copyOf(bindings.values()),
                                    List.copyOf(forwards.values()),
                                    List.copyOf(subscriptions.values())),
                            binder -> {
                                binder.bind(DeclaredSchedules.class).toInstance(schedules);
                                binder.bind(DirectoryLookup.class).toInstance(new DirectoryLookup(directory));
                                binder.bind(OpenTelemetry.class).toInstance(openTelemetry);
                            })
                    .getInstance(Engine.class);
        } catch (RuntimeException e) {
            storage.close();
            throw e;
        }
        engine.open();
        return engine;
    }

    /** A subscription to a misspelt type would never get an event. */
    public static Set<String> checkedEventTypes(Collection<String> types) {
        for (String type : types) {
            if (!EventRecords.types().contains(type)) {
                throw new InvalidInputException(
                        text("instance.noEventType", Text.quote(type), Text.suggestion(type, EventRecords.types())));
            }
        }
        return Set.copyOf(types);
    }

    private void requireReadableTypes() {
        List<String> problems = definitions.values().stream()
                .flatMap(definition ->
                        definition.typeProblems().stream().map(problem -> definition + ": " + problem.message()))
                .toList();
        if (!problems.isEmpty()) {
            throw new InvalidWorkflowException(problems);
        }
    }

    private void requireNewSubscription(String name) {
        Checks.name(text("instance.subject.subscriptionName"), name);
        if (subscriptions.containsKey(name) || forwards.containsKey(name)) {
            throw new InvalidInputException(text("subscription.nameTaken", Text.quote(name)));
        }
    }

    /** A child that is also registered by itself keeps the options that it was given there. */
    private void registerChildrenOf(Definition<?> parent) {
        parent.graph().children().forEach(child -> {
            Definition<?> known = definitions.putIfAbsent(child.id(), child);
            if (known == null) {
                registerChildrenOf(child);
            } else if (!known.fingerprint().equals(child.fingerprint())) {
                throw new InvalidInputException(text("instance.childDiffers", parent, child));
            }
        });
    }
}
