package dev.fermata.internal.approval.directory;

import static dev.fermata.error.Localizable.text;
import static java.time.Duration.ofMillis;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Maps;
import dev.fermata.error.FermataException;
import dev.fermata.error.Localizable;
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
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Calls the application's directory, if there is one, with retries, and validates its answers. */
public final class DirectoryLookup {
    private static final Logger LOG = LoggerFactory.getLogger(DirectoryLookup.class);
    private static final Backoff BACKOFF = new Backoff(ofMillis(20), ofMillis(200));
    private static final int MAX_ATTEMPTS = 3;

    /**
     * The directory did not answer. Unlike a database outage, this uses up a worker's attempts and so stalls visibly.
     */
    public static final class LookupFailedException extends FermataException {
        private static final long serialVersionUID = 1L;

        LookupFailedException(Localizable message, Throwable cause) {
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

    /** The actor, with their own groups and those from the directory. */
    public ActingUser actingUser(String tenant, Actor actor) {
        return ActingUser.of(
                directory == null
                        ? actor
                        : actor.withGroups(person(tenant, actor.id()).groups()));
    }

    /** Adds the absent people for whom the user is currently the substitute. */
    public ActingUser withRepresentations(String tenant, ActingUser actingUser, SubstitutionStore substitutions) {
        return actingUser.with(substitutions.representedBy(tenant, actingUser.id()).stream()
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
                        : Set.copyOf(lookUpIds(
                                failure -> text("approval.directory.groupsOf", Text.quote(user), failure),
                                () -> directory.groupsOf(tenant, user))));
    }

    /** Empty if there is no directory. */
    public Map<String, List<String>> members(String tenant, Collection<String> groups) {
        if (directory == null) {
            return Map.of();
        }
        return Maps.toMap(
                groups,
                group -> lookUpIds(
                        failure -> text("approval.directory.membersOf", Text.quote(group), failure),
                        () -> directory.membersOf(tenant, group)));
    }

    /** The members of these groups, and whether each list is complete. */
    public GroupMembers groups(String tenant, Collection<String> groups) {
        if (directory == null) {
            return GroupMembers.UNKNOWN;
        }
        Map<String, List<String>> members = members(tenant, groups);
        Set<String> partial = groups.stream()
                .filter(group -> !retrying(
                        failure -> text("approval.directory.listsAll", Text.quote(group), failure),
                        () -> directory.listsAllMembersOf(tenant, group)))
                .collect(toSet());
        List<String> names = members.containsValue(List.of())
                ? lookUpIds(failure -> text("approval.directory.groups", failure), () -> directory.groups(tenant))
                : List.of();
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
        return lookUpIds(failure -> text("approval.directory.addressOf", Text.quote(user), failure), lookup).stream()
                .findAny();
    }

    private static List<String> lookUpIds(Function<String, Localizable> onFailure, Callable<Set<String>> lookup) {
        return retrying(
                onFailure,
                () -> requireNonNull(lookup.call(), "The directory returned null").stream()
                        .map(id -> Checks.key(text("approval.subject.directoryId"), id))
                        .sorted()
                        .toList());
    }

    /** @param onFailure makes the message from the name of the exception's class */
    private static <T> T retrying(Function<String, Localizable> onFailure, Callable<T> lookup) {
        for (int attempt = 1; ; attempt++) {
            try {
                return lookup.call();
            } catch (Exception e) {
                if (e instanceof InterruptedException) {
                    Thread.currentThread().interrupt();
                }
                if (attempt == MAX_ATTEMPTS || Thread.currentThread().isInterrupted()) {
                    // The exception's message may hold an address or a credential, so only its type is passed on.
                    Localizable message = onFailure.apply(e.getClass().getName());
                    LOG.warn("{} Nothing is decided without it.", message);
                    throw new LookupFailedException(message, e);
                }
                Threads.pause(BACKOFF.after(attempt - 1));
            }
        }
    }
}
