package dev.fermata.internal.store;

import dev.fermata.internal.approval.ballot.RepresentedUser;
import dev.fermata.internal.approval.substitution.SubstitutionRow;
import dev.fermata.page.PageRequest;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Substitutions. One is open while it is active or upcoming. */
public interface SubstitutionStore {
    /** Everyone whom the user represents now, directly or through a chain, nearest first. One statement. */
    List<RepresentedUser> representedBy(String tenant, String user);

    /** Locks the tenant's substitutions against additions until the transaction ends, and returns the time. */
    Instant lock(String tenant);

    /** The substitutions of these absent people that are open at the given time. */
    List<SubstitutionRow> givenBy(String tenant, Set<String> people, Instant now);

    /** The substitutions by these substitutes that are open at the given time. */
    List<SubstitutionRow> heldBy(String tenant, Set<String> people, Instant now);

    void insert(String tenant, SubstitutionRow row);

    /** Does nothing unless it is open. This needs no lock, since it can break no rule. */
    void end(String tenant, UUID id, String endedBy);

    Optional<SubstitutionRow> find(String tenant, UUID id);

    /** Those in which the person is absent or the substitute, or all if the person is null. Newest first. */
    ResultPage<SubstitutionRow> list(String tenant, @Nullable String person, PageRequest page);
}
