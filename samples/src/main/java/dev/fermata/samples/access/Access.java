package dev.fermata.samples.access;

import static java.util.Objects.requireNonNull;

import dev.fermata.suspension.Decision;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The workflow's state: a request, and the decision on it once there is one. */
public record Access(
        AccessRequest request,
        String engineer,
        String approver,
        @Nullable Decision decision) {
    public static Access requested(AccessRequest request, String engineer, String approver) {
        return new Access(request, engineer, approver, null);
    }

    String title() {
        return engineer + " asks for " + request.minutes() + (request.minutes() == 1 ? " minute on " : " minutes on ")
                + request.system();
    }

    /** Counted from the approval, so that neither a slow grant nor an outage lengthens what was approved. */
    Instant endsAt() {
        return requireNonNull(decision).at().plus(Duration.ofMinutes(request.minutes()));
    }

    Access withDecision(Decision decided) {
        return new Access(request, engineer, approver, decided);
    }
}
