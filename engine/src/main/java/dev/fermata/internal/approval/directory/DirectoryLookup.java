package dev.fermata.internal.approval.directory;

import static java.time.Duration.ofMillis;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Maps;
import dev.fermata.error.FermataException;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Directory;
import dev.fermata.internal.approval.ballot.ActingUser;
import dev.fermata.internal.approval.ballot.GroupMembers;
import dev.fermata.internal.approval.ballot.Person;
import dev.fermata.internal.background.Backoff;
import dev.fermata.internal.background.Threads;
import dev.fermata.internal.store.SubstitutionStore;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Text;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The user's directory, if there is one, with retries and checks on what it says. */
public final class DirectoryLookup {
    private static final Logger LOG = LoggerFactory.getLogger(DirectoryLookup.class);
    private static final Backoff BETWEEN_TRIES = new Backoff(ofMillis(20), ofMillis(200));
    private static final int TRIES = 3;

    /** The directory did not answer. Unlike a database outage, this uses up a worker's attempts and so gets seen. */
    public static final class LookupFailedException extends FermataException {
        private static final long serialVersionUID = 1L;

        LookupFailedException(String message, Throwable cause) {
            super(message, cause);
        }
    }

    private final @Nullable Directory directory;

    public DirectoryLookup(@Nullable Directory directory) {
        this.directory = directory;
    }

    public Optional<Directory> directory() {
        return Optional.ofNullable(directory);
    }

    /** The actor, in their own groups and in the directory's. */
    public ActingUser party(String tenant, Actor actor) {
        return ActingUser.of(
                directory == null
                        ? actor
                        : actor.withGroups(person(tenant, actor.id()).groups()));
    }

    /** The party, with the right to vote for those whom they stand in for now. */
    public ActingUser withMandates(String tenant, ActingUser actingUser, SubstitutionStore substitutes) {
        return actingUser.with(substitutes.standIns(tenant, actingUser.id()).stream()
                .map(representedUser -> new ActingUser.Representation(
                        representedUser,
                        person(tenant, representedUser.absent()).groups()))
                .toList());
    }

    public Person person(String tenant, String user) {
        return new Person(
                user,
                directory == null
                        ? Set.of()
                        : Set.copyOf(ask("the groups of " + Text.quote(user), () -> directory.groupsOf(tenant, user))));
    }

    /** Empty if there is no directory. */
    public Map<String, List<String>> members(String tenant, Collection<String> groups) {
        if (directory == null) {
            return Map.of();
        }
        return Maps.toMap(
                groups, group -> ask("the members of " + Text.quote(group), () -> directory.membersOf(tenant, group)));
    }

    /** The members of these groups, and how far each list can be relied on. */
    public GroupMembers groups(String tenant, Collection<String> groups) {
        if (directory == null) {
            return GroupMembers.UNKNOWN;
        }
        Map<String, List<String>> members = members(tenant, groups);
        Set<String> partial = groups.stream()
                .filter(group -> !retrying(
                        "whether it lists all of " + Text.quote(group),
                        () -> directory.listsAllMembersOf(tenant, group)))
                .collect(toSet());
        List<String> names =
                members.containsValue(List.of()) ? ask("its groups", () -> directory.groups(tenant)) : List.of();
        return new GroupMembers(members, partial, Set.copyOf(names));
    }

    boolean knows(String tenant, String user) {
        return !person(tenant, user).groups().isEmpty() || address(tenant, user).isPresent();
    }

    public Optional<String> address(String tenant, String user) {
        if (directory == null) {
            return Optional.empty();
        }
        Callable<Set<String>> lookup = () -> directory
                .addressOf(tenant, user)
                .filter(address -> !address.isBlank())
                .map(Set::of)
                .orElse(Set.of());
        return ask("the address of " + Text.quote(user), lookup).stream().findAny();
    }

    private static List<String> ask(String what, Callable<Set<String>> lookup) {
        return retrying(
                what,
                () -> requireNonNull(lookup.call(), "The directory returned null").stream()
                        .map(id -> Checks.key("An id from the directory", id))
                        .sorted()
                        .toList());
    }

    private static <T> T retrying(String what, Callable<T> lookup) {
        for (int tries = 1; ; tries++) {
            try {
                return lookup.call();
            } catch (Exception e) {
                if (e instanceof InterruptedException) {
                    Thread.currentThread().interrupt();
                }
                if (tries == TRIES || Thread.currentThread().isInterrupted()) {
                    // Its own message may hold an address or a credential, so only its type is passed on.
                    String message = "The directory could not tell " + what + ": "
                            + e.getClass().getName() + ".";
                    LOG.warn("{} Nothing is decided without it.", message);
                    throw new LookupFailedException(message, e);
                }
                Threads.pause(BETWEEN_TRIES.after(tries - 1));
            }
        }
    }
}
