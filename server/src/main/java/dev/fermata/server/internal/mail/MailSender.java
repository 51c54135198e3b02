package dev.fermata.server.internal.mail;

import com.google.common.base.CharMatcher;
import dev.fermata.Fermata;
import dev.fermata.error.FermataException;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.UnavailableException;
import dev.fermata.internal.background.Backoff;
import dev.fermata.internal.background.JobHealth;
import dev.fermata.internal.background.PollingLoop;
import dev.fermata.internal.background.Threads;
import dev.fermata.internal.event.relay.Subscription;
import dev.fermata.internal.instance.assembly.NotificationAccess;
import dev.fermata.internal.store.MailServerStore;
import dev.fermata.internal.store.MailStore;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.text.Text;
import dev.fermata.server.internal.mail.MailException.Fault;
import dev.fermata.server.internal.web.page.Sealer;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends stored mail within the server's limits. A mail is retried by itself, and a failing server pauses all. */
public final class MailSender {
    private static final Logger LOG = LoggerFactory.getLogger(MailSender.class);
    private static final String JOB = "mail";
    private static final String SMTP = "smtp";

    /** Longer than a slow server can make one mail take, so it needs no renewal. */
    private static final Duration LEASE = Duration.ofMinutes(5);

    private static final Duration GIVE_UP_AFTER = Duration.ofDays(3);
    private static final Duration DROPPED_IS_KEPT_FOR = Duration.ofDays(3);
    private static final Backoff SERVER_PAUSES = new Backoff(Duration.ofSeconds(10), Duration.ofMinutes(5));
    private static final Duration CLOSE_IDLE_AFTER = Duration.ofSeconds(5);

    /** By then the node that sent last has closed its idle connections. */
    private static final Duration HANDOVER = Duration.ofSeconds(10);

    private final UUID node = UUID.randomUUID();
    private final MailStore store;
    private final MailServerStore server;
    private final MailComposer writer;
    private final SendLimits limits;
    private final JobHealth jobHealth;
    private final PollingLoop loop;
    private final ExecutorService senders;
    private final Semaphore idle;
    private volatile boolean hasFailed;

    private MailSender(NotificationAccess engine, MailComposer writer, SendLimits limits) {
        this.store = engine.storage().mail();
        this.server = store.server();
        this.writer = writer;
        this.limits = limits;
        this.jobHealth = engine.vitals();
        this.loop = new PollingLoop(JOB, engine.settings().pollInterval(), jobHealth, this::round);
        this.senders = Threads.freshThreads(JOB, limits.connections());
        this.idle = new Semaphore(limits.connections());
    }

    /**
     * Starts to send mail, and returns what stops it.
     *
     * @param site where the links lead
     */
    public static Runnable start(Fermata fermata, Sealer sealer, URI site, MailTransport transport, SendLimits limits) {
        NotificationAccess engine = NotificationAccess.of(fermata);
        if (!engine.addressees().hasDirectory()) {
            throw new InvalidInputException("Mail needs a directory that has people's addresses. Give the engine one.");
        }
        MailSender office =
                new MailSender(engine, new MailComposer(fermata, engine.addressees(), sealer, site, transport), limits);
        // A start is how corrected settings arrive, so they are tried at once.
        office.server.resume();
        MailListener mailListener = new MailListener(fermata, engine.addressees(), office.store, office.loop::wake);
        Runnable stopMailing = engine.relay().add(new Subscription("fermata:mail", mailListener, MailListener.TYPES));
        office.loop.start();
        return () -> {
            stopMailing.run();
            office.stop();
        };
    }

    private void stop() {
        loop.stop();
        if (!Threads.awaitEnd(senders, Threads.PATIENCE)) {
            senders.shutdownNow();
        }
        writer.carrier().closeIdle(Duration.ZERO);
        jobHealth.working(JOB);
        report(null);
        try {
            server.release(node);
        } catch (FermataException e) {
            LOG.debug("Another node takes over the mail after {}.", HANDOVER, e);
        }
    }

