package dev.fermata.identity;

import java.time.Instant;
import java.util.Optional;
import java.util.UUID;

/** One person as another's substitute for a period, as it was when it was read. Immutable. */
public interface Substitution {
    UUID id();

    /** The person whose votes the substitute may cast. */
    String absent();

    String substitute();

    /** The first moment of the period. It is never before {@link #namedAt}. */
    Instant from();

    /** The first moment after the period, as it was named. Ending it early does not change this. */
    Instant until();

    SubstitutionStatus status();

    /** The absent person, or an admin. */
    String namedBy();

    Instant namedAt();

    /** Present if the status is {@link SubstitutionStatus#ENDED}. */
    Optional<String> endedBy();

    /** Present if the status is {@link SubstitutionStatus#ENDED}. */
    Optional<Instant> endedAt();
}
