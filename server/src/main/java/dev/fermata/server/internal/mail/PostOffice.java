package dev.fermata.server.internal.mail;

import com.google.common.base.CharMatcher;
import dev.fermata.Fermata;
import dev.fermata.error.FermataException;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.assembly.Outreach;
import dev.fermata.internal.background.Backoff;
import dev.fermata.internal.background.Loop;
import dev.fermata.internal.background.Threads;
import dev.fermata.internal.relay.Subscription;
import dev.fermata.internal.store.MailStore;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.text.Text;
import dev.fermata.server.internal.web.page.Sealer;
import jakarta.mail.MessagingException;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends stored mail on a few threads, and retries each by itself. */
public final class PostOffice {
    private static final Logger LOG = LoggerFactory.getLogger(PostOffice.class);
    private static final String JOB = "mail";
    private static final int THREADS = 8;

    /** Longer than a slow server can make one mail take, so it needs no renewal. */
    private static final Duration LEASE = Duration.ofMinutes(5);

    private static final Duration GIVE_UP_AFTER = Duration.ofDays(3);
    private static final Duration DROPPED_IS_SHOWN_FOR = Duration.ofDays(3);

    private final MailStore store;
    private final MailWriter writer;
    private final Loop loop;
    private final ExecutorService senders = Threads.freshThreads(JOB, THREADS);
    private final Semaphore idle = new Semaphore(THREADS);

    private PostOffice(Outreach engine, MailWriter writer) {
        this.store = engine.storage().mail();
        this.writer = writer;
        this.loop = new Loop(JOB, engine.settings().pollInterval(), engine.vitals(), this::round);
    }

    /**
     * Starts to send mail, and returns what stops it.
     *
     * @param site where the links lead
     */
    public static Runnable start(Fermata fermata, Sealer sealer, URI site, Carrier carrier) {
        Outreach engine = Outreach.of(fermata);
        if (!engine.addressees().hasDirectory()) {
            throw new InvalidInputException("Mail needs a directory that has people's addresses. Give the engine one.");
        }
        PostOffice office = new PostOffice(engine, new MailWriter(fermata, engine.addressees(), sealer, site, carrier));
        Mailing mailing = new Mailing(fermata, engine.addressees(), office.store, office.loop::wake);
        Runnable stopMailing = engine.relay().add(new Subscription("fermata:mail", mailing, Mailing.TYPES));
        office.loop.start();
        return () -> {
            stopMailing.run();
            office.stop();
            engine.vitals().working(JOB);
        };
    }

    private void stop() {
        loop.stop();
        if (!Threads.awaitEnd(senders, Threads.PATIENCE)) {
            senders.shutdownNow();
        }
    }

    private void round() {
        int room = idle.availablePermits();
        if (room > 0) {
            for (MailStore.Unsent mail : store.lease(room, LEASE)) {
                idle.acquireUninterruptibly();
                senders.execute(() -> handle(mail));
            }
        }
    }

    private void handle(MailStore.Unsent mail) {
        try {
            if (mail.dropped() || attempt(mail)) {
                store.remove(mail);
            }
        } catch (FermataException e) {
            LOG.warn("{} is tried again when its lease ends: {}", describe(mail), Text.describe(e));
        } finally {
            idle.release();
            loop.wake();
        }
    }

    /** Whether it is done with. A failure is stored. */
    private boolean attempt(MailStore.Unsent mail) {
        try {
            writer.send(mail);
            return true;
        } catch (Carrier.UndeliverableException e) {
            String reason = oneLine(String.valueOf(e.getMessage()));
            LOG.warn("{} is dropped. {}", describe(mail), reason);
            store.drop(mail, reason, DROPPED_IS_SHOWN_FOR);
        } catch (MessagingException | RuntimeException e) {
            String reason = oneLine(Text.describe(e));
            if (mail.now().isBefore(mail.createdAt().plus(GIVE_UP_AFTER))) {
                Duration pause = Backoff.FOR_ITEMS.after(mail.attempts() - 1);
                LOG.warn("{} failed, and is tried again in {}: {}", describe(mail), pause, reason);
                store.postpone(mail, reason, pause);
            } else {
                LOG.error("{} is dropped after {} attempts: {}", describe(mail), mail.attempts(), reason);
                store.drop(mail, reason, DROPPED_IS_SHOWN_FOR);
            }
        }
        return false;
    }

    private static String oneLine(String error) {
        return Text.fit(CharMatcher.javaIsoControl().collapseFrom(error, ' '), Limits.ERROR_CHARACTERS);
    }

    private static String describe(MailStore.Unsent mail) {
        return "The mail to " + Text.quote(mail.recipient()) + " about suspension " + mail.suspensionId();
    }
}
