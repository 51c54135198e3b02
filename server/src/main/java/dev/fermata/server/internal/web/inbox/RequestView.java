package dev.fermata.server.internal.web.inbox;

import com.google.common.collect.Lists;
import dev.fermata.event.Event;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.internal.retention.erasure.Redaction;
import dev.fermata.page.Page;
import dev.fermata.server.internal.privacy.Delegations;
import dev.fermata.server.internal.web.entry.Control;
import dev.fermata.server.internal.web.page.FormValues;
import dev.fermata.server.internal.web.shown.TimelineEntry;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.SuspensionStatus;
import dev.fermata.suspension.Voting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * All that a request's page shows.
 *
 * @param action where the decision is posted
 * @param complete whether the page has the actions that need a session, besides the decision
 * @param typed a form that came back, so that nothing has to be typed again
 * @param errors by the name of their control
 */
public record RequestView(
        Suspension suspension,
        Voting voting,
        Actor reader,
        OfferedActions standing,
        Page<Event> history,
        List<Control> answers,
        List<Control> edits,
        String action,
        boolean complete,
        FormValues typed,
        Map<String, String> errors) {
    public boolean isPending() {
        return suspension.status() == SuspensionStatus.PENDING;
    }

    public boolean isErased() {
        return !isPending()
                && suspension.initiator().isEmpty()
                && suspension.title().equals(Redaction.TEXT);
    }

    public boolean mayOverride() {
        return complete && standing.overrules();
    }

    public boolean mayAdminister() {
        return complete && standing.administers();
    }

    public boolean mayRelease() {
        return voting.claimedBy()
                .filter(holder -> holder.equals(reader.id())
                        || holder.equals(voting.delegates().get(reader.id()))
                        || (reader.hasRole(Role.ADMIN) && !standing.excluded()))
                .isPresent();
    }

    public Map<String, String> delegates() {
        return Delegations.shownTo(reader, voting);
    }

    public List<Event> timeline() {
        return Delegations.shownTo(reader, history.items());
    }

    public Set<String> removedUsers() {
        return reader.hasRole(Role.ADMIN) ? voting.removedUsers() : Set.of();
    }

    public String commentLabel() {
        List<String> needs = new ArrayList<>();
        if (voting.rules().requiresCommentToReject()) {
            needs.add("reject");
        }
        if (voting.isReturnable()) {
            needs.add("return");
        }
        if (!standing.votes() && voting.approvalsNeeded() > 1) {
            needs.add("override");
        }
        return needs.isEmpty() ? "Comment (optional)" : "Comment (needed to " + String.join(" or ", needs) + ")";
    }

    public boolean isEdited() {
        return !suspension.payload().equals(suspension.originalPayload());
    }

    /** Edits that were typed over another payload would undo someone's change unseen. */
    public FormValues typedEdits() {
        return typed.typed("digest").equals(suspension.payloadDigest()) ? typed : FormValues.NONE;
    }

    public boolean hasTypedEdits() {
        return edits.stream().anyMatch(control -> !control.held(typedEdits()).equals(control.initial()));
    }

    /** Why the request came back, for whoever corrects it. */
    public Optional<TimelineEntry> lastReturn() {
        return Lists.reverse(history.items()).stream()
                .filter(event -> event.type().equals(Event.SUSPENSION_DECIDED))
                .findFirst()
                .map(TimelineEntry::of);
    }
}
