package dev.fermata.server.internal.mail;

import static java.util.Objects.requireNonNull;

import dev.fermata.Fermata;
import dev.fermata.event.Event;
import dev.fermata.event.Listener;
import dev.fermata.identity.Assignees;
import dev.fermata.internal.api.Recipients;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.store.MailStore;
import dev.fermata.json.Json;
import dev.fermata.server.internal.mail.MailReason.Kind;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.SuspensionStatus;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns an event into a stored mail for each person whom it may concern. */
record MailListener(Fermata fermata, Recipients addressees, MailStore store, Runnable onAdded) implements Listener {
    static final Set<String> TYPES = Set.of(
            Event.SUSPENSION_CREATED,
            Event.SUSPENSION_REMINDED,
            Event.SUSPENSION_DELEGATED,
            Event.SUSPENSION_REASSIGNED,
            Event.SUSPENSION_EXTENDED,
            Event.SUSPENSION_REFRESHED,
            Event.SUSPENSION_DECIDED,
            Event.SUSPENSION_EXPIRED,
            Event.SUSPENSION_CANCELLED);

    private static final Logger LOG = LoggerFactory.getLogger(MailListener.class);
    private static final int MOST_RECIPIENTS = 10_000;

    /** A restart extends every automatic approval a little, which is worth no mail. */
    private static final Duration NOTABLE_DOWNTIME = Duration.ofMinutes(5);

    private record Data(
            @Nullable SuspensionStatus status,
            @Nullable String to,
            @Nullable String change,
            @Nullable Assignees people,
            @Nullable List<String> voided,
            @Nullable String comment,
            @Nullable String reason,
            @Nullable Duration lost) {}

    @Override
    public void on(Event event) {
        Suspension suspension = event.suspensionId()
                .flatMap(fermata.tenant(event.tenant()).suspensions()::find)
                .filter(found -> found.ask().isPresent())
                .orElse(null);
        if (suspension == null) {
            return;
        }
        Data data = JsonBinding.readKnownFields(event.data().toString(), Data.class);
        if (closes(event, data)) {
            tellInitiator(event, suspension);
        } else if (suspension.status() == SuspensionStatus.PENDING) {
            tellVoters(event, data, suspension);
        }
    }

    private static boolean closes(Event event, Data data) {
        return event.type().equals(Event.SUSPENSION_EXPIRED)
                || event.type().equals(Event.SUSPENSION_CANCELLED)
                || (data.status() != null && data.status() != SuspensionStatus.PENDING);
    }

    /** An escalation or a return for correction is no outcome: the request goes on in a successor. */
    private void tellInitiator(Event event, Suspension suspension) {
        if (suspension.successorId().isEmpty() && !suspension.initiator().equals(event.actor())) {
            add(event, suspension.initiator().stream().toList(), Kind.ENDED, null);
        }
    }

    private void tellVoters(Event event, Data data, Suspension suspension) {
        Function<Assignees, Set<String>> reach = among -> addressees.candidates(event.tenant(), suspension, among);
        Assignees everyone = suspension.ask().orElseThrow();
        switch (event.type()) {
            case Event.SUSPENSION_CREATED -> add(event, reach.apply(everyone), Kind.ASKED, null);
            case Event.SUSPENSION_REMINDED -> add(event, reach.apply(everyone), Kind.REMINDED, null);
            case Event.SUSPENSION_REFRESHED -> add(event, reach.apply(everyone), Kind.EDITED, null);
            case Event.SUSPENSION_EXTENDED -> {
                if (requireNonNull(data.lost()).compareTo(NOTABLE_DOWNTIME) >= 0) {
                    add(event, reach.apply(everyone), Kind.REMINDED, null);
                }
            }
            case Event.SUSPENSION_DELEGATED -> {
                String delegate = requireNonNull(data.to());
                if (event.actor().filter(delegate::equals).isEmpty()) {
                    add(event, List.of(delegate), Kind.DELEGATED, data.comment());
                }
            }
            case Event.SUSPENSION_REASSIGNED -> {
                if (!"remove".equals(data.change())) {
                    add(event, reach.apply(requireNonNull(data.people())), Kind.REASSIGNED, data.reason());
                }
            }
            default -> {
                if (data.voided() != null) {
                    add(event, reach.apply(Assignees.of(data.voided(), null)), Kind.EDITED, data.comment());
                }
            }
        }
    }

    private void add(Event event, Collection<String> people, Kind kind, @Nullable String comment) {
        if (people.size() > MOST_RECIPIENTS) {
            LOG.warn("{} concerns {} people, of whom only {} get mail.", event, people.size(), MOST_RECIPIENTS);
        }
        if (!people.isEmpty()) {
            MailReason mailReason = new MailReason(
                    kind, event.actor().orElse(null), comment == null ? null : MailTexts.excerpt(comment));
            store.add(event, people.stream().limit(MOST_RECIPIENTS).toList(), Json.of(mailReason));
            onAdded.run();
        }
    }
}
