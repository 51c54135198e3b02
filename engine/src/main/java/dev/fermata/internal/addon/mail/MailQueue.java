package dev.fermata.internal.addon.mail;

import com.google.inject.Injector;
import dev.fermata.Fermata;
import dev.fermata.event.Event;
import dev.fermata.internal.background.EngineSettings;
import dev.fermata.internal.background.JobHealth;
import dev.fermata.internal.background.Service;
import dev.fermata.internal.instance.assembly.Engine;
import dev.fermata.internal.store.MailStore;
import dev.fermata.internal.store.Storage;
import dev.fermata.json.Json;
import java.util.Collection;

/**
 * Stored mail, with one row for each recipient. Each row is retried by itself, which the outbox cannot do: it could
 * only repeat the whole event, and so mail everyone again.
 */
public interface MailQueue extends Service {

    /** Also ends any pause of the mail server, because a restart is how corrected settings arrive. */
    static MailQueue open(Fermata fermata, Mailer mailer, SendLimits limits) {
        Injector engine = Engine.injectorOf(fermata);
        MailStore store = engine.getInstance(Storage.class).mail();
        store.server().resume();
        return new MailWorker(
                store, mailer, limits, engine.getInstance(EngineSettings.class), engine.getInstance(JobHealth.class));
    }

    /** Stores a mail for each recipient, unless one is waiting for this event already. It must be a suspension's. */
    void add(Event event, Collection<String> recipients, Json note);
}
