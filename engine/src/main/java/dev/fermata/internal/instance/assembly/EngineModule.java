package dev.fermata.internal.instance.assembly;

import com.google.inject.Binder;
import com.google.inject.Module;
import com.google.inject.Provides;
import com.google.inject.TypeLiteral;
import dev.fermata.internal.background.EngineSettings;
import dev.fermata.internal.event.relay.Subscription;
import dev.fermata.internal.execution.worker.Workers;
import dev.fermata.internal.execution.write.HandOff;
import dev.fermata.internal.instance.monitor.ActivityListeners;
import dev.fermata.internal.queue.binding.BindingDefinition;
import dev.fermata.internal.queue.sending.DestinationSenders;
import dev.fermata.internal.queue.sending.ForwardSubscription;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.workflow.registry.WorkflowRegistry;
import java.util.List;
import java.util.stream.Stream;

/** Wires one instance. It has an injector of its own, so that none of its parts can be seen from an application's. */
record EngineModule(
        Storage storage,
        EngineSettings settings,
        WorkflowRegistry registry,
        List<BindingDefinition> bindings,
        List<ForwardSubscription> forwards,
        List<Subscription> subscriptions)
        implements Module {
    @Override
    public void configure(Binder binder) {
        binder.disableCircularProxies();
        binder.requireAtInjectOnConstructors();
        binder.bind(Storage.class).toInstance(storage);
        binder.bind(EngineSettings.class).toInstance(settings);
        binder.bind(WorkflowRegistry.class).toInstance(registry);
        binder.bind(new TypeLiteral<List<ForwardSubscription>>() {}).toInstance(forwards);

        binder.bind(HandOff.class).to(Workers.class);
        // It observes commits from its creation on, and nothing else needs it before the first step.
        binder.bind(ActivityListeners.class).asEagerSingleton();
    }

    @Provides
    List<Subscription> allSubscriptions(DestinationSenders senders) {
        return Stream.concat(subscriptions.stream(), senders.subscriptions().stream())
                .toList();
    }

    @Provides
    List<BindingDefinition> allBindings(DestinationSenders senders) {
        return Stream.concat(bindings.stream(), senders.bindings().stream()).toList();
    }
}
