package dev.fermata.server.internal.mail;

import dev.fermata.Fermata;
import dev.fermata.event.Event;
import dev.fermata.event.Listener;
import dev.fermata.identity.Assignees;
import dev.fermata.internal.addon.Recipients;
import dev.fermata.internal.addon.mail.MailQueue;
import dev.fermata.internal.event.data.EventData;
import dev.fermata.internal.event.data.EventData.SuspensionDecided;
import dev.fermata.internal.event.data.EventData.SuspensionDelegated;
import dev.fermata.internal.event.data.EventData.SuspensionExtended;
import dev.fermata.internal.event.data.EventData.SuspensionReassigned;
import dev.fermata.internal.event.data.EventData.VoterOperation;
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
record MailListener(Fermata fermata, Recipients recipients, MailQueue queue) implements Listener {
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
    private static final int MAX_RECIPIENTS = 10_000;

    /** Every restart extends the deadlines of automatic approvals a little, which is not worth a mail. */
    private static final Duration NOTABLE_DOWNTIME = Duration.ofMinutes(5);

    @Override
    public void on(Event event) {
        Suspension suspension = event.suspensionId()
                .flatMap(fermata.tenant(event.tenant()).suspensions()::find)
                .filter(found -> found.ask().isPresent())
                .orElse(null);
        EventData data = EventData.of(event);
        if (suspension == null || data == null) {
            return;
        }
        if (closesSuspension(data)) {
            notifyInitiator(event, suspension);
        } else if (suspension.status() == SuspensionStatus.PENDING) {
            notifyVoters(event, data, suspension);
        }
    }

    private static boolean closesSuspension(EventData data) {
        return switch (data.type()) {
            case Event.SUSPENSION_EXPIRED, Event.SUSPENSION_CANCELLED -> true;
            case Event.SUSPENSION_DECIDED -> ((SuspensionDecided) data).status() != SuspensionStatus.PENDING;
            case Event.SUSPENSION_REASSIGNED -> ((SuspensionReassigned) data).status() != SuspensionStatus.PENDING;
            default -> false;
        };
    }

    /** An escalation or a return for correction is not an outcome: the request goes on in a successor. */
    private void notifyInitiator(Event event, Suspension suspension) {
        if (suspension.successorId().isEmpty() && !suspension.initiator().equals(event.actor())) {
            add(event, suspension.initiator().stream().toList(), Kind.ENDED, null);
        }
    }

    private void notifyVoters(Event event, EventData data, Suspension suspension) {
        Function<Assignees, Set<String>> peopleIn = among -> recipients.candidates(event.tenant(), suspension, among);
        Assignees everyone = suspension.ask().orElseThrow();
        switch (data.type()) {
            case Event.SUSPENSION_CREATED -> add(event, peopleIn.apply(everyone), Kind.ASKED, null);
            case Event.SUSPENSION_REMINDED -> add(event, peopleIn.apply(everyone), Kind.REMINDED, null);
            case Event.SUSPENSION_REFRESHED -> add(event, peopleIn.apply(everyone), Kind.EDITED, null);
            case Event.SUSPENSION_EXTENDED -> {
                if (((SuspensionExtended) data).lost().compareTo(NOTABLE_DOWNTIME) >= 0) {
                    add(event, peopleIn.apply(everyone), Kind.REMINDED, null);
                }
            }
            case Event.SUSPENSION_DELEGATED -> {
                SuspensionDelegated delegated = (SuspensionDelegated) data;
                if (event.actor().filter(delegated.to()::equals).isEmpty()) {
                    add(event, List.of(delegated.to()), Kind.DELEGATED, delegated.comment());
                }
            }
            case Event.SUSPENSION_REASSIGNED -> {
                SuspensionReassigned reassigned = (SuspensionReassigned) data;
                if (reassigned.change() != VoterOperation.REMOVE) {
                    add(event, peopleIn.apply(reassigned.people()), Kind.REASSIGNED, reassigned.reason());
                }
            }
            case Event.SUSPENSION_DECIDED -> {
                SuspensionDecided decided = (SuspensionDecided) data;
                if (decided.voided() != null) {
                    add(event, peopleIn.apply(Assignees.of(decided.voided(), null)), Kind.EDITED, decided.comment());
                }
            }
            default -> {
                // A later release may have subscribed to more types under the same name.
            }
        }
    }

    private void add(Event event, Collection<String> people, Kind kind, @Nullable String comment) {
        if (people.size() > MAX_RECIPIENTS) {
            LOG.warn("{} concerns {} people, of whom only {} get mail.", event, people.size(), MAX_RECIPIENTS);
        }
        if (!people.isEmpty()) {
            MailReason reason = new MailReason(
                    kind, event.actor().orElse(null), comment == null ? null : MailTexts.excerpt(comment));
            queue.add(event, people.stream().limit(MAX_RECIPIENTS).toList(), Json.of(reason));
        }
    }
}
