package dev.fermata.internal.instance.assembly;

import com.google.inject.AbstractModule;
import com.google.inject.Provides;
import com.google.inject.TypeLiteral;
import dev.fermata.internal.background.Settings;
import dev.fermata.internal.event.relay.Subscription;
import dev.fermata.internal.execution.worker.Workers;
import dev.fermata.internal.execution.write.HandOff;
import dev.fermata.internal.queue.binding.BindingDefinition;
import dev.fermata.internal.queue.sending.DestinationSenders;
import dev.fermata.internal.queue.sending.ForwardSubscription;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.workflow.registry.WorkflowRegistry;
import java.util.List;
import java.util.stream.Stream;

/** Wires one instance. It has an injector of its own, so that none of its parts can be seen from an application's. */
final class EngineModule extends AbstractModule {
    private final Storage storage;
    private final Settings settings;
    private final WorkflowRegistry registry;
    private final List<BindingDefinition> bindings;
    private final List<ForwardSubscription> forwards;
    private final List<Subscription> subscriptions;

    EngineModule(
            Storage storage,
            Settings settings,
            WorkflowRegistry registry,
            List<BindingDefinition> bindings,
            List<ForwardSubscription> forwards,
            List<Subscription> subscriptions) {
        this.storage = storage;
        this.settings = settings;
        this.registry = registry;
        this.bindings = bindings;
        this.forwards = forwards;
        this.subscriptions = subscriptions;
    }

    @Override
    protected void configure() {
        binder().disableCircularProxies();
        binder().requireAtInjectOnConstructors();
        bind(Storage.class).toInstance(storage);
        bind(Settings.class).toInstance(settings);
        bind(WorkflowRegistry.class).toInstance(registry);
        bind(new TypeLiteral<List<ForwardSubscription>>() {}).toInstance(forwards);

        bind(HandOff.class).to(Workers.class);
    }

    @Provides
    List<Subscription> subscriptions(DestinationSenders destinationSenders) {
        return Stream.concat(subscriptions.stream(), destinationSenders.subscriptions().stream())
                .toList();
    }

    @Provides
    List<BindingDefinition> bindings(DestinationSenders destinationSenders) {
        return Stream.concat(bindings.stream(), destinationSenders.bindings().stream())
                .toList();
    }
}
