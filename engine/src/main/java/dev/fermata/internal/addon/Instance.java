package dev.fermata.internal.addon;

import com.google.inject.Inject;
import com.google.inject.Singleton;
import dev.fermata.Fermata;
import dev.fermata.error.InvalidInputException;
import dev.fermata.event.Listener;
import dev.fermata.identity.Actor;
import dev.fermata.internal.addon.shared.ActivityListener;
import dev.fermata.internal.addon.shared.AllowedActions;
import dev.fermata.internal.addon.shared.FailedMail;
import dev.fermata.internal.addon.shared.FailingSubscription;
import dev.fermata.internal.addon.store.BacklogStore;
import dev.fermata.internal.addon.store.TokenStore;
import dev.fermata.internal.api.ActionSubmitter;
import dev.fermata.internal.api.Scope;
import dev.fermata.internal.api.view.SuspensionView;
import dev.fermata.internal.background.JobHealth;
import dev.fermata.internal.event.relay.EventRelay;
import dev.fermata.internal.event.relay.Subscription;
import dev.fermata.internal.execution.transition.SuspensionRow;
import dev.fermata.internal.instance.assembly.Engine;
import dev.fermata.internal.instance.monitor.ActivityListeners;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.workflow.definition.Definition;
import dev.fermata.page.Page;
import dev.fermata.page.PageRequest;
import dev.fermata.suspension.Suspension;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A running engine, as an add-on sees it. Nothing here checks the caller's role or tenant. Thread-safe. */
@Singleton
public final class Instance {
    private final Scope.Parts parts;
    private final Storage storage;

    private final EventRelay relay;
    private final JobHealth jobHealth;
    private final ActivityListeners activity;
    private final Recipients recipients;
    private final TestControl testControl;

    @Inject
    Instance(
            Scope.Parts parts,
            EventRelay relay,
            JobHealth jobHealth,
            ActivityListeners activity,
            Recipients recipients,
            TestControl testControl) {
        this.parts = parts;
        this.storage = parts.storage();

        this.relay = relay;
        this.jobHealth = jobHealth;
        this.activity = activity;
        this.recipients = recipients;
        this.testControl = testControl;
    }

    /** Also takes a proxy of the engine. Throws {@link InvalidInputException} for any other implementation. */
    public static Instance of(Fermata fermata) {
        return Engine.injectorOf(fermata).getInstance(Instance.class);
    }

    /** The database's time, by which deadlines are judged. */
    public Instant now() {
        return storage.schedules().now();
    }

    /** What the reader may do on the suspension, in the state in which the engine returned it. */
    public AllowedActions allowedActions(String tenant, Suspension suspension, Actor reader) {
        SuspensionRow row = ((SuspensionView) suspension).row();
        if (!row.isPending()) {
            // A closed request is shown even while the directory is away.
            return AllowedActions.NONE;
        }
        return row.allowedActions(
                new ActionSubmitter(new Scope(parts, tenant, null), reader).userWithRepresentations(), now());
    }

    public Recipients recipients() {
        return recipients;
    }

    public TokenStore tokens() {
        return storage.tokens();
    }

    /** The tenant's mail that has failed or was dropped, newest first. */
    public Page<FailedMail> failedMail(String tenant, PageRequest page) {
        return storage.mail().failed(tenant, page);
    }

    /** Queues the tenant's dropped mail again, and returns how many mails. A null filter matches all. */
    public int resendMail(String tenant, @Nullable String recipient, @Nullable UUID suspensionId) {
        return storage.mail().resend(tenant, recipient, suspensionId);
    }

    /**
     * Delivers events of these types to the listener, or all events if there are no types.
     *
     * @return what stops the deliveries. The subscription stays stored, and its events are kept.
     */
    public Runnable subscribe(String name, Listener listener, Set<String> types) {
        return relay.add(new Subscription(name, listener, types));
    }

    /** The subscriptions that fail on this tenant's events, by name. */
    public List<FailingSubscription> failingSubscriptions(String tenant) {
        return storage.outbox().failing(tenant);
    }

    /** The state of all background jobs. */
    public JobHealth jobHealth() {
        return jobHealth;
    }

    /** The names of the registered workflows. */
    public List<String> workflowNames() {
        return parts.registry().all().stream().map(Definition::name).distinct().toList();
    }

    public BacklogStore backlogs() {
        return storage.queries().backlogs();
    }

    /** Notifies the listener of what this instance does, until the result is run. */
    public Runnable observe(ActivityListener listener) {
        return activity.add(listener);
    }

    public TestControl testControl() {
        return testControl;
    }
}
