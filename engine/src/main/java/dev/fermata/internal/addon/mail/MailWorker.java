package dev.fermata.internal.addon.mail;

import static dev.fermata.error.Localizable.text;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.hash.Hashing;
import dev.fermata.error.FermataException;
import dev.fermata.error.UnavailableException;
import dev.fermata.event.Event;
import dev.fermata.internal.background.Backoff;
import dev.fermata.internal.background.EngineSettings;
import dev.fermata.internal.background.JobHealth;
import dev.fermata.internal.background.Threads;
import dev.fermata.internal.background.lease.ClaimRequest;
import dev.fermata.internal.background.lease.Handler;
import dev.fermata.internal.background.lease.ItemOutcome;
import dev.fermata.internal.background.lease.LeaseStore;
import dev.fermata.internal.background.lease.LeasedQueue;
import dev.fermata.internal.store.MailServerStore;
import dev.fermata.internal.store.MailStore;
import dev.fermata.internal.store.MailStore.PendingMail;
import dev.fermata.internal.store.StoreException;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.text.Text;
import dev.fermata.json.Json;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends stored mail within the mail server's limits. Each mail is retried by itself, and a failing server pauses all.
 */
final class MailWorker implements MailQueue, LeaseStore<PendingMail, MailWorker.Outcome>, Handler<PendingMail> {
    private static final Logger LOG = LoggerFactory.getLogger(MailWorker.class);
    private static final Duration LEASE = Duration.ofMinutes(5);
    private static final Duration GIVE_UP_AFTER = Duration.ofDays(3);
    private static final Duration KEEP_DROPPED_FOR = Duration.ofDays(3);
    private static final Backoff SERVER_PAUSES = new Backoff(Duration.ofSeconds(10), Duration.ofMinutes(5));
    private static final Duration CLOSE_IDLE_AFTER = Duration.ofSeconds(5);

    /** By then the instance that sent last has closed its idle connections. */
    private static final Duration HANDOVER = Duration.ofSeconds(10);

    /** @param write the store call that ends the lease */
    record Outcome(PendingMail item, Duration retryIn, Runnable write) implements ItemOutcome<PendingMail> {}

    private final UUID instance = UUID.randomUUID();
    private final MailStore store;
    private final MailServerStore server;
    private final Mailer mailer;
    private final SendLimits limits;
    private final JobHealth jobHealth;
    private final LeasedQueue<PendingMail, Outcome> queue;
    private boolean serverIsFailing;
    private volatile int failuresAtLastPermit;

    MailWorker(MailStore store, Mailer mailer, SendLimits limits, EngineSettings engineSettings, JobHealth jobHealth) {
        this.store = store;
        this.server = store.server();
        this.mailer = mailer;
        this.limits = limits;
        this.jobHealth = jobHealth;
        this.queue = new LeasedQueue<>(
                new LeasedQueue.Options("mail", null, LEASE, engineSettings.pollInterval()), this, jobHealth);
        queue.addHandler(this);
    }

    @Override
    public void add(Event event, Collection<String> recipients, Json note) {
        store.add(event, recipients, note);
        queue.wake();
    }

    @Override
    public void start() {
        queue.start();
    }

    @Override
    public void stop() {
        queue.stop(Threads.STOP_TIMEOUT, Duration.ZERO);
        mailer.closeIdle(Duration.ZERO);
        reportServerHealth(null);
        try {
            server.release(instance);
        } catch (FermataException e) {
            LOG.debug("Another instance takes over the mail after {}.", HANDOVER, e);
        }
    }

    /** Claims one mail for each permit. While the server is failing, one attempt at a time tests whether it is back. */
    @Override
    public List<PendingMail> claim(ClaimRequest request) {
        if (mailer.closeIdle(CLOSE_IDLE_AFTER)) {
            queue.wakeIn(Duration.ofSeconds(1));
        }
        if (request.limit() < (serverIsFailing ? limits.connections() : 1)) {
            return List.of();
        }
        MailServerStore.SendPermit permit = server.acquirePermit(instance, limits.interval(), HANDOVER);
        serverIsFailing = permit.failures() > 0;
        reportServerHealth(permit.error());
        if (!permit.granted()) {
            if (permit.delay().compareTo(Duration.ZERO) > 0) {
                queue.wakeIn(permit.delay());
            }
            return List.of();
        }
        failuresAtLastPermit = permit.failures();
        List<PendingMail> due = store.lease(1, request.lease());
        if (due.isEmpty()) {
            returnPermit();
        } else {
            queue.wakeIn(limits.interval());
        }
        return due;
    }

