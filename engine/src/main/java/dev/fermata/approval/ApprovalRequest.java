package dev.fermata.approval;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNull;

import dev.fermata.error.InvalidInputException;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Assignees;
import dev.fermata.internal.json.JsonText;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.internal.text.Limits;
import dev.fermata.json.Json;
import dev.fermata.suspension.ApprovalRules;
import dev.fermata.suspension.Expiry;
import dev.fermata.suspension.Level;
import dev.fermata.suspension.Suspensions;
import dev.fermata.suspension.TimeoutBehavior;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A request for an approval that has no workflow. Immutable.
 *
 * <p>Every method throws {@link InvalidInputException} for a value that breaks a limit.
 */
public final class ApprovalRequest {
    private final String title;
    private final List<Level> levels;
    private final Json payload;
    private final TimeoutBehavior onTimeout;
    private final @Nullable String key;
    private final @Nullable Actor initiator;
    private final ApprovalRules rules;
    private final @Nullable Expiry correctionTime;

    private ApprovalRequest(
            String title,
            List<Level> levels,
            Json payload,
            TimeoutBehavior onTimeout,
            @Nullable String key,
            @Nullable Actor initiator,
            ApprovalRules rules,
            @Nullable Expiry correctionTime) {
        this.title = title;
        this.levels = levels;
        this.payload = payload;
        this.onTimeout = onTimeout;
        this.key = key;
        this.initiator = initiator;
        this.rules = rules;
        this.correctionTime = correctionTime;
    }

    /** Asks these people, and fails if none of them has answered within the timeout. */
    public static ApprovalRequest of(String title, Assignees ask, Duration timeout) {
        return of(title, Level.of(ask, Expiry.after(timeout)));
    }

    /** Asks as the level says, and fails if that has had no outcome by its expiry. */
    public static ApprovalRequest of(String title, Level level) {
        if (level.keepsPeople() || level.keepsVotes()) {
            throw new InvalidInputException(text("value.firstLevelKeeps"));
        }
        return new ApprovalRequest(
                Checks.title(title),
                List.of(level),
                Json.NULL,
                TimeoutBehavior.FAIL,
                null,
                null,
                ApprovalRules.none(),
                null);
    }

    /** Adds a level: these people are asked instead when the level before has expired. */
    public ApprovalRequest withEscalation(Assignees ask, Duration timeout) {
        return withEscalation(Level.of(ask, Expiry.after(timeout)));
    }

    /** Adds a level, which opens when the level before has expired. */
    public ApprovalRequest withEscalation(Level level) {
        Checks.range(text("value.subject.levelCount"), levels.size() + 1, 1, Limits.LEVELS);
        List<Level> more = new ArrayList<>(levels);
        more.add(requireNonNull(level, "level"));
        return new ApprovalRequest(title, List.copyOf(more), payload, onTimeout, key, initiator, rules, correctionTime);
    }

    /** What happens when the last level expires: auto-approve, auto-reject, or fail, which is the default. */
    public ApprovalRequest withTimeoutBehavior(TimeoutBehavior behavior) {
        if (behavior == TimeoutBehavior.ESCALATE || behavior == TimeoutBehavior.BRANCH) {
            throw new InvalidInputException(text("value.lastTimeoutBehavior", EnumNames.of(behavior)));
        }
        return new ApprovalRequest(
                title, levels, payload, requireNonNull(behavior, "behavior"), key, initiator, rules, correctionTime);
    }

    /** What the assignees are shown: a {@link Json} value or anything that Jackson can write, of at most 1 MiB. */
    public ApprovalRequest withPayload(@Nullable Object payload) {
        Json json = Json.of(payload);
        JsonText.withinLimits("payload", json.toString());
        return new ApprovalRequest(title, levels, json, onTimeout, key, initiator, rules, correctionTime);
    }

    /** Makes the request idempotent. A key is unique among a tenant's approvals. */
    public ApprovalRequest withKey(String key) {
        return new ApprovalRequest(
                title, levels, payload, onTimeout, Checks.key("key", key), initiator, rules, correctionTime);
    }

    /** Records who asks. They may then read and cancel the approval. */
    public ApprovalRequest withInitiator(Actor initiator) {
        return new ApprovalRequest(
                title, levels, payload, onTimeout, key, requireNonNull(initiator, "initiator"), rules, correctionTime);
    }

    /** The rules for every level; none by default. */
    public ApprovalRequest withRules(ApprovalRules given) {
        return new ApprovalRequest(
                title, levels, payload, onTimeout, key, initiator, requireNonNull(given, "rules"), correctionTime);
    }

    /**
     * Lets a voter return the request. The request needs an initiator, who then has this long to {@linkplain
     * Suspensions#resubmit resubmit} it, or else it fails.
     */
    public ApprovalRequest withCorrectionTime(Expiry time) {
        return new ApprovalRequest(
                title, levels, payload, onTimeout, key, initiator, rules, requireNonNull(time, "time"));
    }

    public String title() {
        return title;
    }

    /** The first people asked, then each escalation. */
    public List<Level> levels() {
        return levels;
    }

    public Json payload() {
        return payload;
    }

    public TimeoutBehavior timeoutBehavior() {
        return onTimeout;
    }

    public Optional<String> key() {
        return Optional.ofNullable(key);
    }

    public Optional<Actor> initiator() {
        return Optional.ofNullable(initiator);
    }

    public ApprovalRules rules() {
        return rules;
    }

    public Optional<Expiry> correctionTime() {
        return Optional.ofNullable(correctionTime);
    }
}
