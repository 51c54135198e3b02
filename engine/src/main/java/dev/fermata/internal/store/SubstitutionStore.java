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
    /** Everyone whom the user stands in for now, directly or through others, nearest first. One statement. */
    List<RepresentedUser> standIns(String tenant, String user);

    /** Keeps others from adding to the tenant's substitutions until the transaction ends, and then reads the clock. */
    Instant lock(String tenant);

    /** Those of these absent people that are open at the given time. */
    List<SubstitutionRow> givenBy(String tenant, Set<String> people, Instant now);

    /** Those of these substitutes that are open at the given time. */
    List<SubstitutionRow> heldBy(String tenant, Set<String> people, Instant now);

    void insert(String tenant, SubstitutionRow row);

    /** Does nothing unless it is open. This needs no lock, since it can break no rule. */
    void end(String tenant, UUID id, String endedBy);

    Optional<SubstitutionRow> find(String tenant, UUID id);

    /** Those that the person gave or holds, or all if there is no person. Newest first. */
    ResultPage<SubstitutionRow> list(String tenant, @Nullable String person, PageRequest page);
}