    /** Not needed: the lease is longer than the timeouts let one mail take. */
    @Override
    public void renew(List<PendingMail> mails, Duration lease) {}

    @Override
    public Set<?> settle(List<Outcome> outcomes) {
        for (Outcome outcome : outcomes) {
            try {
                outcome.write().run();
            } catch (StoreException e) {
                LOG.warn("{} is tried again when its lease ends: {}", describe(outcome.item()), Text.describe(e));
            }
        }
        return Set.of();
    }

    @Override
    public Outcome handBack(PendingMail mail, Duration retryIn) {
        return new Outcome(mail, retryIn, () -> store.postpone(mail, null, retryIn));
    }

    @Override
    public Concurrency concurrency() {
        return Concurrency.fixed("mail", limits.connections(), 1);
    }

    @Override
    public void handle(List<PendingMail> batch) {
        try {
            batch.forEach(this::send);
        } catch (FermataException e) {
            LOG.warn("The state of the mail server could not be stored: {}", Text.describe(e));
        }
    }

    /** Reports the outcome before it updates the server's state, so that an outage cannot lose the outcome. */
    private void send(PendingMail mail) {
        String id = mail.executionId() + "." + mail.seq() + "."
                + Hashing.farmHashFingerprint64().hashString(mail.recipient(), UTF_8);
        boolean sent;
        try {
            sent = !mail.dropped()
                    && mailer.send(new Mailer.Mail(
                            id, mail.tenant(), mail.recipient(), mail.suspensionId(), mail.note(), mail.now()));
        } catch (MailException e) {
            onRefused(mail, e.fault(), oneLine(String.valueOf(e.getMessage())));
            return;
        } catch (RuntimeException e) {
            queue.report(retry(mail, oneLine(Text.describe(e))));
            returnPermit();
            return;
        }
        queue.report(new Outcome(mail, Duration.ZERO, () -> store.remove(mail)));
        if (sent) {
            server.working();
        } else {
            returnPermit();
        }
    }

    private void onRefused(PendingMail mail, MailException.Fault fault, String reason) {
        queue.report(
                switch (fault) {
                    case ADDRESS, RECIPIENT -> {
                        LOG.warn("{} is dropped. {}", describe(mail), reason);
                        yield drop(mail, reason);
                    }
                    case TEMPORARY, SETUP, SERVER -> retry(mail, reason);
                });
        switch (fault) {
            case ADDRESS -> returnPermit();
            case RECIPIENT, TEMPORARY -> {}
            case SETUP -> server.failing(reason);
            case SERVER -> server.pause(reason, SERVER_PAUSES.after(failuresAtLastPermit));
        }
    }

    private Outcome retry(PendingMail mail, String reason) {
        if (!mail.now().isBefore(mail.createdAt().plus(GIVE_UP_AFTER))) {
            LOG.error("{} is dropped after {} attempts: {}", describe(mail), mail.attempts(), reason);
            return drop(mail, reason);
        }
        Duration delay = LeasedQueue.retryDelay(mail.attempts() - 1);
        LOG.warn("{} failed, and is tried again in {} or later: {}", describe(mail), delay, reason);
        return new Outcome(mail, delay, () -> store.postpone(mail, reason, delay));
    }

    private Outcome drop(PendingMail mail, String reason) {
        return new Outcome(mail, KEEP_DROPPED_FOR, () -> store.drop(mail, reason, KEEP_DROPPED_FOR));
    }

    private void returnPermit() {
        server.returnPermit(limits.interval());
    }

    private void reportServerHealth(@Nullable String error) {
        if (error == null) {
            jobHealth.working("smtp");
        } else {
            jobHealth.failing("smtp", new UnavailableException(text("error.plain", error), null));
        }
    }

    private static String oneLine(String error) {
        return Text.truncate(CharMatcher.javaIsoControl().collapseFrom(error, ' '), Limits.ERROR_CHARACTERS);
    }

    private static String describe(PendingMail mail) {
        return "The mail to " + Text.quote(mail.recipient()) + " about suspension " + mail.suspensionId();
    }
}
