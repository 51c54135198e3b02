package dev.fermata.server.internal.web.inbox;

import static dev.fermata.error.Localizable.text;

import com.google.common.collect.Lists;
import dev.fermata.error.Localizable;
import dev.fermata.event.Event;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.internal.addon.EngineRules;
import dev.fermata.internal.addon.shared.AllowedActions;
import dev.fermata.internal.addon.shared.AllowedActions.Action;
import dev.fermata.page.Page;
import dev.fermata.server.internal.privacy.Delegations;
import dev.fermata.server.internal.web.display.TimelineEntry;
import dev.fermata.server.internal.web.entry.Control;
import dev.fermata.server.internal.web.page.FormValues;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.SuspensionStatus;
import dev.fermata.suspension.Voting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The model of a request's page.
 *
 * @param formPath where the decision is posted
 * @param isSignedIn false for the holder of a mail link, who can only decide
 * @param typed the values of a refused form, so that nothing has to be typed again
 * @param errors by the name of their control
 */
public record RequestView(
        Suspension suspension,
        Voting voting,
        Actor reader,
        AllowedActions allowed,
        Page<Event> history,
        List<Control> answers,
        List<Control> edits,
        String formPath,
        boolean isSignedIn,
        FormValues typed,
        Map<String, Localizable> errors) {
    public boolean isPending() {
        return suspension.status() == SuspensionStatus.PENDING;
    }

    public boolean isErased() {
        return EngineRules.isErased(suspension);
    }

    public boolean mayVote() {
        return hasOwnVote() || mayVoteForOther();
    }

    public boolean hasOwnVote() {
        return allowed.has(Action.VOTE);
    }

    /** Offered only to a reader who has no vote of their own to cast. */
    public boolean mayVoteForOther() {
        return allowed.has(Action.VOTE_FOR_OTHER) && !hasOwnVote();
    }

    public boolean mayResubmit() {
        return allowed.has(Action.RESUBMIT);
    }

    public boolean mayOverride() {
        return isSignedIn && allowed.has(Action.OVERRIDE);
    }

    public boolean mayAdminister() {
        return isSignedIn && allowed.has(Action.ADMINISTER);
    }

    public boolean mayRelease() {
        return allowed.has(Action.RELEASE);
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

    /** Says for which verdicts a comment is required. */
    public Localizable commentLabel() {
        List<Localizable> purposes = new ArrayList<>();
        if (voting.rules().requiresCommentToReject()) {
            purposes.add(text("inbox.comment.reject"));
        }
        if (voting.isReturnable()) {
            purposes.add(text("inbox.comment.return"));
        }
        if (!mayVote() && voting.approvalsNeeded() > 1) {
            purposes.add(text("inbox.comment.override"));
        }
        return purposes.stream()
                .reduce((one, other) -> text("inbox.comment.or", one, other))
                .map(all -> text("inbox.comment.needed", all))
                .orElse(text("inbox.comment.optional"));
    }

    public boolean isEdited() {
        return !suspension.payload().equals(suspension.originalPayload());
    }

    /** Drops edits that were typed over an older payload, since they would silently undo a later change. */
    public FormValues typedEdits() {
        return typed.typed("digest").equals(suspension.payloadDigest()) ? typed : FormValues.NONE;
    }

    public boolean hasTypedEdits() {
        return edits.stream().anyMatch(control -> !control.values(typedEdits()).equals(control.initial()));
    }

    /** The decision that returned the request, for the person who corrects it. */
    public Optional<TimelineEntry> lastReturn() {
        return Lists.reverse(history.items()).stream()
                .filter(event -> event.type().equals(Event.SUSPENSION_DECIDED))
                .findFirst()
                .map(TimelineEntry::of);
    }
}
