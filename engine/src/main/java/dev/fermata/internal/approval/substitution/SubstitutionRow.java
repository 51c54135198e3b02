package dev.fermata.internal.approval.substitution;

import dev.fermata.identity.Substitution;
import dev.fermata.identity.SubstitutionStatus;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;

/**
 * A substitution as it is stored.
 *
 * @param now the database's time when it was read
 */
public record SubstitutionRow(
        UUID id,
        String absent,
        String substitute,
        Instant from,
        Instant until,
        String namedBy,
        Instant namedAt,
        Optional<String> endedBy,
        Optional<Instant> endedAt,
        Instant now)
        implements Substitution {

    @Override
    public SubstitutionStatus status() {
        if (endedAt.isPresent()) {
            return SubstitutionStatus.ENDED;
        } else if (covers(now)) {
            return SubstitutionStatus.ACTIVE;
        }
        return now.isBefore(from) ? SubstitutionStatus.UPCOMING : SubstitutionStatus.EXPIRED;
    }

    /** Whether this new substitution equals the stored one in effect, as it does when a call is repeated. */
    public boolean repeats(SubstitutionRow stored) {
        boolean bothBegun = !from.isAfter(now) && !stored.from.isAfter(now);
        return absent.equals(stored.absent)
                && substitute.equals(stored.substitute)
                && until.equals(stored.until)
                && (bothBegun || from.equals(stored.from));
    }

    boolean covers(Instant moment) {
        return !moment.isBefore(from) && moment.isBefore(until);
    }

    boolean overlaps(SubstitutionRow other) {
        return from.isBefore(other.until) && other.from.isBefore(until);
    }
}