    /** Begins one mail at most. While the server fails, one attempt at a time finds out whether it is back. */
    private void round() {
        if (writer.carrier().closeIdle(CLOSE_IDLE_AFTER)) {
            loop.wakeIn(Duration.ofSeconds(1));
        }
        if (idle.availablePermits() < (hasFailed ? limits.connections() : 1)) {
            return;
        }
        MailServerStore.SendPermit sendPermit = server.takeTurn(node, limits.interval(), HANDOVER);
        hasFailed = sendPermit.failures() > 0;
        report(sendPermit.error());
        if (!sendPermit.granted()) {
            if (sendPermit.delay().compareTo(Duration.ZERO) > 0) {
                loop.wakeIn(sendPermit.delay());
            }
            return;
        }
        List<MailStore.Unsent> due = store.lease(1, LEASE);
        if (due.isEmpty()) {
            server.returnTurn(limits.interval());
            return;
        }
        idle.acquireUninterruptibly();
        try {
            senders.execute(() -> handle(due.get(0), sendPermit.failures()));
        } catch (RuntimeException | Error notStarted) {
            idle.release();
            throw notStarted;
        }
        loop.wakeIn(limits.interval());
    }

    private void report(@Nullable String error) {
        if (error == null) {
            jobHealth.working(SMTP);
        } else {
            jobHealth.failing(SMTP, new UnavailableException(error, null));
        }
    }

    private void handle(MailStore.Unsent mail, int serverFailures) {
        try {
            if (mail.dropped()) {
                store.remove(mail);
                server.returnTurn(limits.interval());
            } else {
                attempt(mail, serverFailures);
            }
        } catch (FermataException e) {
            LOG.warn("{} is tried again when its lease ends: {}", describe(mail), Text.describe(e));
        } finally {
            idle.release();
            loop.wake();
        }
    }

    private void attempt(MailStore.Unsent mail, int serverFailures) {
        boolean sent;
        try {
            sent = writer.send(mail);
        } catch (MailException e) {
            refused(mail, e.fault(), oneLine(String.valueOf(e.getMessage())), serverFailures);
            return;
        } catch (RuntimeException e) {
            retry(mail, oneLine(Text.describe(e)));
            server.returnTurn(limits.interval());
            return;
        }
        store.remove(mail);
        if (sent) {
            server.working();
        } else {
            server.returnTurn(limits.interval());
        }
    }

    private void refused(MailStore.Unsent mail, Fault fault, String reason, int serverFailures) {
        switch (fault) {
            case ADDRESS -> server.returnTurn(limits.interval());
            case RECIPIENT, TEMPORARY -> {}
            case SETUP -> server.failing(reason);
            case SERVER -> server.pause(reason, SERVER_PAUSES.after(serverFailures));
        }
        if (fault == Fault.ADDRESS || fault == Fault.RECIPIENT) {
            LOG.warn("{} is dropped. {}", describe(mail), reason);
            store.drop(mail, reason, DROPPED_IS_KEPT_FOR);
        } else {
            retry(mail, reason);
        }
    }

    private void retry(MailStore.Unsent mail, String reason) {
        if (mail.now().isBefore(mail.createdAt().plus(GIVE_UP_AFTER))) {
            Duration pause = Backoff.FOR_ITEMS.after(mail.attempts() - 1);
            LOG.warn("{} failed, and is tried again in {} or later: {}", describe(mail), pause, reason);
            store.postpone(mail, reason, pause);
        } else {
            LOG.error("{} is dropped after {} attempts: {}", describe(mail), mail.attempts(), reason);
            store.drop(mail, reason, DROPPED_IS_KEPT_FOR);
        }
    }

    private static String oneLine(String error) {
        return Text.fit(CharMatcher.javaIsoControl().collapseFrom(error, ' '), Limits.ERROR_CHARACTERS);
    }

    private static String describe(MailStore.Unsent mail) {
        return "The mail to " + Text.quote(mail.recipient()) + " about suspension " + mail.suspensionId();
    }
}
